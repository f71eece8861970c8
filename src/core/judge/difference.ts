import { diffArrays } from 'diff';
import type { Difference, DiffLine, TextPosition } from '../model/evidence.js';
import { characterStart } from '../text/decode.js';
import { linesOf, type Mismatch } from './compare.js';

const AROUND = 80;
const CONTEXT_LINES = 2;
const WINDOW_LINES = 60;
const WINDOW_CHARACTERS = 100_000;
const DIFF_LINES = 24;
const LINE_CHARACTERS = 120;

/** The text around a mismatch, for display. Its size and its cost are limited, however long the outputs are. */
export function describeDifference(expected: string, actual: string, mismatch: Mismatch): Difference {
  const want = spotAt(expected, mismatch.expectedAt);
  const got = spotAt(actual, mismatch.actualAt);
  return { expected: want, actual: got, diff: diffFrom(windowAt(expected, want.line), windowAt(actual, got.line)) };
}

function spotAt(text: string, at: number): TextPosition {
  let line = 1;
  let start = 0;
  for (let end = text.indexOf('\n'); end !== -1 && end < at; end = text.indexOf('\n', start)) {
    line++;
    start = end + 1;
  }
  const found = text.indexOf('\n', at);
  const end = found === -1 ? text.length : found;
  const from = characterStart(text, Math.max(start, at - AROUND));
  const to = characterStart(text, Math.min(end, at + AROUND));
  let column = 1;
  for (const _ of text.slice(start, at)) column++;
  return {
    line,
    column,
    before: detach(text.slice(from, at)),
    after: detach(text.slice(at, to)),
    cutBefore: from > start,
    cutAfter: to < end,
    atEnd: at >= text.length,
  };
}

interface Window {
  readonly firstLine: number;
  readonly lines: string[];
  /** The text goes on after these lines. */
  readonly more: boolean;
}

function windowAt(text: string, line: number): Window {
  const firstLine = Math.max(1, line - CONTEXT_LINES);
  let start = 0;
  for (let passed = 1; passed < firstLine; passed++) start = text.indexOf('\n', start) + 1;
  const lines = linesOf(text.slice(start, start + WINDOW_CHARACTERS));
  const more = lines.length > WINDOW_LINES || start + WINDOW_CHARACTERS < text.length;
  return { firstLine, lines: lines.slice(0, WINDOW_LINES), more };
}

function diffFrom(expected: Window, actual: Window): DiffLine[] {
  const next = { expected: expected.firstLine, actual: actual.firstLine };
  const lines: DiffLine[] = [];
  for (const change of diffArrays(expected.lines, actual.lines)) {
    const side = change.added ? 'actual' : change.removed ? 'expected' : 'both';
    // Only the start of each run is kept, so that a long run of missing lines does not hide what came instead.
    for (const [offset, text] of change.value.slice(0, side === 'both' ? CONTEXT_LINES : 4).entries()) {
      const line = (side === 'expected' ? next.expected : next.actual) + offset;
      const shown = detach(text.slice(0, characterStart(text, LINE_CHARACTERS)));
      lines.push({ side, line, text: shown, cut: shown.length < text.length });
    }
    if (side !== 'actual') next.expected += change.value.length;
    if (side !== 'expected') next.actual += change.value.length;
    // Past the end of a window, a line would look missing only because it was not read.
    const readOut = (window: Window, line: number): boolean =>
      window.more && line >= window.firstLine + window.lines.length;
    if (side === 'both' && (readOut(expected, next.expected) || readOut(actual, next.actual))) break;
  }
  return lines.slice(0, DIFF_LINES);
}

/** Copies a slice of a string, because the slice itself would keep the whole output in memory. */
export function detach(slice: string): string {
  return [...slice].join('');
}
