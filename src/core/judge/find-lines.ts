/** The comparisons `unordered` and `contains`, which look for each expected line wherever it is in the output. */
import type { Finding } from '../model/finding.js';
import { linesOf } from './compare.js';
import { shorten } from './difference.js';

export type SearchFailure = Extract<Finding, { kind: 'other-lines' | 'text-not-found' | 'pattern-not-matched' }>;

/** Undefined when the two texts have the same lines, each as many times. */
export function compareUnordered(expected: string, actual: string, ignoreCase: boolean): SearchFailure | undefined {
  const [wanted, printed] = [linesOf(expected), linesOf(actual)];
  const [missing, extra] = [without(wanted, printed, ignoreCase), without(printed, wanted, ignoreCase)];
  if (missing.length + extra.length === 0) return undefined;
  const describe = ([first, ...rest]: string[]) =>
    first === undefined ? undefined : { count: rest.length + 1, first: shorten(first) };
  return { kind: 'other-lines', missing: describe(missing), extra: describe(extra) };
}

/** Each line of `others` takes away one equal line. */
function without(lines: readonly string[], others: readonly string[], ignoreCase: boolean): string[] {
  const counts = new Map<string, number>();
  const add = (line: string, change: number): number => {
    const key = fold(line, ignoreCase);
    const count = (counts.get(key) ?? 0) + change;
    counts.set(key, count);
    return count;
  };
  for (const line of others) add(line, 1);
  return lines.filter((line) => add(line, -1) < 0);
}

/** Undefined when the text of each expected line is in the output, after that of the line before. */
export function compareContains(expected: string, actual: string, ignoreCase: boolean): SearchFailure | undefined {
  const output = fold(actual, ignoreCase);
  let from = 0;
  let previous = '';
  for (const line of linesOf(expected).filter(Boolean)) {
    const text = fold(line, ignoreCase);
    const at = findWhole(output, text, from);
    if (at === -1) {
      const isEarlier = findWhole(output, text, 0) !== -1;
      return { kind: 'text-not-found', text: shorten(line), ...(isEarlier && { after: shorten(previous) }) };
    }
    from = at + text.length;
    previous = line;
  }
  return undefined;
}

/** A match must not cut a word or a number: "valid" is not in "invalid", and "5" is not in "15", "-5" or "5.5". */
function findWhole(output: string, text: string, from: number): number {
  // Scripts that have no capitals, such as Chinese, may have no spaces between words.
  const before = /^\d/.test(text) ? /(\d|-|\d\.)$/ : /^\p{LC}/u.test(text) ? /[\p{LC}\p{M}]$/u : undefined;
  const after = /\d$/.test(text) ? /^\.?\d/ : /\p{LC}$/u.test(text) ? /^[\p{LC}\p{M}]/u : undefined;
  for (let at = output.indexOf(text, from); at !== -1; at = output.indexOf(text, at + 1)) {
    const end = at + text.length;
    if (!before?.test(output.slice(Math.max(0, at - 2), at)) && !after?.test(output.slice(end, end + 2))) return at;
  }
  return -1;
}

function fold(text: string, ignoreCase: boolean): string {
  return ignoreCase ? text.toLowerCase() : text;
}
