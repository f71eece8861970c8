/** What the terminal and the pages both say about a comparison. */
import { count } from '../../core/messages/catalogue.js';
import { type Cluster, NOTABLE_SCORE, type Pair } from '../../insights/similarity/model.js';
import { PAIRS_PER_CLUSTER } from './limits.js';
import type { SimilaritySummary } from './summary.js';

export const NOT_A_VERDICT = 'A score is not proof of copying: read the code.';

/** Rounded down, so that 100% means that no difference was found. */
export function percent(score: number): string {
  return `${Math.floor(score * 100 + 1e-6)}%`;
}

export function sayCompared({ compared, pairs, clusters }: SimilaritySummary): string {
  if (compared < 2) return 'Fewer than two submissions have enough code of their own to compare.';
  const isNotable = pairs.some(({ score }) => score >= NOTABLE_SCORE);
  return [
    `Compared ${count(compared, 'submission')}.`,
    ...(isNotable ? [] : [`No pair reaches ${percent(NOTABLE_SCORE)}.`]),
    ...(clusters.some(({ ids }) => ids.length > 3)
      ? [`At most ${PAIRS_PER_CLUSTER} pairs of a cluster are listed.`]
      : []),
  ].join(' ');
}

export function sayScores({ pairs }: Cluster): string {
  return [...new Set([pairs.at(-1), pairs[0]].map((pair) => percent(pair?.score ?? 0)))].join(' to ');
}

export function noteOnCluster({ ids }: Cluster, { compared }: SimilaritySummary): string | undefined {
  return ids.length >= Math.max(5, compared / 4)
    ? 'This is a large part of the class. The code may be starter code, an example from a lesson, or the obvious solution.'
    : undefined;
}

/** The pairs whose code can be opened. One pair may come twice. */
export function allPairsOf({ pairs, clusters }: SimilaritySummary): Pair[] {
  return [...pairs, ...clusters.flatMap((cluster) => cluster.pairs)];
}
