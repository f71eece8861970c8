/** How a package's score is made from its tests, in terms that both versions of the format share. */
export type ScoreTree =
  | ScoredTest
  | (Branch & { readonly kind: 'min' })
  /** `scale` multiplies the sum: an average is one, and so is a part that does not count. */
  | (Branch & { readonly kind: 'sum'; readonly scale: number });

interface Part {
  readonly id: string;
  /** The ids of earlier parts, all of whose tests must pass for this one to score. */
  readonly requires: readonly string[];
}

interface Branch extends Part {
  readonly path: string;
  readonly children: readonly ScoreTree[];
}

interface ScoredTest extends Part {
  readonly kind: 'test';
  readonly worth: number;
  /** The validator's score that earns all of `worth`; 0 where passing does. */
  readonly fullScore: number;
}

/** The score of a perfect program. */
export function worthOf(tree: ScoreTree): number {
  if (tree.kind === 'test') return tree.worth;
  const worths = tree.children.map(worthOf);
  return tree.kind === 'min' ? worths.reduce((a, b) => Math.min(a, b)) : tree.scale * worths.reduce((a, b) => a + b, 0);
}

export function leavesOf(tree: ScoreTree): ScoredTest[] {
  return tree.kind === 'test' ? [tree] : tree.children.flatMap(leavesOf);
}
