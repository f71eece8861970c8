/**
 * Lowers a package's tree of scored groups to aval's weights and flat groups. Each version of the format first becomes
 * a `ScoreTree`. A sum only adds weights, and a minimum over tests of one worth is a `min` group, at whatever depth.
 * What cannot be put in those terms is refused.
 */
import type { Group } from '../../core/model/suite.js';
import { type DataFolder, foldersUnder, testsUnder } from './data.js';
import { legacyScoreTree } from './legacy-scoring.js';
import { modernScoreTree } from './modern-scoring.js';
import { type Problem, refusal, unsupported } from './problem.js';
import type { GroupSettings } from './schema.js';
import { leavesOf, type ScoreTree, worthOf } from './score-tree.js';

export interface Scoring {
  readonly points: number;
  readonly groups: readonly Group[];
  /** By test id. */
  readonly tests: ReadonlyMap<string, TestScoring>;
}

export interface TestScoring {
  readonly weight: number;
  readonly group: string;
  /** The validator's score that earns the whole weight; 0 where its scores do not count. */
  readonly fullScore: number;
}

type Key = keyof GroupSettings;

const LEGACY_KEYS: readonly Key[] = ['on_reject', 'grader_flags', 'accept_score', 'reject_score', 'range'];
const MODERN_KEYS: readonly Key[] = ['max_score', 'score_aggregation', 'require_pass'];

export function readScoring(problem: Problem, data: DataFolder): Scoring {
  const folders = foldersUnder(data);
  const stating = (keys: readonly Key[]): DataFolder | undefined =>
    folders.find(({ own }) => keys.some((key) => own?.[key] !== undefined));
  const custom = folders.find(({ own }) => own?.grading === 'custom');
  if (custom) throw unsupported(custom.path, 'custom graders');
  const modern = stating(MODERN_KEYS);
  // Packages made under the draft of the newer version still score by the older keys.
  const isLegacy = problem.isLegacy || stating(LEGACY_KEYS) !== undefined;
  if (modern && (isLegacy || !problem.isScoring)) {
    const needed = problem.isScoring ? 'the format 2025-09, with no legacy scoring keys' : '"type: scoring"';
    throw refusal(modern.path, `the keys ${MODERN_KEYS.join(', ')} need ${needed}`);
  }
  if (!problem.isScoring) return passFail(data);
  const tree = isLegacy ? legacyScoreTree(problem, data) : modernScoreTree(data);
  const points = Number(worthOf(tree).toPrecision(12));
  if (points === 0) throw refusal(data.path, 'no test is worth any score');
  return { points, ...flatten(tree) };
}

function passFail(data: DataFolder): Scoring {
  const lenient = foldersUnder(data).flatMap(({ path, own }) =>
    (own?.grader_flags ?? []).filter((flag) => /accept|ignore/.test(flag)).map((flag) => ({ path, flag })),
  )[0];
  if (lenient) throw unsupported(lenient.path, `${lenient.flag} in a pass-fail problem`);
  return {
    points: 100,
    groups: [{ name: 'all', scoring: 'all-or-nothing', folder: 'fresh' }],
    tests: new Map(testsUnder(data).map(({ id }) => [id, { weight: 1, group: 'all', fullScore: 0 }])),
  };
}

function flatten(tree: ScoreTree): Pick<Scoring, 'groups' | 'tests'> {
  const groups: Group[] = [];
  const tests = new Map<string, TestScoring>();
  const namesById = new Map<string, readonly string[]>();
  const visit = (node: ScoreTree, scale: number, above: readonly string[]): readonly string[] => {
    const requires = [...new Set([...above, ...requiredBy(node).flatMap((id) => namesById.get(id) ?? [])])];
    if (node.kind === 'sum' && node.children.some((child) => child.kind !== 'test' || child.requires.length > 0)) {
      const names = node.children.flatMap((child) => visit(child, scale * node.scale, requires));
      namesById.set(node.id, names);
      return names;
    }
    const name = node.id || 'all';
    const leaves = leavesOf(node);
    const worth = worthOf(node) * scale;
    if (node.kind === 'min' && worth > 0) refuseUneven(node);
    const together = leaves.some((leaf) => leaf.fullScore > 0) ? 'min' : 'all-or-nothing';
    groups.push({
      name,
      scoring: node.kind === 'min' ? together : 'sum',
      folder: 'fresh',
      ...(requires.length > 0 && { requires }),
    });
    for (const leaf of leaves) {
      const weight = node.kind === 'sum' ? leaf.worth * node.scale * scale : worth / leaves.length;
      tests.set(leaf.id, { weight, group: name, fullScore: weight > 0 ? leaf.fullScore : 0 });
    }
    namesById.set(node.id, [name]);
    return [name];
  };
  visit(tree, 1, []);
  return { groups, tests };
}

/** A minimum is 0 when any part of it is skipped, so it requires all that they do. */
function requiredBy(node: ScoreTree): readonly string[] {
  return node.kind === 'min' ? [...node.requires, ...node.children.flatMap(requiredBy)] : node.requires;
}

/** A minimum is the lowest credit times one worth only if no sum lies under it, and scored tests are worth the same. */
function refuseUneven(node: ScoreTree & { kind: 'min' }): void {
  const hasSum = (inner: ScoreTree): boolean =>
    inner.kind !== 'test' && ((inner.kind === 'sum' && inner.children.length > 1) || inner.children.some(hasSum));
  if (hasSum(node)) throw unsupported(node.path, 'a minimum over groups that sum their tests');
  if (leavesOf(node).some((leaf) => leaf.fullScore > 0 && leaf.worth !== worthOf(node)))
    throw unsupported(node.path, 'a minimum over scored tests of different worth');
}
