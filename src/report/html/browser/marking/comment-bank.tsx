import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { commentChanges } from '../../marking/comment-changes.js';
import { type EarlierComment, earlierComments } from '../../marking/earlier-comments.js';
import { EarlierCommentView } from './comment.js';
import { CommentEditor } from './comment-editor.js';
import { Picker } from './picker.js';
import type { WorkProps } from './work-props.js';

type Props = Pick<WorkProps, 'progress' | 'rubric' | 'send'> & { onClose(): void };

/** Lists the reusable comments of all markers, and edits the chosen one. */
export function CommentBank({ progress, rubric, send, onClose }: Props): ComponentChildren {
  const [chosen, setChosen] = useState<EarlierComment>();
  return chosen ? (
    <CommentEditor
      title="Reusable comment"
      rubric={rubric}
      old={chosen}
      onStudent={false}
      onSave={(draft) => send(...commentChanges(draft))}
      onClose={onClose}
    />
  ) : (
    <Picker
      title="Reusable comments"
      label="Search, and press Enter to edit one"
      items={earlierComments(progress).filter(({ reusable }) => reusable)}
      textOf={({ text }) => text}
      show={(comment) => <EarlierCommentView comment={comment} rubric={rubric} />}
      onPick={(comment) => setChosen(comment)}
      onClose={onClose}
    />
  );
}
