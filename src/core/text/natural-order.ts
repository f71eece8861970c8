/** Sorts `arq2` before `arq10`, the same on every machine and in every locale. */
export function compareNaturally(a: string, b: string): number {
  return compareText(padNumbers(a), padNumbers(b)) || compareText(a, b);
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function padNumbers(text: string): string {
  return text.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}
