/** Tests and source code are compared as lists of words, so that spaces, punctuation and case make no difference. */

/** A number without its sign, a run of letters, or a run of the symbols with which programs draw. */
const WORD = /\d+(?:\.\d+)?|\p{L}+|[*#@]+/gu;

/** C has no words for these. */
const AS_NUMBERS = new Map([
  ['true', '1'],
  ['false', '0'],
]);

export function wordsIn(text: string): string[] {
  return (text.match(WORD) ?? []).map(normalWord);
}

/** `2.50` and `2.5` are one word, and so are `True` and `1`. */
export function normalWord(word: string): string {
  if (isNumber(word)) return (word.includes('.') ? word.replace(/\.?0{0,30}$/, '') : word).replace(/^0+(?=\d)/, '');
  const lower = word.toLowerCase();
  return AS_NUMBERS.get(lower) ?? lower;
}

export function isNumber(word: string): boolean {
  return /^\d/.test(word);
}

/** Counts in how many of the lists each word is. */
export function countWords(lists: Iterable<Iterable<string>>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const list of lists) for (const word of new Set(list)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}
