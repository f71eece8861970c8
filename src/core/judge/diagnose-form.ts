import type { Aspect, Finding } from '../model/finding.js';
import { detach } from '../text/detach.js';
import { TERMINAL_CODE } from '../text/visible.js';
import { linesOf } from './compare.js';

/**
 * Each function removes one kind of difference. They are applied in this order. When either of two would explain a
 * difference, the later one is reported.
 */
const ERASERS: readonly (readonly [Aspect, (text: string) => string])[] = [
  ['invisible', (text) => text.replace(/\p{Cf}|\0/gu, '').replace(/\p{Zs}/gu, ' ')],
  ['accents', withoutAccents],
  ['case', (text) => text.toLowerCase()],
  ['separators', (text) => oneSpace(text.replace(/[,;:|/()[\]{}'"]/g, ' '))],
  ['line-breaks', (text) => text.replace(/[ \t]?(?:\r?\n)+/g, ' ').replace(/^ | $/g, '')],
  // A space between two words or numbers stays: "1 23" and "12 3" are different answers.
  ['spaces', (text) => oneSpace(text).replace(/(?<=[^\p{L}\p{N}]) | (?=[^\p{L}\p{N}-])/gu, '')],
];

const NUMBER = /(-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)/;

/** Checks whether two different outputs are the same answer in another format. */
export function diagnoseForm(expected: string, actual: string): Finding | undefined {
  const [want, got] = [expected.replace(TERMINAL_CODE, ''), actual.replace(TERMINAL_CODE, '')];
  if (expected.match(TERMINAL_CODE)?.join() === actual.match(TERMINAL_CODE)?.join()) return plainForm(expected, actual);
  if (linesOf(want).join('\n') === linesOf(got).join('\n')) return { kind: 'only-form', aspects: ['terminal-codes'] };
  const rest = plainForm(want, got);
  return rest?.kind === 'only-form' ? { ...rest, aspects: ['terminal-codes', ...rest.aspects] } : undefined;
}

function plainForm(expected: string, actual: string): Finding | undefined {
  const [want, got] = [linesOf(expected).join('\n'), linesOf(actual).join('\n')];
  if (want === got) {
    const spaces = expected.replace(/[\r\n]/g, '') !== actual.replace(/[\r\n]/g, '');
    return { kind: 'only-form', aspects: [spaces ? 'spaces' : 'line-breaks'] };
  }
  if (!got.includes(' ') && want.replaceAll(' ', '') === got) return { kind: 'only-form', aspects: ['spaces'] };
  return numberFormat(want, got) ?? (hasSameDigits(want, got) ? onlyForm(want, got) : undefined);
}

/** No eraser changes a digit, so this quick check rules out most wrong answers. */
function hasSameDigits(a: string, b: string): boolean {
  const nextDigit = (text: string, from: number): number => {
    let at = from;
    while (text.charCodeAt(at) < 0x30 || text.charCodeAt(at) > 0x39) at++;
    return at;
  };
  let [inA, inB] = [nextDigit(a, 0), nextDigit(b, 0)];
  while (inA < a.length && a[inA] === b[inB]) {
    inA = nextDigit(a, inA + 1);
    inB = nextDigit(b, inB + 1);
  }
  return inA >= a.length && inB >= b.length;
}

function onlyForm(expected: string, actual: string): Finding | undefined {
  const equalUnder = (erasers: typeof ERASERS): boolean => {
    const erase = (text: string): string => erasers.reduce((left, [, eraser]) => eraser(left), text);
    return erase(expected) === erase(actual);
  };
  // Normalising takes quadratic time over a long run of combining marks, which no real text has.
  if (/[\p{M}\p{Cf}\0]{30}/u.test(actual) || !equalUnder(ERASERS)) return undefined;
  const needed = ERASERS.reduce((kept, eraser) => {
    const without = kept.filter((other) => other !== eraser);
    return equalUnder(without) ? without : kept;
  }, ERASERS);
  const aspects = needed.map(([aspect]) => aspect);
  return aspects.includes('separators') && isPunctuationTheAnswer(expected, actual)
    ? undefined
    : { kind: 'only-form', aspects };
}

/** True for a drawing such as `|/`, and for lists that nest differently, such as `[[1], [2]]` and `[[1, 2]]`. */
function isPunctuationTheAnswer(expected: string, actual: string): boolean {
  const nestingOf = (text: string): string =>
    text
      .replace(/[\p{L}\p{M}\p{N}]+/gu, 'x')
      .replace(/[^x()[\]{}]/g, '')
      .replace(/[([{]/g, '(')
      .replace(/[)\]}]/g, ')');
  const [want, got] = [nestingOf(expected), nestingOf(actual)];
  return !want.includes('x') || (want.includes('(') && got.includes('(') && want !== got);
}

function numberFormat(expected: string, actual: string): Finding | undefined {
  const [want, got] = [expected.split('\n'), actual.split('\n')];
  let first: Finding | undefined;
  for (const [at, line] of want.length === got.length ? want.entries() : []) {
    if (line === got[at]) continue;
    const finding = numberFormatOfLine(line, got[at] ?? '');
    if (!finding) return undefined;
    first ??= finding;
  }
  return first;
}

function numberFormatOfLine(expected: string, actual: string): Finding | undefined {
  const pointed = /\d,\d/.test(expected) ? actual : actual.replace(/(?<=\d),(?=\d)/g, '.');
  const [want, got] = [expected.split(NUMBER), pointed.split(NUMBER)];
  if (want.length !== got.length) return undefined;
  let finding: Finding | undefined;
  let offset = 0;
  for (const [index, piece] of got.entries()) {
    const [wanted = '', written] = [want[index], actual.slice(offset, offset + piece.length)];
    offset += piece.length;
    if (wanted === written) continue;
    if (index % 2 === 0 || !isSameNumber(wanted, piece)) return undefined;
    finding ??= { kind: 'number-format', expected: detach(wanted.slice(0, 40)), actual: detach(written.slice(0, 40)) };
  }
  return finding;
}

/** True when the numbers are equal, or one is the other with fewer decimals. 3 for 3.4 does not count as rounding. */
function isSameNumber(a: string, b: string): boolean {
  if (Math.abs(Number(a)) > Number.MAX_SAFE_INTEGER) return false;
  const [placesA = 0, placesB = 0] = [a, b].map((text) => /\.(\d+)$/.exec(text)?.[1]?.length ?? 0);
  const places = Math.min(placesA, placesB, 15);
  if (places === 0 || placesA === placesB) return Number(a) === Number(b);
  return Number(a).toFixed(places) === Number(b).toFixed(places);
}

function oneSpace(text: string): string {
  return text.replace(/[ \t]{2,}|\t/g, ' ').replace(/^ | $/gm, '');
}

/** An invalid byte is read as a Latin-1 letter. */
function withoutAccents(text: string): string {
  const asLatin1 = (stray: string): string => String.fromCharCode(stray.charCodeAt(0) - 0xdc00);
  return text
    .replace(/[\udcc0-\udcff]/gu, asLatin1)
    .normalize('NFD')
    .replace(/\p{M}/gu, '');
}
