import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useMessages } from './page.js';

/** Takes files that are dropped anywhere on the page. Otherwise the browser would leave the page to show them. */
export function DropArea({ onDrop }: { onDrop: (files: File[]) => void }): ComponentChildren {
  const [isOver, setOver] = useState(false);
  const latest = useRef(onDrop);
  latest.current = onDrop;
  useEffect(() => {
    const listeners = new AbortController();
    const listen = (name: 'dragover' | 'dragleave' | 'drop', handle: (event: DragEvent) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        // The editor would insert the file's text at the cursor.
        event.stopPropagation();
        handle(event);
      };
      addEventListener(name, listener, { capture: true, signal: listeners.signal });
    };
    listen('dragover', () => setOver(true));
    listen('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    listen('drop', ({ dataTransfer }) => {
      setOver(false);
      latest.current([...(dataTransfer?.files ?? [])]);
    });
    return () => listeners.abort();
  }, []);
  const m = useMessages();
  return isOver && <div class="drop-area">{m.drop}</div>;
}
