import type { ComponentChildren } from 'preact';
import { partMessages } from '../../../core/messages/parts.js';
import type { SourcePlace } from '../../../core/model/finding.js';
import { visible } from '../../../core/text/visible.js';
import type { Row } from '../class-data.js';
import type { ClassProps } from '../selection.js';
import { SIGNS } from '../signs.js';
import { Members, StudentLink } from '../views/members.js';
import { Lines, Section } from '../views/text.js';
import { useFirst } from '../views/use-first.js';

export function Attention({ data, actions }: ClassProps): ComponentChildren {
  const { rows, insights } = data;
  const [suspects, more] = useFirst(insights.suspects, 3);
  const [zeros, moreZeros] = useFirst(insights.zeros, 10);
  const [hardCoded, moreHardCoded] = useFirst(insights.hardCoded ?? [], 3);
  const idsWhere = (matches: (row: Row) => boolean): string[] => rows.filter(matches).map(({ id }) => id);
  const ungraded = (status: Row['status']): string[] => idsWhere((row) => row.status === status && row.score === null);
  const hasJudgeError = (row: Row): boolean => row.status === 'judge-error' || row.signs.includes(SIGNS['judge-error']);
  const groups = [
    { title: 'Judge errors', urgent: true, ids: idsWhere(hasJudgeError) },
    { title: 'Under review', urgent: true, ids: ungraded('needs-review') },
    { title: 'Marked on other files', urgent: true, ids: idsWhere((row) => row.outdatedMarks === true) },
    { title: 'Pass every test, but fail on another input', urgent: true, ids: data.wrongDespiteFullMarks },
    { title: 'Not marked yet', ids: ungraded('pending') },
    { title: 'Fail on formatting alone', ids: insights.formattingOnly },
    { title: 'Zeros', ids: idsWhere(({ score }) => score === 0) },
    { title: 'Missing', ids: ungraded('missing') },
    ...data.exercises.map(({ id, missing }) => ({ title: `Did not hand in ${id}`, ids: missing })),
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
        {zeros.map(({ id, signs }) => (
          <li key={id}>
            <span class="tally urgent">0</span>
            <div>
              <strong>Zero to check</strong> <StudentLink id={id} actions={actions} />
              <p>{visible(signs.join('; '))}</p>
            </div>
          </li>
        ))}
        {moreZeros && <li>{moreZeros}</li>}
        {hardCoded.map(({ id, why, places }) => (
          <li key={id + why}>
            <span class="tally urgent">?</span>
            <div class="with-source">
              <strong>May hard-code answers</strong> <StudentLink id={id} actions={actions} />
              <p>{visible(why)}</p>
              <Lines lines={linesAt(places)} />
            </div>
          </li>
        ))}
        {moreHardCoded && <li>{moreHardCoded}</li>}
        {groups.map((group) => (
          <li key={group.title}>
            <span class={group.urgent ? 'tally urgent' : 'tally'}>{group.ids.length}</span>
            <div>
              <strong>{visible(group.title)}</strong> <Members group={group} actions={actions} />
            </div>
          </li>
        ))}
        {doubts.length + suspects.length + zeros.length + hardCoded.length + groups.length === 0 && (
          <li class="quiet">Nothing needs attention.</li>
        )}
      </ul>
    </Section>
  );
}

function linesAt(places: readonly SourcePlace[]): string[] {
  return places
    .toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line)
    .map((place) => visible(`${partMessages.en.place(place)}  ${place.code}`));
}
