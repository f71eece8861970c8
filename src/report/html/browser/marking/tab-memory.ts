/** Values that survive a reload of this tab. A browser may forbid the storage, and the page then works without it. */

export function recall<Value>(name: string, otherwise: Value): Value {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name)) ?? 'null') ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    sessionStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // The page still warns before it is closed with unsaved changes.
  }
}

/** One site may serve several assignments, and several markers may use one tab in turn. */
function keyOf(name: string): string {
  return JSON.stringify([
    location.pathname,
    JSON.parse(document.getElementById('data')?.textContent ?? '{}').marker,
    name,
  ]);
}
