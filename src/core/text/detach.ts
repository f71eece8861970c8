/** Copies a slice of a string, because the slice itself would keep the whole output in memory. */
export function detach(slice: string): string {
  return [...slice].join('');
}
