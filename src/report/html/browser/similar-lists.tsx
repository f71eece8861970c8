import type { ComponentChildren } from 'preact';
import { listed } from '../../../core/text/listed.js';
import { visible } from '../../../core/text/visible.js';
import { type Cluster, NOTABLE_SCORE, type Pair } from '../../../insights/similarity/model.js';
import type { SimilaritySummary } from '../../similarity/summary.js';
import { NOT_A_VERDICT, noteOnCluster, percent, sayCompared, sayScores } from '../../similarity/wording.js';
import type { Group } from '../selection.js';
import { useFirst } from '../views/use-first.js';

interface Props {
  readonly summary: SimilaritySummary;
  /** The name must be safe to show. */
  nameOf(id: string): string;
  onOpen(pair: Pair): void;
  /** Absent on a page that has no list of students. */
  onList?(group: Group): void;
}

/** The ranked pairs, the clusters, and the submissions that could not be compared. */
export function SimilarLists(props: Props): ComponentChildren {
  const { summary, nameOf } = props;
  const [pairs, more] = useFirst(summary.pairs, 8);
  const [clusters, moreClusters] = useFirst(summary.clusters, 3);
  return (
    <>
      <p class="quiet small">
        {sayCompared(summary)} {summary.pairs.length > 0 && NOT_A_VERDICT}
      </p>
      <div class="similar">
        {pairs.length > 0 && (
          <div>
            <ol class="card entries" aria-label="Pairs">
              {pairs.map((pair) => (
                <li key={pair}>
                  <span class={pair.score >= NOTABLE_SCORE ? 'tally urgent' : 'tally'}>{percent(pair.score)}</span>
                  <PairLink {...props} pair={pair} />
                </li>
              ))}
            </ol>
            {more}
          </div>
        )}
        {clusters.length > 0 && (
          <div>
            <ol class="card entries" aria-label="Clusters">
              {clusters.map((cluster) => (
                <ClusterEntry key={cluster} {...props} cluster={cluster} />
              ))}
            </ol>
            {moreClusters}
          </div>
        )}
      </div>
      <Names title="Too short to tell" items={summary.tooShort.map(nameOf)} />
      <Names title="Not compared" items={summary.unread.map(({ id, reason }) => `${nameOf(id)}: ${visible(reason)}`)} />
    </>
  );
}

function PairLink({ pair, nameOf, onOpen }: Props & { pair: Pair }): ComponentChildren {
  return (
    <button type="button" class="link" onClick={() => onOpen(pair)}>
      {nameOf(pair.a)} and {nameOf(pair.b)}
    </button>
  );
}

function ClusterEntry({ cluster, ...props }: Props & { cluster: Cluster }): ComponentChildren {
  const { summary, nameOf, onList } = props;
  const { ids } = cluster;
  const [pairs, more] = useFirst(cluster.pairs, 10);
  const title = `Cluster of ${ids.length}`;
  const note = noteOnCluster(cluster, summary);
  return (
    <li>
      <span class="tally">{ids.length}</span>
      <div>
        <strong>{title}</strong> {listed(ids.map(nameOf), 6)}{' '}
        {onList && (
          <button type="button" class="link small" onClick={() => onList({ title, ids })}>
            list them
          </button>
        )}
        {note && <p class="quiet small">{note}</p>}
        <details class="small">
          <summary>Each member's best pair: {sayScores(cluster)}</summary>
          {pairs.map((pair) => (
            <p key={pair}>
              {percent(pair.score)} <PairLink {...props} pair={pair} />
            </p>
          ))}
          {more}
        </details>
      </div>
    </li>
  );
}

function Names({ title, items }: { title: string; items: readonly string[] }): ComponentChildren {
  return (
    items.length > 0 && (
      <details class="small">
        <summary>
          {title}: {items.length}
        </summary>
        <p class="prose">{items.join('\n')}</p>
      </details>
    )
  );
}
