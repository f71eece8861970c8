import type { ComponentChildren } from 'preact';
import { feedbackMessages } from '../../../core/messages/feedback.js';
import { visible } from '../../../core/text/visible.js';
import type { ClassProps } from '../selection.js';
import { SIGNS } from '../signs.js';
import { Section } from '../views/text.js';
import { useFirst } from '../views/use-first.js';
import { LOST } from './cell.js';

export function PassRates({ data, actions }: ClassProps): ComponentChildren {
  const [tests, more] = useFirst(data.tests, 120);
  const suspects = new Set(data.insights.suspects.map(({ example }) => example.test));
  // The ids of unit tests are long, and differ only at their end.
  const longestId = tests.reduce((most, { id }) => Math.max(most, id.length), 0);
  return (
    <Section title="Pass rate of each test" id="tests">
      <ol class="card rates" style={{ columnWidth: `max(19rem, ${longestId}ch + 11rem)` }}>
        {tests.map(({ id, hidden, policy }, test) => {
          const judged = data.rows.filter(({ signs }) => signs !== '' && signs[test] !== SIGNS['judge-error']);
          const passed = judged.filter(({ signs }) => signs[test] === SIGNS.accepted).length;
          const percent = percentOf(passed, judged.length);
          const lost = judged.filter((row) => row.lost.includes(test)).length;
          const notes = [
            `${passed} of ${judged.length} pass`,
            policy && feedbackMessages.en.testPolicies[policy],
            lost > 0 && `${lost} ${LOST}`,
          ];
          return (
            <li key={id} class={policy && 'waived'}>
              <button
                type="button"
                title={`${visible(id)}: ${notes.filter(Boolean).join('; ')}. List those who fail`}
                onClick={() => actions.list({ test, verdict: 'failed' })}
              >
                <span class="quiet number">{test + 1}</span>
                <span class="name">
                  <span>{visible(id)}</span>
                  {suspects.has(id) && <strong class="tag urgent">suspect</strong>}
                  {policy && <span class="tag">{policy}</span>}
                  {lost > 0 && <span class="tag">{lost} lost</span>}
                  {hidden && <span class="tag">hidden</span>}
                </span>
                <span class="track">
                  <span class="bar" style={{ width: `${percent}%` }} />
                </span>
                <span class="number">{judged.length > 0 ? `${percent}%` : '–'}</span>
              </button>
            </li>
          );
        })}
      </ol>
      {more}
      <p class="quiet small">
        {data.tests.some(({ policy }) => policy) &&
          'A dropped or credited test shows how the programs did, but failing it costs nothing. '}
        {data.rows.some(({ lost }) => lost.length > 0) &&
          '"Lost" counts the students who lost points on a test only because another test of its group did not pass.'}
      </p>
    </Section>
  );
}

/** Never rounds to 0 or to 100, so those always mean nobody and everybody. */
function percentOf(part: number, whole: number): number {
  if (part === 0) return 0;
  return part === whole ? 100 : Math.max(1, Math.min(99, Math.round((100 * part) / whole)));
}
