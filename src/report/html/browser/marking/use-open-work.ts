import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { type MarkedWork, nextToMark } from '../../marking/progress.js';

/**
 * The work that is open. Its key is in the address, so that a reload stays there. If a regrade leaves that work with
 * nothing to mark, none is open: the marker's next keys must not go to another student.
 */
export function useOpenWork(works: readonly MarkedWork[]): [MarkedWork | undefined, (next: MarkedWork) => void] {
  const find = (key: string | undefined): MarkedWork | undefined => works.find(({ work }) => work.key === key);
  const [key, setKey] = useState(
    () => (find(location.hash.slice(1)) ?? nextToMark(works, undefined, 1) ?? works[0])?.work.key,
  );
  useLayoutEffect(() => {
    try {
      if (key) history.replaceState(null, '', `#${key}`);
    } catch {
      // Browsers refuse very frequent changes of the history, as from a key that is held down.
    }
  }, [key]);
  useEffect(() => {
    const follow = (): void => setKey(location.hash.slice(1));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return [find(key), ({ work }) => setKey(work.key)];
}
