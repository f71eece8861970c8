/** The parts of the class page that show similar code. */
import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { visible } from '../../../core/text/visible.js';
import type { Pair } from '../../../insights/similarity/model.js';
import { allPairsOf } from '../../similarity/wording.js';
import type { Actions, ClassProps } from '../selection.js';
import { Section } from '../views/text.js';
import { loadCode } from './load-evidence.js';
import { PairPanel } from './pair-panel.js';
import { SimilarLists } from './similar-lists.js';

export function ClassSimilarity({
  data: { similarity },
  actions,
  onOpen,
}: ClassProps & { onOpen(pair: Pair): void }): ComponentChildren {
  if (similarity === undefined) return null;
  return (
    <Section title="Similar code" id="similar">
      {typeof similarity === 'string' ? (
        <p class="card quiet">{visible(similarity)}</p>
      ) : (
        <SimilarLists
          summary={similarity}
          nameOf={namer(actions)}
          onOpen={onOpen}
          onList={(group) => actions.list({ group })}
        />
      )}
    </Section>
  );
}

/** An address from an earlier grading may name a pair that this page does not have. Then the panel closes. */
export function ClassPair({
  data: { similarity },
  actions,
  a,
  b,
  onClose,
}: ClassProps & Pick<Pair, 'a' | 'b'> & { onClose(): void }): ComponentChildren {
  const summary = typeof similarity === 'object' ? similarity : undefined;
  const pair = summary && allPairsOf(summary).find((each) => each.a === a && each.b === b);
  useLayoutEffect(() => {
    if (!pair) onClose();
  }, [pair, onClose]);
  const load = (id: string) => loadCode(summary?.scripts.find((each) => each.id === id)?.name ?? '');
  return pair && <PairPanel key={pair} pair={pair} nameOf={namer(actions)} load={load} onClose={onClose} />;
}

function namer(actions: Actions): (id: string) => string {
  return (id) => visible(actions.rowOf(id)?.name ?? id);
}
