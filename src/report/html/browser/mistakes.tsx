import type { ComponentChildren } from 'preact';
import { visible } from '../../../core/text/visible.js';
import { titleOf } from '../../../insights/insights.js';
import type { ClassProps } from '../selection.js';
import { Members } from '../views/members.js';
import { Section } from '../views/text.js';
import { useFirst } from '../views/use-first.js';

export function Mistakes({ data, actions }: ClassProps): ComponentChildren {
  const [mistakes, more] = useFirst(data.insights.mistakes, 5);
  return (
    <Section title="Shared mistakes" id="mistakes">
      <ol class="card entries">
        {mistakes.map((mistake) => {
          const { ids, solutions, symptom, differing, example } = mistake;
          const title = titleOf(mistake);
          return (
            <li key={mistake}>
              <span class="tally">{ids.length}</span>
              <div class="mistake">
                <div>
                  <strong>{visible(title)}</strong>
                  {solutions.length > 0 && (
                    <>
                      {' '}
                      <span
                        class="tag"
                        title={`On every test, at least one of these programs does just what ${visible(solutions.join(' or '))} does`}
                      >
                        like the filed solution
                      </span>
                      <p class="quiet small">{visible(symptom)}</p>
                    </>
                  )}
                  {differing.length > 0 && (
                    <p class="quiet small">
                      {differing.length} of them {differing.length === 1 ? 'differs' : 'differ'} from the example on
                      some tests, and may have a second mistake.
                    </p>
                  )}
                  <Members group={{ title, ids }} actions={actions} />
                </div>
                <button type="button" class="example" onClick={() => actions.inspect(example.id, example.test)}>
                  <span class="quiet">
                    Example: {visible(actions.rowOf(example.id)?.name ?? example.id)} on {visible(example.test)}
                  </span>
                  {visible(example.detail)}
                </button>
              </div>
            </li>
          );
        })}
        {mistakes.length === 0 && <li class="quiet">No mistake was found in two or more programs.</li>}
      </ol>
      {more}
    </Section>
  );
}
