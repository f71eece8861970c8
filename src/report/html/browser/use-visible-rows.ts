import type { RefObject } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** Must match the row height in grid.css. */
export const ROW_PX = 28;
/** The range moves by this many rows at a time, so most scroll events need no new render. */
const STEP_ROWS = 8;

/** The range of rows to render in a scrolling element: the visible ones and a few more. For printing, all rows. */
export function useVisibleRows(box: RefObject<HTMLElement | null>, rows: number): { from: number; to: number } {
  const [view, setView] = useState({ from: 0, to: 0 });
  useEffect(() => {
    const element = box.current;
    let printing = false;
    const measure = (): void => {
      const from = printing
        ? 0
        : Math.max(0, Math.floor((element?.scrollTop ?? 0) / ROW_PX / STEP_ROWS) - 1) * STEP_ROWS;
      const to = printing ? Infinity : from + Math.ceil(innerHeight / ROW_PX) + 2 * STEP_ROWS;
      setView((old) => (old.from === from && old.to === to ? old : { from, to }));
    };
    const onPrint = ({ type }: Event): void => {
      printing = type === 'beforeprint';
      measure();
    };
    const listening = new AbortController();
    element?.addEventListener('scroll', measure, { signal: listening.signal });
    addEventListener('resize', measure, { signal: listening.signal });
    for (const type of ['beforeprint', 'afterprint']) addEventListener(type, onPrint, { signal: listening.signal });
    measure();
    return () => listening.abort();
  }, [box]);
  return { from: Math.min(view.from, rows), to: Math.min(view.to, rows) };
}
