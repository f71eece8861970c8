/** Hashes a wrong output without its formatting, so that the students who give the same answer can be found. */
import type { TextComparison } from '../model/comparison.js';
import type { Program } from '../model/program.js';
import { readSources } from '../source/search.js';
import { toBytes } from '../text/bytes.js';
import { sha256 } from '../text/sha256.js';
import { TERMINAL_CODE } from '../text/visible.js';
import { linesOf, piecesMatch } from './compare.js';

export const MAX_SECTIONS = 8;
/** A megabyte would take over half a second for each test. */
const MAX_CHARACTERS = 250_000;

/** A number, a word, or a symbol that is not a separator. */
const TOKEN = /-?\d+(?:\.\d+)?|\p{L}+|[^\s\p{Cf},;:=|()[\]{}'"]/gu;
/** The argument of Python's `input`, or a printed text that ends with a colon or a question mark. */
const PROMPT =
  /\binput\(\s*(["'])(.{2,200}?)\1\s*\)|(?:\b(?:print(?:f|ln)?!?|puts|[wW]rite|log)\(|<<)\s*(["'])([^"'%\n]{1,200}[:?] *)(?:\\n)?\3\s*[);]/g;

/**
 * Divides the expected output into sections, by its lines or by the tokens of its only line. Gives a hash of what the
 * program printed in each, or `''` where that is right apart from its formatting. Two bugs often spoil different
 * sections, and can then be told apart. Undefined for a long output.
 */
export function answerDigests(
  expected: string,
  actual: string,
  comparison: TextComparison,
  program: Program,
): string[] | undefined {
  if (Math.max(expected.length, actual.length) > MAX_CHARACTERS) return undefined;
  const hasDecimalComma = /\d\.\d/.test(expected) && !/\d\.\d/.test(actual) && !/\d,\d/.test(expected);
  const printed = withoutPrompts(actual.replace(TERMINAL_CODE, ''), expected, program);
  const answer = hasDecimalComma ? printed.replace(/(?<=\d),(?=\d)/g, '.') : printed;
  const lines = linesOf(expected);
  const [want, got] =
    lines.length === 1 ? [tokensOf(expected), tokensOf(answer)] : [lines, alignLines(lines, linesOf(answer))];
  const size = Math.ceil(want.length / MAX_SECTIONS) || 1;
  const sections = Math.ceil(want.length / size) || 1;
  const wrong = Array.from({ length: sections }, () => '');
  for (let at = 0; at < Math.max(want.length, got.length); at++) {
    const piece = wrongPiece(want[at] ?? '', got[at] ?? '', comparison);
    if (piece !== undefined) wrong[Math.min(Math.floor(at / size), sections - 1)] += `${at} ${piece}\n`;
  }
  return wrong.map((text) => text && sha256(toBytes(text)).slice(0, 8));
}

/** The words and numbers of a text, without case, accents, spaces and separators. */
export function tokensOf(text: string): string[] {
  // Accents are removed first, because normalising a long run of them takes quadratic time.
  const plain = /[^\0-~]/.test(text) ? text.replace(/\p{M}/gu, '').normalize('NFD').replace(/\p{M}/gu, '') : text;
  return plain.toLowerCase().match(TOKEN) ?? [];
}

function withoutPrompts(actual: string, expected: string, program: Program): string {
  const prompts = readSources(program)
    .flatMap(({ provided, text }) => (provided ? [] : [...text.matchAll(PROMPT)]))
    .map(([, , asked, , printed]) => (asked ?? printed ?? '').replaceAll('\\n', '\n'))
    .filter((text) => /\p{L}/u.test(text) && actual.includes(text))
    .slice(0, 20);
  if (prompts.length === 0) return actual;
  const wanted = expected.toLowerCase();
  return prompts
    .filter((text) => !wanted.includes(text.toLowerCase().trim()))
    .reduce((rest, text) => rest.replaceAll(text, ''), actual);
}

/** Undoes blank lines and line breaks that the expected output does not have. */
function alignLines(want: readonly string[], got: readonly string[]): readonly string[] {
  if (want.length === got.length) return got;
  const tokens = tokensOf(got.join('\n'));
  const lengths = want.map((line) => tokensOf(line).length);
  if (lengths.reduce((sum, length) => sum + length, 0) !== tokens.length) {
    const filled = got.filter((line) => line !== '').values();
    return [...want.map((line) => line && (filled.next().value ?? '')), ...filled];
  }
  let end = 0;
  return lengths.map((length) => {
    end += length;
    return tokens.slice(end - length, end).join(' ');
  });
}

/** Undefined when the line or token is right, apart from its formatting. */
function wrongPiece(expected: string, actual: string, comparison: TextComparison): string | undefined {
  if (expected === actual) return undefined;
  const want = tokensOf(expected);
  const got = tokensOf(actual).map((token, at) => {
    const wanted = want[at] ?? '';
    return piecesMatch(wanted, token, comparison) ? wanted : writtenLike(wanted, token);
  });
  const line = got.join(' ');
  return line === want.join(' ') ? undefined : line;
}

/** Gives a number as many decimals as the expected one has. 3.4 is not rounded to a whole number. */
function writtenLike(wanted: string, token: string): string {
  const point = wanted.indexOf('.');
  if (point < 1) return token.length > 2 ? token.replace(/\.0+$/, '') : token;
  const value = Number(token);
  return Math.abs(value) < 1e15 ? value.toFixed(Math.min(wanted.length - point - 1, 6)) : token;
}
