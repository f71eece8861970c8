import { listed } from '../../core/text/listed.js';
import { visible } from '../../core/text/visible.js';
import { type Cluster, NOTABLE_SCORE, type Pair } from '../../insights/similarity/model.js';
import type { SimilaritySummary } from '../similarity/summary.js';
import { NOT_A_VERDICT, noteOnCluster, percent, sayCompared, sayScores } from '../similarity/wording.js';
import { escapeLine, paragraphs, prose, type Screen, table, titledList } from './screen.js';

const MAX_NAMED = 20;

/** `page` is the path of the page that shows the code, if one was written. */
export function renderSimilar(
  screen: Screen,
  summary: SimilaritySummary,
  names: ReadonlyMap<string, string>,
  page: string | undefined,
): string[] {
  const { paint, width } = screen;
  const { pairs, clusters, tooShort, unread } = summary;
  const nameOf = (id: string): string => names.get(id) ?? id;
  const all = (ids: readonly string[]): string => visible(listed(ids.map(nameOf), MAX_NAMED));
  const rowOf = ({ a, b, score }: Pair): string[] => [
    (score >= NOTABLE_SCORE ? paint.yellow : paint.dim)(percent(score).padStart(6)),
    ...[a, b].map((id) => escapeLine(nameOf(id))),
  ];
  const sayCluster = (cluster: Cluster): string =>
    `${cluster.ids.length} submissions, ${sayScores(cluster)}: ${all(cluster.ids)}. ${noteOnCluster(cluster, summary) ?? ''}`.trim();
  const hasWeak = pairs.some(({ score }) => score < NOTABLE_SCORE);
  const advice = [
    NOT_A_VERDICT,
    ...(hasWeak ? [`Independent programs often score up to ${percent(NOTABLE_SCORE)}.`] : []),
    ...(page === undefined ? ['To see it side by side, add --out similar.html'] : []),
  ];
  return paragraphs(
    prose(sayCompared(summary), width),
    pairs.length > 0 ? [paint.bold('Most similar pairs'), ...table(pairs.map(rowOf))] : [],
    titledList(screen, paint.bold('Clusters'), clusters.map(sayCluster)),
    titledList(screen, paint.bold(`Too short to tell: ${tooShort.length}`), tooShort.length > 0 ? [all(tooShort)] : []),
    titledList(
      screen,
      paint.bold('Not compared'),
      unread.map(({ id, reason }) => visible(`${nameOf(id)}: ${reason}`)),
    ),
    [
      ...(pairs.length > 0 ? advice : []),
      ...(page === undefined ? [] : [`To see the code side by side, open ${escapeLine(page)}`]),
    ],
  );
}
