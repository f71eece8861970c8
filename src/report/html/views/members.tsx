import type { ComponentChildren } from 'preact';
import { type Actions, type Group, nameOf } from '../selection.js';

const MAX_NAMED = 4;

/** Links to the first few students of a group, and a button that lists all of them. */
export function Members({ group, actions }: { group: Group; actions: Actions }): ComponentChildren {
  return (
    <span class="members">
      {group.ids.slice(0, MAX_NAMED).map((id) => (
        <StudentLink key={id} id={id} actions={actions} />
      ))}
      {group.ids.length > 1 && (
        <button type="button" class="link all" onClick={() => actions.list({ group })}>
          {group.ids.length > MAX_NAMED ? `list all ${group.ids.length}` : 'list them'}
        </button>
      )}
    </span>
  );
}

export function StudentLink({ id, actions }: { id: string; actions: Actions }): ComponentChildren {
  const row = actions.rowOf(id);
  return (
    row && (
      <button type="button" class="link" onClick={() => actions.inspect(id)}>
        {nameOf(row)}
      </button>
    )
  );
}
