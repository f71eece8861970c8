import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { searchIn } from '../../marking/earlier-comments.js';
import { Dialog } from './dialog.js';

interface ListProps<Item> {
  readonly items: readonly Item[];
  show(item: Item): ComponentChildren;
  onPick(item: Item): void;
}

interface PickerProps<Item> extends ListProps<Item> {
  readonly title: string;
  readonly label: string;
  readonly first?: Item;
  textOf(item: Item): string;
  onClose(): void;
}

/** A list with a search field. */
export function Picker<Item>({ title, label, first, textOf, onClose, ...list }: PickerProps<Item>): ComponentChildren {
  // The list stays as it was when it opened, so that other markers' changes cannot move the chosen row.
  const search = useMemo(() => searchIn(list.items, textOf), []);
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState(first ? Math.max(0, list.items.indexOf(first)) : 0);
  const items = useMemo(() => search(typed), [search, typed]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    const item = items[chosen];
    if (step) setChosen(Math.max(0, Math.min(items.length - 1, chosen + step)));
    else if (event.key === 'Enter' && item) list.onPick(item);
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title={title} style="side" onClose={onClose}>
      <label class="field">
        {label}
        <input
          autocomplete="off"
          value={typed}
          onKeyDown={onKeyDown}
          onInput={(event) => {
            setTyped(event.currentTarget.value);
            setChosen(0);
          }}
          {...choosing(chosen)}
        />
      </label>
      {items.length === 0 && <p class="quiet">Nothing found.</p>}
      <Choices {...list} items={items} chosen={chosen} label={title} />
    </Dialog>
  );
}

/** The attributes of a field whose arrow keys choose from `Choices`. */
export function choosing(chosen: number): Record<string, string | undefined> {
  return { 'aria-controls': 'choices', 'aria-activedescendant': chosen < 0 ? undefined : `choice-${chosen}` };
}

export function Choices<Item>(props: ListProps<Item> & { chosen: number; label: string }): ComponentChildren {
  const { items, chosen, label, show, onPick } = props;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void list.current?.children[chosen]?.scrollIntoView({ block: 'nearest' }), [chosen]);
  return (
    <div id="choices" role="listbox" aria-label={label} ref={list} tabIndex={-1}>
      {items.map((item, at) => (
        <button
          type="button"
          role="option"
          id={`choice-${at}`}
          key={at}
          tabIndex={-1}
          aria-selected={at === chosen}
          onClick={() => onPick(item)}
        >
          {show(item)}
        </button>
      ))}
    </div>
  );
}
