/**
 * Says which works have each gram. Works are numbered by their position, and grams in the order of their hashes. A
 * large class has millions of entries, so all of them are in typed arrays.
 */

export interface GramIndex {
  /** The hash of each gram, in rising order. */
  readonly hashes: Uint32Array;
  /** For each work, the numbers of its different grams. */
  readonly gramsOf: readonly Uint32Array[];
  /** The works that have gram G are in `holders`, in rising order, from `starts[G]` to `starts[G + 1]`. */
  readonly holders: Uint32Array;
  readonly starts: Uint32Array;
}

/** A hash times this, plus the number of a work, is still an exact number. */
const WORKS = 2 ** 20;

/** The grams in `leftOut` are not indexed, and nor is 0. */
export function indexGrams(works: readonly Uint32Array[], leftOut: ReadonlySet<number>): GramIndex {
  const all = new Float64Array(works.reduce((total, { length }) => total + length, 0));
  let count = 0;
  const gramsOf = works.map((grams, work) => {
    const first = count;
    for (const gram of new Set(grams)) if (gram !== 0 && !leftOut.has(gram)) all[count++] = gram * WORKS + work;
    return new Uint32Array(count - first);
  });
  const hashes = new Uint32Array(count);
  const starts = new Uint32Array(count + 1);
  const holders = new Uint32Array(count);
  const filled = new Uint32Array(works.length);
  let grams = 0;
  all
    .subarray(0, count)
    .sort()
    .forEach((entry, at) => {
      const hash = Math.floor(entry / WORKS);
      const work = entry - hash * WORKS;
      if (grams === 0 || hashes[grams - 1] !== hash) {
        hashes[grams] = hash;
        starts[grams++] = at;
      }
      holders[at] = work;
      const place = filled[work] ?? 0;
      const own = gramsOf[work];
      if (own) own[place] = grams - 1;
      filled[work] = place + 1;
    });
  starts[grams] = count;
  return { hashes: hashes.slice(0, grams), gramsOf, holders, starts: starts.slice(0, grams + 1) };
}

/** For each work, the total weight of its grams. */
export function totalsOf({ gramsOf }: GramIndex, weights: Float64Array): number[] {
  return gramsOf.map((grams) => grams.reduce((total, gram) => total + (weights[gram] ?? 0), 0));
}

/** For each work that comes after this one, the total weight of the grams that both have. */
export function sharedWithLater(
  { gramsOf, holders, starts }: GramIndex,
  weights: Float64Array,
  work: number,
): Float64Array {
  const shared = new Float64Array(gramsOf.length);
  for (const gram of gramsOf[work] ?? []) {
    const weight = weights[gram] ?? 0;
    if (weight === 0) continue;
    // The list has `work` itself, so this loop ends inside it.
    for (let at = (starts[gram + 1] ?? 0) - 1, other = holders[at] ?? 0; other > work; other = holders[--at] ?? 0)
      shared[other] = (shared[other] ?? 0) + weight;
  }
  return shared;
}

/** Undefined for a hash that is not in the index. */
export function gramNumberOf({ hashes }: GramIndex, hash: number): number | undefined {
  let [low, high] = [0, hashes.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((hashes[middle] ?? 0) < hash) low = middle + 1;
    else high = middle;
  }
  return hashes[low] === hash ? low : undefined;
}
