import type { ComponentChildren } from 'preact';
import { visible } from '../../../core/text/visible.js';
import type { ClassData, Row } from '../class-data.js';
import { SIGNS } from '../signs.js';
import { Section } from '../views/text.js';
import { Members } from './members.js';
import type { Actions } from './selection.js';
import { useFirst } from './use-first.js';

export function Attention({ data, actions }: { data: ClassData; actions: Actions }): ComponentChildren {
  const { rows, insights } = data;
  const [suspects, more] = useFirst(insights.suspects, 3);
  const where = (holds: (row: Row) => boolean): string[] => rows.filter(holds).map(({ id }) => id);
  const groups = [
    {
      title: 'Judge errors',
      urgent: true,
      ids: where(({ status, signs }) => status === 'judge-error' || signs.includes(SIGNS['judge-error'])),
    },
    {
      title: 'Under review',
      urgent: true,
      ids: where(({ status, score }) => status === 'needs-review' && score === null),
    },
    { title: 'Pass every test, but fail on another input', urgent: true, ids: data.wrongDespiteFullMarks },
    { title: 'Fail on formatting alone', ids: insights.formattingOnly },
    { title: 'Zeros', ids: where(({ score }) => score === 0) },
    { title: 'Missing', ids: where(({ status, score }) => status === 'missing' && score === null) },
  ].filter(({ ids }) => ids.length > 0);
  const doubts = [
    ...(data.chosen ? [`These grades cover only --test ${data.chosen.join(' ')}`] : []),
    ...insights.doubts,
  ];
  return (
    <Section title="Needs attention" id="attention">
      <ul class="card entries">
        {doubts.map((doubt) => (
          <li key={doubt}>
            <span class="tally urgent">!</span>
            <strong>{visible(doubt)}</strong>
          </li>
        ))}
        {suspects.map(({ agreeing, ran, example }) => (
          <li key={example.test}>
            <span class="tally urgent">?</span>
            <div>
              <strong>Suspect test {visible(example.test)}</strong>
              <p>
                {agreeing} of {ran} programs agree on another answer.{' '}
                <button type="button" class="link" onClick={() => actions.inspect(example.id, example.test)}>
                  Compare
                </button>
              </p>
            </div>
          </li>
        ))}
        {more && <li>{more}</li>}
        {groups.map((group) => (
          <li key={group.title}>
            <span class={group.urgent ? 'tally urgent' : 'tally'}>{group.ids.length}</span>
            <div>
              <strong>{group.title}</strong> <Members group={group} actions={actions} />
            </div>
          </li>
        ))}
        {doubts.length + suspects.length + groups.length === 0 && <li class="quiet">Nothing needs attention.</li>}
      </ul>
    </Section>
  );
}
