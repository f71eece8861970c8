/**
 * Converts a package's tree of scored groups to aval's weights and flat groups. Each version of the format is first
 * converted to a `ScoreTree`. At any depth, a sum becomes weights, and a minimum over tests of equal worth becomes a
 * `min` group. A package whose scoring cannot be expressed in this way is refused.
 */
import type { Group } from '../../core/model/test.js';
import { type DataFolder, foldersUnder, testsUnder } from './data.js';
import { legacyScoreTree } from './legacy-scoring.js';
import { modernScoreTree } from './modern-scoring.js';
import { type Problem, refusal, unsupported } from './problem.js';
import type { GroupSettings } from './schema.js';
import { type Branch, leavesOf, type ScoreTree, worthOf } from './score-tree.js';

interface Scoring {
  readonly points: number;
  readonly groups: readonly Group[];
  /** By test id. */
  readonly tests: ReadonlyMap<string, TestScoring>;
}

interface TestScoring {
  readonly weight: number;
  readonly group: string;
  /** The validator's score that earns the whole weight. It is 0 when the validator's scores are ignored. */
  readonly fullScore: number;
}

type Key = keyof GroupSettings;

const LEGACY_KEYS: readonly Key[] = ['on_reject', 'grader_flags', 'accept_score', 'reject_score', 'range'];
const MODERN_KEYS: readonly Key[] = ['max_score', 'score_aggregation', 'require_pass'];

export function readScoring(problem: Problem, data: DataFolder): Scoring {
  const folders = foldersUnder(data);
  const firstWith = (keys: readonly Key[]): DataFolder | undefined =>
    folders.find(({ own }) => keys.some((key) => own?.[key] !== undefined));
  const custom = folders.find(({ own }) => own?.grading === 'custom');
  if (custom) throw unsupported(custom.path, 'custom graders');
  const modern = firstWith(MODERN_KEYS);
  // Packages written for the draft of the newer format still use the legacy scoring keys.
  const isLegacy = problem.isLegacy || firstWith(LEGACY_KEYS) !== undefined;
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
  for (const { path, own } of foldersUnder(data)) {
    const lenient = own?.grader_flags?.find((flag) => /accept|ignore/.test(flag));
    if (lenient) throw unsupported(path, `${lenient} in a pass-fail problem`);
  }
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
    if (node.kind === 'min' && worth > 0) refuseUnsupportedMinimum(node);
    const together = leaves.some((leaf) => leaf.fullScore > 0) ? 'min' : 'all-or-nothing';
    const scoring = node.kind === 'min' ? together : 'sum';
    groups.push({ name, scoring, folder: 'fresh', ...(requires.length > 0 && { requires }) });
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

/** A minimum is 0 when any of its children is skipped, so it has the requirements of all its children. */
function requiredBy(node: ScoreTree): readonly string[] {
  return node.kind === 'min' ? [...node.requires, ...node.children.flatMap(requiredBy)] : node.requires;
}

/** A minimum can become a `min` group only if it contains no sum, and all its scored tests have the same worth. */
function refuseUnsupportedMinimum(node: Branch): void {
  const hasSum = (inner: ScoreTree): boolean =>
    inner.kind !== 'test' && ((inner.kind === 'sum' && inner.children.length > 1) || inner.children.some(hasSum));
  if (hasSum(node)) throw unsupported(node.path, 'a minimum over groups that sum their tests');
  if (leavesOf(node).some((leaf) => leaf.fullScore > 0 && leaf.worth !== worthOf(node)))
    throw unsupported(node.path, 'a minimum over scored tests of different worth');
}
