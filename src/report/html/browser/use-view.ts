/**
 * Keeps the view in the browser's history. An open panel always has an entry of its own, directly after the same view
 * without the panel. So Back closes the panel, and closing the panel goes back.
 */
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { addressOf, type View, viewAt } from '../address.js';
import type { ClassData } from '../class-data.js';

/** What made an entry of the history. Several `search` or `panel` steps in a row share one entry. */
type Step = 'search' | 'panel' | 'other';

export interface Navigation {
  go(change: Partial<View>, step?: Step): void;
  closePanel(): void;
}

export function useView(data: ClassData): [View, Navigation] {
  const [view, setView] = useState(() => viewAt(location.hash, data));
  const current = useRef(view);
  const { arrive, ...navigation } = useMemo(() => {
    let goingBack = false;
    const show = (next: View): void => {
      current.current = next;
      setView(next);
    };
    const record = (next: View, step: Step, replace: boolean): void => {
      try {
        history[replace ? 'replaceState' : 'pushState'](step, '', addressOf(next, data));
      } catch {
        // Browsers refuse very frequent changes of the history, as from a key that is held down.
      }
    };
    return {
      go(change: Partial<View>, step: Step = 'other'): void {
        show({ ...current.current, ...change });
        record(current.current, step, step !== 'other' && history.state === step);
      },
      closePanel(): void {
        if (goingBack) return;
        goingBack = history.state === 'panel';
        if (goingBack) history.back();
        else show({ ...current.current, panel: undefined });
      },
      arrive(): void {
        const next = viewAt(location.hash, data);
        goingBack = false;
        show(next);
        // An entry without a state was not made by this page: its address was typed, pasted or followed.
        if (history.state !== null) return;
        if (Object.values(next.filter).some(Boolean)) document.getElementById('students')?.scrollIntoView();
        if (!next.panel) return;
        record({ ...next, panel: undefined }, 'other', true);
        record(next, 'panel', false);
      },
    };
  }, [data]);
  useLayoutEffect(() => {
    arrive();
    addEventListener('popstate', arrive);
    return () => removeEventListener('popstate', arrive);
  }, [arrive]);
  return [view, navigation];
}
