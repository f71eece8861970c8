import type { ComponentChildren } from 'preact';
import { rubricMessages, sayMark } from '../../../core/kinds/rubric/messages.js';
import { formatNumber } from '../../../core/messages/numbers.js';
import type { SubmissionResult } from '../../../core/model/results.js';
import { visible } from '../../../core/text/visible.js';
import type { ShownComment } from '../../marker-comments.js';
import { Comment } from './comment.js';
import { useLocale } from './locale.js';
import { Section } from './text.js';

type Props = { result: SubmissionResult; comments: readonly ShownComment[] };

/** The criteria with their marks, and the comments that are not shown at a line. */
export function Rubric({ result: { parts, exercises }, comments }: Props): ComponentChildren {
  const locale = useLocale();
  const m = rubricMessages[locale];
  const criteria = parts.flatMap(({ rubric, ...part }) => (rubric ? { ...part, rubric } : []));
  if (criteria.length === 0) return null;
  const atLines = comments.filter(({ line }) => line !== undefined).length;
  return (
    <Section title={m.title}>
      <table class="list rubric">
        <thead>
          <tr>
            <th scope="col">{m.columns.criterion}</th>
            <th scope="col">{m.columns.level}</th>
            <th scope="col" class="number">
              {m.columns.points}
            </th>
          </tr>
        </thead>
        <tbody>
          {criteria.map(({ id, exercise, rubric, points, maxPoints }) => (
            <tr key={id}>
              <th scope="row">
                {exercise && `${visible(exercises?.find((each) => each.id === exercise)?.title ?? exercise)}: `}
                {visible(rubric.title)}
              </th>
              <td>{visible(sayMark(rubric, locale))}</td>
              <td class="number">
                {m.outOf(points === null ? '–' : formatNumber(points, locale), formatNumber(maxPoints, locale))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {comments.map((comment) => comment.line === undefined && <Comment {...comment} key={comment} />)}
      {atLines > 0 && <p class="quiet">{m.atLines(atLines)}</p>}
    </Section>
  );
}
