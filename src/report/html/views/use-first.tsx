import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

/** Returns the first items of a long list, and a button that shows more. */
export function useFirst<Item>(items: readonly Item[], first: number): [Item[], ComponentChildren] {
  const [asked, setShown] = useState(first);
  // A single extra item is shown, because the button would take as much space.
  const shown = items.length <= asked + 1 ? items.length : asked;
  const more = items.length > shown && (
    <button type="button" class="link more" onClick={() => setShown(shown * 10)}>
      Showing {shown} of {items.length}: show more
    </button>
  );
  return [items.slice(0, shown), more];
}
