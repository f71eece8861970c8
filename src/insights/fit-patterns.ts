/**
 * Chooses the one or two patterns that best explain a program's failures.
 *
 * A program with two mistakes shows each pattern in the cells that the other leaves alone. In a cell that both spoil,
 * it may print anything.
 */

/** What a program does in one section of one test, where it is wrong. */
export interface Cell {
  readonly key: string;
  /** A `crash` hides what the program would have answered. A `choice`, such as "no", is often the same by chance. */
  readonly kind: 'answer' | 'choice' | 'crash';
  /** Below 1 for an answer that the program gives to several tests, such as 0. Many different bugs do that. */
  readonly weight: number;
}

export interface Failures {
  readonly cells: ReadonlyMap<number, Cell>;
  /** How many programs fail in exactly this way. */
  readonly programs: number;
}

/** How a program does in the cells of a pattern. */
interface Fit {
  /** The weight of the cells where it does the same, and how many different keys those have, apart from choices. */
  readonly same: number;
  readonly keys: number;
  /** The cells that contradict the pattern. A right answer counts twice, because two bugs seldom cancel. */
  readonly against: number;
}

/** If several programs differ from a pattern in the same way, they probably have another mistake, so more must agree. */
const MIN_SHARE_OF_SEVERAL = 0.9;

export function fitPatterns<Pattern extends Failures>(failures: Failures, patterns: readonly Pattern[]): Pattern[] {
  const minShare = failures.programs > 1 ? MIN_SHARE_OF_SEVERAL : 0;
  let best: { readonly parts: Pattern[]; readonly score: number } = { parts: [], score: 0 };
  const consider = (parts: Pattern[], score: number): void => {
    if (score > best.score) best = { parts, score };
  };
  for (const [at, a] of patterns.entries()) {
    const alone = fitOf(failures, a);
    if (isEvidence(alone) && alone.same >= minShare * (alone.same + alone.against))
      consider([a], alone.same - alone.against);
    for (const b of patterns.slice(0, at)) {
      const [ofA, ofB] = [fitOf(failures, a, b), fitOf(failures, b, a)];
      if (!(isEvidence(ofA) && isEvidence(ofB)) && !isUnion(failures, a, b)) continue;
      const ofBoth = alone.same - ofA.same;
      consider([a, b], ofA.same + ofB.same + ofBoth - ofA.against - ofB.against);
    }
  }
  return best.parts;
}

/** Leaves out the cells where `second` is the cause, or may be. */
function fitOf({ cells }: Failures, pattern: Failures, second?: Failures): Fit {
  const keys = new Set<string>();
  let [same, against] = [0, 0];
  for (const [at, { key, kind, weight }] of pattern.cells) {
    const [cell, overlap] = [cells.get(at), second?.cells.get(at)];
    if (cell?.key !== key) {
      if (!overlap && cell?.kind !== 'crash') against += cell ? 1 : 2;
    } else if (overlap?.key !== key) {
      same += weight;
      if (kind !== 'choice') keys.add(key);
    }
  }
  return { same, keys: keys.size, against };
}

/** More than two thirds must agree. One equal answer is enough only if no cell contradicts the pattern. */
function isEvidence({ same, keys, against }: Fit): boolean {
  return same > 2 * against && keys >= (against === 0 ? 1 : 2);
}

/** Choices are evidence only when the failures are exactly those of two patterns that are both more common. */
function isUnion({ cells, programs }: Failures, a: Failures, b: Failures): boolean {
  if (Math.min(a.programs, b.programs) <= programs || cells.size > a.cells.size + b.cells.size) return false;
  const union = new Map([...a.cells, ...b.cells]);
  return (
    union.size === cells.size &&
    union.size > Math.max(a.cells.size, b.cells.size) &&
    [...union].every(([at, { key }]) => cells.get(at)?.key === key)
  );
}
