import type { ComponentChildren } from 'preact';
import { count } from '../../../../core/messages/catalogue.js';
import { visible } from '../../../../core/text/visible.js';
import type { Change } from '../../../../marks/change.js';
import { Prose } from '../../views/text.js';
import type { ConnectionState } from './connection.js';
import { Dialog } from './dialog.js';
import { KeyButton } from './key-button.js';

interface Props {
  readonly state: ConnectionState;
  readonly problems: readonly string[];
  readonly hideNames: boolean;
  nameOf(student: string): string;
  onClose(): void;
}

/** Lists the changes that are not saved, with their text, and what `aval grade` would say about the marks. */
export function Problems({ state, problems, hideNames, nameOf, onClose }: Props): ComponentChildren {
  const entry = (change: Change, reason: string): ComponentChildren => (
    <div class="finding">
      <Prose text={'student' in change ? `${nameOf(change.student)}: ${sayChange(change)}` : sayChange(change)} />
      <p class="quiet small">{visible(reason)}</p>
    </div>
  );
  const waiting = state.failure === undefined ? [] : state.unsaved;
  return (
    <Dialog title="Problems" style="wide" onClose={onClose}>
      {state.refused.length > 0 && <h3>Refused. Make these changes again: this list is emptied when you close it</h3>}
      {state.refused.map(({ change, reason }) => entry(change, `Not saved: ${reason}.`))}
      {waiting.length > 0 && <h3>Not saved yet. The page keeps trying</h3>}
      {waiting.map((change) => entry(change, ''))}
      {problems.length > 0 && <h3>In the marks of all markers</h3>}
      {hideNames && problems.length > 0 ? (
        <p>{count(problems.length, 'problem')}, which may name students. Show names to read more.</p>
      ) : (
        problems.map((problem) => (
          <div class="finding" key={problem}>
            <Prose text={problem} />
          </div>
        ))
      )}
      {state.refused.length + waiting.length + problems.length === 0 && <p>There are no problems.</p>}
    </Dialog>
  );
}

/** Says that something is not saved, for as long as that is so. */
export function SaveWarnings(props: { state: ConnectionState; onRetry(): void; onList(): void }): ComponentChildren {
  const { failure, unsaved, refused } = props.state;
  const consequence =
    unsaved.length > 0
      ? `NOT saved: ${count(unsaved.length, 'change')}. Keep this page open`
      : 'Nothing can be saved now';
  return (
    <>
      {failure !== undefined && (
        <div class={`notice ${unsaved.length > 0 ? 'bad' : 'urgent'}`} role="alert">
          <span>
            <strong>{consequence}.</strong> {visible(failure)}. The page tries again every 2 seconds.
          </span>
          <button type="button" class="action" onClick={props.onRetry}>
            Try now
          </button>
        </div>
      )}
      {refused.length > 0 && (
        <div class="notice bad" role="alert">
          <span>
            <strong>NOT saved: {count(refused.length, 'change')},</strong> because {visible(refused[0]?.reason ?? '')}.
          </span>
          <KeyButton hint="p" onClick={props.onList}>
            Show
          </KeyButton>
        </div>
      )}
    </>
  );
}

function sayChange(change: Change): string {
  switch (change.kind) {
    case 'mark':
      return `${change.mark === null ? 'no mark' : `the mark ${change.mark}`} for "${change.criterion}"`;
    case 'comment': {
      const what = 'text' in change.content ? `"${change.content.text}"` : 'a reusable comment';
      return change.place ? `${what} at line ${change.place.line}` : what;
    }
    case 'remove-comment':
      return 'delete a comment';
    case 'confirm':
      return 'keep the earlier marks';
    case 'reusable': {
      const { text, deduction } = change;
      return `The reusable comment "${text}"${deduction ? `, −${deduction.points} from "${deduction.criterion}"` : ''}`;
    }
  }
}
