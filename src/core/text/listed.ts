/** The first few of some names, and how many more there are. */
export function listed(items: readonly string[], most = 5, separator = ', '): string {
  const more = items.length > most ? `${separator === ', ' ? ' ' : separator}and ${items.length - most} more` : '';
  return items.slice(0, most).join(separator) + more;
}
