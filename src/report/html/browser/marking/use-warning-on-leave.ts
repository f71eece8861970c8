import { useLayoutEffect } from 'preact/hooks';

/** While `wanted`, the browser asks before it closes or reloads the page. */
export function useWarningOnLeave(wanted: boolean): void {
  useLayoutEffect(() => {
    const warn = (event: Event): void => event.preventDefault();
    if (wanted) addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [wanted]);
}
