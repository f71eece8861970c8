/** Scores every pair, and keeps only what is reported, so that memory does not grow with the number of pairs. */
import { once } from '../../core/once.js';
import { type GramIndex, sharedWithLater, totalsOf } from './gram-index.js';
import { CLUSTER_SCORE, type Comparison, type Pair, type Work } from './model.js';

/** `works` has undefined in the place of each work that is not to be compared. */
export function rankPairs(
  index: GramIndex,
  weights: Float64Array,
  works: readonly (Work | undefined)[],
  top: number,
): Pick<Comparison, 'pairs' | 'closest' | 'clusters'> {
  const totals = totalsOf(index, weights);
  const best: (Pair | undefined)[] = works.map(() => undefined);
  const linked = works.map((_, work) => work);
  let pairs: Pair[] = [];
  let lowest = 0;
  for (const [one, a] of works.entries()) {
    if (!a) continue;
    const shared = sharedWithLater(index, weights, one);
    for (let other = one + 1; other < works.length; other++) {
      const b = works[other];
      if (!b || (a.group !== undefined && a.group === b.group)) continue;
      const score = scoreOf(shared[other] ?? 0, totals[one] ?? 0, totals[other] ?? 0);
      if (score >= CLUSTER_SCORE) linked[rootOf(linked, other)] = rootOf(linked, one);
      const [bestOfOne, bestOfOther] = [best[one]?.score ?? 0, best[other]?.score ?? 0];
      if (score <= Math.min(lowest, bestOfOne, bestOfOther)) continue;
      const pair = { a: a.id, b: b.id, score };
      if (score > bestOfOne) best[one] = pair;
      if (score > bestOfOther) best[other] = pair;
      if (score > lowest) pairs.push(pair);
    }
    if (pairs.length > 2 * top) {
      pairs = ranked(pairs).slice(0, top);
      lowest = pairs.at(-1)?.score ?? 0;
    }
  }
  const members = new Map<number, number[]>();
  for (const work of works.keys()) once(members, rootOf(linked, work), () => []).push(work);
  const clusters = [...members.values()]
    .filter(({ length }) => length >= 3)
    .sort((a, b) => b.length - a.length)
    .map((own) => ({
      ids: own.flatMap((work) => works[work]?.id ?? []),
      pairs: ranked(own.flatMap((work) => best[work] ?? [])),
    }));
  return { pairs: ranked(pairs).slice(0, top), closest: ranked(best.flatMap((pair) => pair ?? [])), clusters };
}

/** Most similar first, and each pair once. Equal scores keep their order. */
export function ranked(pairs: readonly Pair[]): Pair[] {
  return [...new Set(pairs)].sort((a, b) => b.score - a.score);
}

function scoreOf(shared: number, one: number, other: number): number {
  return Math.round((10_000 * shared) / Math.sqrt(one * other)) / 10_000;
}

/** Each work is linked to another of its cluster, and one of them to itself. */
function rootOf(linked: number[], work: number): number {
  let root = work;
  while (linked[root] !== root) root = linked[root] ?? root;
  linked[work] = root;
  return root;
}
