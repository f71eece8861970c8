import * as z from 'zod';
import { type Data, number, string, strings } from '../../core/model/schema.js';
import type { Comparison, Pair } from '../../insights/similarity/model.js';
import { ranked } from '../../insights/similarity/rank.js';
import { PAIRS_PER_CLUSTER } from './limits.js';

const pairs = z.array(z.object({ a: string, b: string, score: number }));

export const SimilaritySummarySchema = z.object({
  compared: number,
  pairs,
  clusters: z.array(z.object({ ids: strings, pairs })),
  tooShort: strings,
  unread: z.array(z.object({ id: string, reason: string })),
  /** The file in `similar/` that has the code of each member of a pair. Only the class page has such files. */
  scripts: z.array(z.object({ id: string, name: string })),
});

/** What a person is shown of a comparison. */
export type SimilaritySummary = Data<typeof SimilaritySummarySchema>;

/** It lists at most `most` pairs, and none with a score below `least`. */
export function summaryOf(comparison: Comparison, { most = Number.POSITIVE_INFINITY, least = 0 }): SimilaritySummary {
  const { compared, clusters, tooShort, unread } = comparison;
  const clusterOf = new Map(clusters.flatMap((cluster) => cluster.ids.map((id) => [id, cluster] as const)));
  const listedOf = new Map(clusters.map((cluster) => [cluster, 0]));
  const isListed = ({ a, b, score }: Pair): boolean => {
    const cluster = clusterOf.get(a);
    if (!cluster || cluster !== clusterOf.get(b)) return score >= least;
    const listed = listedOf.get(cluster) ?? 0;
    listedOf.set(cluster, listed + 1);
    return listed < PAIRS_PER_CLUSTER;
  };
  const pairs = ranked([...comparison.pairs, ...comparison.closest]).filter(isListed);
  return { compared, pairs: pairs.slice(0, most), clusters, tooShort, unread, scripts: [] };
}
