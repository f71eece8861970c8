import type { ComponentChildren } from 'preact';
import type { Criterion } from '../../../../core/kinds/rubric/model.js';
import { count } from '../../../../core/messages/catalogue.js';
import type { MarkerComment } from '../../../../core/model/results.js';
import { visible } from '../../../../core/text/visible.js';
import type { EarlierComment } from '../../marking/earlier-comments.js';
import type { ShownComment } from '../../marking/rows.js';
import { Prose } from '../../views/text.js';

interface Props {
  readonly comment: ShownComment;
  readonly rubric: readonly Criterion[];
  /** Such as who wrote it. */
  readonly notes: readonly string[];
}

export function CommentView({ comment, rubric, notes }: Props): ComponentChildren {
  return (
    <div>
      <Prose text={comment.text} />
      <p class="quiet small">
        <Deduction deduction={comment.deduction} rubric={rubric} />
        {visible(notes.join(' · '))}
      </p>
    </div>
  );
}

export function EarlierCommentView(props: { comment: EarlierComment } & Pick<Props, 'rubric'>): ComponentChildren {
  const { text, reusable, students } = props.comment;
  return (
    <span>
      <span class="excerpt">{visible(text.replace(/\s+/g, ' '))}</span>
      <span class="quiet small">
        <Deduction deduction={reusable?.deduction} rubric={props.rubric} />
        {reusable && 'reusable · '}
        {count(students, 'student')}
      </span>
    </span>
  );
}

function Deduction({ deduction, rubric }: Pick<MarkerComment, 'deduction'> & Pick<Props, 'rubric'>): ComponentChildren {
  if (!deduction) return null;
  const title = rubric.find(({ id }) => id === deduction.criterion)?.title ?? deduction.criterion;
  return (
    <span class={deduction.repeated ? 'tag' : 'tag bad'}>
      −{deduction.points} {visible(title)}
      {deduction.repeated && ' (deducted only once)'}
    </span>
  );
}
