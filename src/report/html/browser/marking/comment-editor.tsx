import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Criterion } from '../../../../core/kinds/rubric/model.js';
import { count } from '../../../../core/messages/catalogue.js';
import { visible } from '../../../../core/text/visible.js';
import { fitsCriterion, MAX_COMMENT_LENGTH, typedPoints } from '../../../../marks/allowed-values.js';
import type { Draft } from '../../marking/comment-changes.js';
import { type EarlierComment, searchIn } from '../../marking/earlier-comments.js';
import { Lines } from '../../views/text.js';
import { EarlierCommentView } from './comment.js';
import { Dialog } from './dialog.js';
import { Choices, choosing } from './picker.js';
import { useWarningOnLeave } from './use-warning-on-leave.js';

const MAX_SUGGESTIONS = 50;

interface Props {
  readonly title: string;
  /** The line that the comment is about. */
  readonly code?: string;
  readonly rubric: readonly Criterion[];
  /** The criterion that a new deduction is offered for. */
  readonly criterion?: string;
  /** The comment that is edited. */
  readonly old?: EarlierComment;
  /** For a new comment: those that can be used again. */
  readonly earlier?: readonly EarlierComment[];
  /** Whether the comment is edited for one student, and not in the list of reusable comments. */
  readonly onStudent: boolean;
  onSave(draft: Draft): void;
  onClose(): void;
}

export function CommentEditor(props: Props): ComponentChildren {
  const { title, code, rubric, old, earlier = [], onStudent, onSave, onClose } = props;
  const deduction = old?.reusable?.deduction;
  const [text, setText] = useState(old?.text ?? '');
  const [points, setPoints] = useState(deduction ? String(deduction.points) : '');
  const [criterionId, setCriterionId] = useState(deduction?.criterion ?? props.criterion);
  const [ticked, setTicked] = useState(false);
  const [chosen, setChosen] = useState(-1);
  const [error, setError] = useState<string>();
  const search = useMemo(() => searchIn(earlier, (each) => each.text), []);
  const found = search(text).slice(0, MAX_SUGGESTIONS);
  const criterion = rubric.find(({ id }) => id === criterionId) ?? rubric[0];
  // People write a deduction with or without its minus sign.
  const amount = points.trim() === '' ? 0 : typedPoints(points.replace(/^\s*[-−]/, ''));
  useWarningOnLeave(text !== (old?.text ?? ''));

  const finish = (draft: Draft): void => {
    onClose();
    onSave(draft);
  };
  const reuse = ({ text, reusable }: EarlierComment): void =>
    finish(reusable ? { kind: 'use', id: reusable.id } : { kind: 'plain', text });
  const copy = ({ text, reusable }: EarlierComment): void => {
    setText(text);
    setPoints(String(reusable?.deduction?.points ?? ''));
    setCriterionId(reusable?.deduction?.criterion ?? criterionId);
    setChosen(-1);
  };
  const save = (): void => {
    const typed = {
      text: text.trim(),
      ...(amount > 0 && criterion && { deduction: { criterion: criterion.id, points: amount } }),
    };
    if (!typed.text) setError('Write the comment first.');
    else if (typed.text.length > MAX_COMMENT_LENGTH)
      setError(`A comment has at most ${MAX_COMMENT_LENGTH} characters.`);
    else if (criterion && !fitsCriterion(amount, criterion))
      setError(`Deduct a number from 0 to ${criterion.points}, with at most two decimals.`);
    else if (old?.reusable && !ticked) finish({ kind: 'revise', old: old.reusable, ...typed });
    else finish({ kind: typed.deduction || (ticked && !old?.reusable) ? 'reusable' : 'plain', ...typed });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || event.target instanceof HTMLButtonElement) return;
    const field = event.target instanceof HTMLTextAreaElement ? event.target : undefined;
    const suggestion = field && found[chosen];
    if (event.key === 'Tab' && suggestion) copy(suggestion);
    else if (event.key === 'Enter' && !event.shiftKey) suggestion ? reuse(suggestion) : save();
    else if (event.key === 'ArrowDown' && field?.selectionEnd === text.length)
      setChosen(Math.min(found.length - 1, chosen + 1));
    else if (event.key === 'ArrowUp' && suggestion) setChosen(chosen - 1);
    else return;
    event.preventDefault();
  };
  const isForced = !old?.reusable && amount > 0;
  return (
    <Dialog title={title} style="side" onClose={onClose}>
      {code && <Lines lines={[visible(code)]} />}
      <form class="editor" onKeyDown={onKeyDown} onSubmit={(event) => event.preventDefault()}>
        <textarea
          aria-label="Comment"
          rows={4}
          placeholder={earlier.length > 0 ? 'Write a comment, or search the earlier ones' : 'Write a comment'}
          value={text}
          onInput={(event) => {
            setText(event.currentTarget.value);
            setChosen(-1);
          }}
          {...choosing(chosen)}
        />
        <div class="row">
          <label>
            Deduct{' '}
            <input
              class="points"
              inputMode="decimal"
              autocomplete="off"
              placeholder="0"
              value={points}
              onInput={(event) => setPoints(event.currentTarget.value)}
            />
          </label>
          <label class="grow">
            from{' '}
            <select value={criterion?.id} onChange={(event) => setCriterionId(event.currentTarget.value)}>
              {rubric.map(({ id, title }) => (
                <option key={id} value={id}>
                  {visible(id.includes('/') ? `${title} (${id})` : title)}
                </option>
              ))}
            </select>
          </label>
        </div>
        {onStudent && (
          <label>
            <input
              type="checkbox"
              checked={ticked || isForced}
              disabled={isForced}
              onChange={() => setTicked(!ticked)}
            />{' '}
            {old?.reusable ? 'Change it only here' : 'Reusable: an edit changes it for all who have it'}
          </label>
        )}
        {old?.reusable && !ticked && (
          <p class="notice urgent">
            Saving changes this comment for everyone who has it: {count(old.students, 'student')}.
          </p>
        )}
        <p class="wrong" role="alert">
          {error}
        </p>
        <div class="row">
          <button type="button" class="action main" onClick={save}>
            <kbd>Enter</kbd> Save
          </button>
          <span class="quiet small">
            <kbd>Shift</kbd>+<kbd>Enter</kbd> new line · <kbd>Tab</kbd> deduct
          </span>
        </div>
      </form>
      {found.length > 0 && (
        <h3>
          Earlier comments{' '}
          <span class="quiet small">
            <kbd>↓</kbd> choose · <kbd>Enter</kbd> use · <kbd>Tab</kbd> copy
          </span>
        </h3>
      )}
      <Choices
        label="Earlier comments"
        items={found}
        chosen={chosen}
        show={(each) => <EarlierCommentView comment={each} rubric={rubric} />}
        onPick={reuse}
      />
    </Dialog>
  );
}
