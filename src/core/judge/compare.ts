import type { TextComparison } from '../model/comparison.js';
import { characterStart } from '../text/decode.js';
import { isInteger, isWithinTolerance } from './tolerance.js';

/** Offsets in the two texts. */
export interface Mismatch {
  readonly expectedAt: number;
  readonly actualAt: number;
}

interface Span {
  readonly start: number;
  readonly text: string;
}

type Fold = (text: string) => string;

const NO_TOLERANCE = { absolute: 0, relative: 0 };

const asItIs: Fold = (text) => text;
const lower: Fold = (text) => text.toLowerCase();
const lowerAscii: Fold = (text) => text.replace(/[A-Z]+/g, lower);

/** Finds where an output first differs from the expected one. Both texts come from `decode`, so bytes are compared. */
export function findMismatch(expected: string, actual: string, comparison: TextComparison): Mismatch | undefined {
  if (expected === actual) return undefined;
  if (comparison.mode === 'exact') return firstDeparture(expected, 0, actual, 0, foldOf(comparison));
  const pattern = isSpaceSensitive(comparison) ? /[^ \t-\r]+|[ \t-\r]+/g : /[^ \t-\r]+/g;
  const split = (text: string): Generator<Span, undefined> =>
    comparison.mode === 'lines' ? lines(text) : tokens(text, pattern);
  const actuals = split(actual);
  for (const want of split(expected)) {
    const got = actuals.next().value;
    if (!got && want.text) return { expectedAt: want.start, actualAt: actual.length };
    if (!got || piecesMatch(want.text, got.text, comparison)) continue;
    return firstDeparture(expected, want.start, actual, got.start, foldOf(comparison));
  }
  for (const extra of actuals) if (extra.text) return { expectedAt: expected.length, actualAt: extra.start };
  return undefined;
}

/** Whether two lines, or two tokens, count as the same. */
export function piecesMatch(expected: string, actual: string, comparison: TextComparison): boolean {
  if (expected === actual) return true;
  if (comparison.mode === 'exact') return false;
  const fold = foldOf(comparison);
  if (fold(expected) === fold(actual)) return true;
  if (comparison.mode === 'lines' || !comparison.tolerance) return false;
  if (comparison.exactIntegers && isInteger(expected)) return isWithinTolerance(expected, actual, NO_TOLERANCE);
  return isWithinTolerance(expected, actual, comparison.tolerance, comparison.mode === 'kattis');
}

/** Whether line ends and trailing whitespace matter. If they do not, the texts may be passed through `tidy`. */
export function isSpaceSensitive(comparison: TextComparison): boolean {
  return comparison.mode === 'exact' || (comparison.mode === 'kattis' && comparison.exactSpaces);
}

/** Removes carriage returns and trailing whitespace, so that a difference is never shown there. */
export function tidy(text: string): string {
  const content = trimEnd(text).replaceAll('\r\n', '\n');
  return content && `${content}\n`;
}

/** The lines of a text, as the `lines` mode sees them. */
export function linesOf(text: string): string[] {
  return Array.from(lines(text), (line) => line.text);
}

function* lines(whole: string): Generator<Span, undefined> {
  const text = trimEnd(whole);
  for (let start = 0; start < text.length; ) {
    const found = text.indexOf('\n', start);
    const end = found === -1 ? text.length : found;
    yield { start, text: trimEnd(text.slice(start, end)) };
    start = end + 1;
  }
}

function* tokens(text: string, pattern: RegExp): Generator<Span, undefined> {
  for (const match of text.matchAll(pattern)) yield { start: match.index, text: match[0] };
}

/** The function that removes differences of case, if the comparison ignores them. */
function foldOf(comparison: TextComparison): Fold {
  if (comparison.mode === 'exact' || !comparison.ignoreCase) return asItIs;
  return comparison.mode === 'kattis' ? lowerAscii : lower;
}

/** `String.trimEnd` would also remove a no-break space, and a regular expression is slow on many spaces. */
function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && ' \t\r\n'.includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

function firstDeparture(expected: string, expectedAt: number, actual: string, actualAt: number, fold: Fold): Mismatch {
  let same = 0;
  for (; expectedAt + same < expected.length; same++) {
    const [a, b] = [expected.charAt(expectedAt + same), actual.charAt(actualAt + same)];
    if (a !== b && fold(a) !== fold(b)) break;
  }
  same = characterStart(expected, expectedAt + same) - expectedAt;
  return { expectedAt: expectedAt + same, actualAt: actualAt + same };
}
