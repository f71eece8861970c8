import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { CommentedLine } from '../../../../core/model/results.js';
import { type CommentTarget, commentChanges, type Draft } from '../../marking/comment-changes.js';
import { type EarlierComment, earlierComments } from '../../marking/earlier-comments.js';
import type { Row, ShownComment } from '../../marking/rows.js';
import { CommentEditor } from './comment-editor.js';
import type { WorkProps } from './work-props.js';

interface Editing {
  readonly line: number;
  /** It is fixed when the editor opens, so it names the files that the marker saw. */
  readonly target: CommentTarget;
  readonly old?: EarlierComment;
  readonly earlier?: readonly EarlierComment[];
}

interface Comments {
  /** Line 0 is for a general comment. */
  write(line: number): void;
  edit(row: Row): void;
  remove(row: Row): void;
  undo(): void;
  readonly editor: ComponentChildren;
}

/** Writes, edits and deletes the comments of the open work. `onSaved` gets the id and the line of a new comment. */
export function useComments(
  { progress, rubric, marked, criterion, on, send, say }: WorkProps & { criterion?: string },
  placeOf: (line: number) => CommentedLine,
  onSaved: (id: string, line: number) => void,
): Comments {
  const [editing, setEditing] = useState<Editing>();
  const [removed, setRemoved] = useState<Editing & { draft: Draft }>();
  const targetOf = ({ line, comment }: Row): CommentTarget => ({
    ...on,
    place: line > 0 ? placeOf(line) : comment?.place,
  });
  const save = (draft: Draft, { target, line }: Editing): void => {
    const isSame = ({ id, reusable, text, place, files }: ShownComment): boolean =>
      files === target.files &&
      id !== target.replaces &&
      JSON.stringify(place) === JSON.stringify(target.place) &&
      (draft.kind === 'use' ? reusable === draft.id : draft.kind === 'plain' && !reusable && text === draft.text);
    // The second of two equal comments is not shown, and would stay when the first is deleted.
    const changes = marked.comments.some(isSame) ? [] : commentChanges(draft, target);
    if (changes.length > 0) send(...changes);
    else say('This comment is already there.');
    for (const change of changes) if (change.kind === 'comment') onSaved(change.id, line);
  };
  const deducted = editing?.old?.reusable?.deduction?.criterion;
  return {
    write: (line) => setEditing({ line, target: targetOf({ line }), earlier: earlierComments(progress) }),
    edit(row) {
      const { id, text = '', reusable } = row.comment ?? {};
      const shared = reusable && earlierComments(progress).find((each) => each.reusable?.id === reusable);
      setEditing({ line: row.line, target: { ...targetOf(row), replaces: id }, old: shared || { text, students: 1 } });
    },
    remove(row) {
      if (!row.comment) return;
      const { id, text, reusable } = row.comment;
      send({ kind: 'remove-comment', ...on, id });
      const draft: Draft = reusable ? { kind: 'use', id: reusable } : { kind: 'plain', text };
      setRemoved({ line: row.line, target: targetOf(row), draft });
      say('The comment is deleted. Press u to put it back.');
    },
    undo() {
      say(removed ? 'The comment is back.' : 'You have deleted no comment of this student.');
      if (removed) save(removed.draft, removed);
      setRemoved(undefined);
    },
    editor: editing && (
      <CommentEditor
        title={editing.target.place ? `Comment on line ${editing.target.place.line}` : 'General comment'}
        code={editing.target.place?.code}
        rubric={rubric.filter(({ id }) => marked.work.criteria.includes(id) || id === deducted)}
        criterion={criterion}
        old={editing.old}
        earlier={editing.earlier}
        onStudent
        onSave={(draft) => save(draft, editing)}
        onClose={() => setEditing(undefined)}
      />
    ),
  };
}
