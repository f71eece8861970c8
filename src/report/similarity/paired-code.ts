import { once } from '../../core/once.js';
import type { CodeFile, Comparison, Match, Pair, Work } from '../../insights/similarity/model.js';

/** What a page needs in order to show one submission beside others. */
export interface PairedCode {
  readonly files: readonly CodeFile[];
  /** One for each pair in which this submission is `a`. */
  readonly partners: readonly { readonly id: string; readonly matches: readonly Match[] }[];
}

/** By id, for each submission in these pairs. */
export function pairedCodeOf(
  works: readonly Work[],
  { matchesOf }: Comparison,
  pairs: readonly Pair[],
): Map<string, PairedCode> {
  const partners = new Map<string, { id: string; matches: Match[] }[]>();
  for (const pair of new Set(pairs)) {
    once(partners, pair.a, () => []).push({ id: pair.b, matches: matchesOf(pair) });
    once(partners, pair.b, () => []);
  }
  return new Map(
    works.flatMap(({ id, files }) => (partners.has(id) ? [[id, { files, partners: partners.get(id) ?? [] }]] : [])),
  );
}
