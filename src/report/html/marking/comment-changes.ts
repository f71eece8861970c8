import type { Change } from '../../../marks/change.js';
import type { ReusableComment } from '../../../marks/model.js';

type Content = Pick<ReusableComment, 'text' | 'deduction'>;

/** What a marker chose in the editor: an earlier reusable comment, a new comment, or an edit for all who have one. */
export type Draft =
  | { readonly kind: 'use'; readonly id: string }
  | ({ readonly kind: 'plain' | 'reusable' } & Content)
  | ({ readonly kind: 'revise'; readonly old: ReusableComment } & Content);

export type CommentTarget = Pick<Extract<Change, { kind: 'comment' }>, 'student' | 'files' | 'place' | 'replaces'>;

/** The changes that save a draft. An edit in the list of reusable comments has no `target`. */
export function commentChanges(draft: Draft, target?: CommentTarget): Change[] {
  const add = (content: { text: string } | { reusable: string }): Change[] =>
    target ? [{ kind: 'comment', ...target, id: newId(), content }] : [];
  if (draft.kind === 'use') return add({ reusable: draft.id });
  const { text, deduction } = draft;
  if (draft.kind === 'revise')
    return [{ kind: 'reusable', id: draft.old.id, revision: draft.old.revision + 1, text, deduction }];
  if (draft.kind === 'plain') return add({ text });
  const id = newId();
  return [{ kind: 'reusable', id, revision: 1, text, deduction }, ...add({ reusable: id })];
}

/** `crypto.randomUUID` is absent on a site without HTTPS. */
function newId(): string {
  return [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
