/** How a package's score is computed from its tests. Both versions of the format are converted to this tree. */
import { sum } from '../../core/score/points.js';

export type ScoreTree = ScoredTest | Branch;

interface ScoreNode {
  readonly id: string;
  /** The ids of earlier nodes. This node scores only if all of their tests pass. */
  readonly requires: readonly string[];
}

export interface Branch extends ScoreNode {
  readonly kind: 'sum' | 'min';
  /** Multiplies a sum, to make it an average. It is 1 in all other cases. */
  readonly scale: number;
  readonly path: string;
  readonly children: readonly ScoreTree[];
}

interface ScoredTest extends ScoreNode {
  readonly kind: 'test';
  readonly worth: number;
  /** The validator's score that earns all of `worth`. It is 0 when passing the test is enough. */
  readonly fullScore: number;
}

/** The score of a perfect program. */
export function worthOf(tree: ScoreTree): number {
  if (tree.kind === 'test') return tree.worth;
  const worths = tree.children.map(worthOf);
  return tree.kind === 'min' ? worths.reduce((a, b) => Math.min(a, b)) : tree.scale * sum(worths);
}

export function leavesOf(tree: ScoreTree): ScoredTest[] {
  return tree.kind === 'test' ? [tree] : tree.children.flatMap(leavesOf);
}
