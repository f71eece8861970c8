import type { ComponentChildren } from 'preact';
import { useCallback, useMemo, useState } from 'preact/hooks';
import { visible } from '../../../core/text/visible.js';
import type { Pair } from '../../../insights/similarity/model.js';
import type { SimilarPageData } from '../class-data.js';
import { PairPanel } from './pair-panel.js';
import { SimilarLists } from './similar-lists.js';

/** The page that `aval similar --out` writes. */
export function SimilarApp({ data }: { data: SimilarPageData }): ComponentChildren {
  const [pair, setPair] = useState<Pair>();
  const close = useCallback(() => setPair(undefined), []);
  const [names, code] = useMemo(() => [new Map(data.names), new Map(data.code)] as const, [data]);
  const nameOf = (id: string): string => visible(names.get(id) ?? id);
  return (
    <main>
      <header>
        <div>
          <h1>Similar code</h1>
          <p class="quiet">{visible(data.title)}</p>
        </div>
      </header>
      <section id="similar">
        <SimilarLists summary={data.summary} nameOf={nameOf} onOpen={setPair} />
      </section>
      {pair && <PairPanel pair={pair} nameOf={nameOf} load={async (id) => code.get(id)} onClose={close} />}
    </main>
  );
}
