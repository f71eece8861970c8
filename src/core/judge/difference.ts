import { diffArrays } from 'diff';
import type { TextComparison } from '../model/comparison.js';
import type { Difference, DiffLine, TextPosition } from '../model/evidence.js';
import { characterStart } from '../text/decode.js';
import { detach } from '../text/detach.js';
import { findMismatch, linesOf, type Mismatch } from './compare.js';

const AROUND = 80;
const CONTEXT_LINES = 2;
const WINDOW_LINES = 60;
const WINDOW_CHARACTERS = 100_000;
const DIFF_LINES = 24;
const LINE_CHARACTERS = 120;
const QUOTED_CHARACTERS = 60;

/** A run of lines that are on one side, or on both. */
interface Run {
  readonly side: DiffLine['side'];
  readonly value: string[];
}

type SameLine = (expected: string, actual: string) => boolean;

/** The text around a mismatch, for display. Its size and its cost are limited, however long the outputs are. */
export function describeDifference(
  expected: string,
  actual: string,
  mismatch: Mismatch,
  comparison: TextComparison,
): Difference {
  const want = spotAt(expected, mismatch.expectedAt);
  const got = spotAt(actual, mismatch.actualAt);
  const same: SameLine = (a, b) => !findMismatch(a, b, comparison);
  const diff = diffFrom(windowAt(expected, want.line), windowAt(actual, got.line), same);
  return { expected: want, actual: got, diff };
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

function diffFrom(expected: Window, actual: Window, same: SameLine): DiffLine[] {
  const next = { expected: expected.firstLine, actual: actual.firstLine };
  const lines: DiffLine[] = [];
  for (const change of runsOf(expected.lines, actual.lines, same)) {
    const { side } = change;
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

/**
 * Among repeated lines, the shortest diff may pair a line with a copy far away, and so blame a line that is right. So
 * lines are paired by their number, unless that marks many more of them, as it does after a missing line.
 */
function runsOf(expected: string[], actual: string[], same: SameLine): Run[] {
  const shortest = diffArrays(expected, actual, { comparator: same }).map(
    ({ added, removed, value }): Run => ({ side: added ? 'actual' : removed ? 'expected' : 'both', value }),
  );
  if (expected.length !== actual.length) return shortest;
  const matches = expected.map((line, at) => same(line, actual[at] ?? ''));
  const paired: Run[] = [];
  for (let start = 0, end = 0; start < matches.length; start = end) {
    while (matches[end] === matches[start]) end++;
    if (!matches[start]) paired.push({ side: 'expected', value: expected.slice(start, end) });
    paired.push({ side: matches[start] ? 'both' : 'actual', value: actual.slice(start, end) });
  }
  const marked = (runs: Run[]): number => runs.flatMap(({ side, value }) => (side === 'both' ? [] : value)).length;
  return marked(paired) <= 2 * marked(shortest) ? paired : shortest;
}

/** The start of a text, for a finding to quote. */
export function shorten(text: string): string {
  const start = [...text.slice(0, 2 * QUOTED_CHARACTERS)].slice(0, QUOTED_CHARACTERS).join('');
  return detach(start.length < text.length ? `${start}…` : start);
}
