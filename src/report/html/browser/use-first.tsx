import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

/** The start of a long list, and a button that shows more of it. */
export function useFirst<Item>(items: readonly Item[], first: number): [Item[], ComponentChildren] {
  const [asked, setShown] = useState(first);
  // The button would take as much room as what it hides.
  const shown = items.length <= asked + 1 ? items.length : asked;
  const more = items.length > shown && (
    <button type="button" class="link more" onClick={() => setShown(shown * 10)}>
      Showing {shown} of {items.length}: show more
    </button>
  );
  return [items.slice(0, shown), more];
}
