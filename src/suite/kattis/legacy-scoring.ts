/** Scoring by `testdata.yaml`: each folder combines the scores of its children, as its `grader_flags` say. */

import { type DataFolder, type DataNode, type DataTest, foldersUnder } from './data.js';
import { type Problem, refusal, unsupported } from './problem.js';
import { type ScoreTree, worthOf } from './score-tree.js';

export function legacyScoreTree(problem: Problem, data: DataFolder): ScoreTree {
  const isScored = problem.settings.validation?.includes('score') ?? false;
  const tree = treeOf(data, isScored, true);
  if (worthOf(tree) > rangeMaxOf(data) * (1 + 1e-9))
    throw refusal(
      data.path,
      `its groups are worth ${worthOf(tree)} together, which is past its "range". Correct one of them`,
    );
  return tree;
}

/**
 * `isScored` is true when the validator gives each test's score. `counts` is false for samples under `ignore_sample`.
 */
function treeOf(folder: DataFolder, isScored: boolean, counts: boolean): ScoreTree {
  const { id, path, settings } = folder;
  const { grader_flags: flags = [], on_reject: onReject = 'break', reject_score: rejectScore = 0 } = settings;
  const count = folder.children.length;
  const isIgnored = (child: DataNode): boolean => child.id === 'sample' && flags.includes('ignore_sample');
  const counted = counts ? folder.children.filter((child) => !isIgnored(child)).length : 0;
  const stated = flags.findLast((flag) => ['sum', 'avg', 'min', 'max'].includes(flag));
  const how = counted > 1 ? (stated ?? 'sum') : 'sum';
  if (counts && rejectScore !== 0) throw unsupported(path, 'a reject_score other than 0');
  if (how === 'max') throw unsupported(path, 'the grader flag max');
  if (how === 'avg' && onReject === 'break') throw unsupported(path, 'the grader flag avg with "on_reject: break"');

  const scoreTest = (test: DataTest): ScoreTree => {
    const most = isScored ? rangeMaxOf(folder) / (how === 'sum' ? count : 1) : (settings.accept_score ?? 1);
    const worth = counts ? most : 0;
    if (!Number.isFinite(worth)) throw unsupported(path, 'unbounded scores (no finite "range")');
    return { kind: 'test', id: test.id, requires: [], worth, fullScore: isScored ? worth : 0 };
  };
  const children = folder.children.map((child) =>
    child.kind === 'test' ? scoreTest(child) : treeOf(child, isScored, counts && !isIgnored(child)),
  );
  if (how === 'min') return { kind: 'min', id, path, requires: [], scale: 1, children };
  const sum = { kind: 'sum', id, path, requires: [], scale: how === 'avg' ? 1 / count : 1, children } as const;
  if (onReject === 'continue' || worthOf(sum) === 0) return sum;
  const requirements = requirementsOf(folder.children);
  return { ...sum, children: children.map((child, at) => ({ ...child, requires: requirements[at] ?? [] })) };
}

/** With `on_reject: break`, each child requires the nearest earlier child that can be rejected. */
function requirementsOf(children: readonly DataNode[]): string[][] {
  let required: DataNode | undefined;
  return children.map((child) => {
    const lenient = (required ? foldersUnder(required) : []).find(({ settings }) =>
      settings.grader_flags?.some((flag) => flag === 'accept_if_any_accepted' || flag === 'always_accept'),
    );
    if (lenient) throw unsupported(lenient.path, '"on_reject: break" after a group that is accepted though tests fail');
    const requires = required ? [required.id] : [];
    if (child.kind === 'test' || !alwaysAccepts(child)) required = child;
    return requires;
  });
}

function alwaysAccepts({ settings }: DataFolder): boolean {
  return settings.grader_flags?.findLast((flag) => /_errors?$|^always/.test(flag)) === 'always_accept';
}

function rangeMaxOf({ settings }: DataFolder): number {
  const top = Number(settings.range?.[1]);
  return Number.isNaN(top) ? Number.POSITIVE_INFINITY : top;
}
