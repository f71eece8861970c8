import { DIFF_SIGNS, markSpaces, sayDifference, sayEmptyLine } from '../../core/messages/difference.js';
import { evidenceMessages } from '../../core/messages/evidence.js';
import type { Difference, DiffLine, TextPosition } from '../../core/model/evidence.js';
import { CUT, crop, escapeLine, field, fieldWidth, prose, type Screen, widthOf } from './screen.js';

const DIFF_LINES = 8;

/** Shows the first line that differs, from both outputs, and marks the difference. A long line is centred on it. */
export function renderDifference(screen: Screen, difference: Difference): string[] {
  const m = evidenceMessages[screen.locale];
  const width = fieldWidth(screen);
  const spots = [difference.expected, difference.actual];
  const wholeLinesFit = spots.every((spot) => widthOf(escapeLine(spot.before + spot.after)) < width);
  const room = wholeLinesFit ? width : Math.floor(width / 2);
  const [expected, actual] = spots.map((spot) => layOut(screen, difference, spot, room));
  const note = sayDifference(difference, screen.locale);
  const caret = ' '.repeat(actual?.column ?? 0) + screen.paint.red('^');
  const pointer = widthOf(`${caret} ${note}`) <= width ? [`${caret} ${note}`] : [caret, ...prose(note, width)];
  return [
    ...field(screen, m.labels.expected, [expected?.line ?? '']),
    ...field(screen, m.labels.got, [actual?.line ?? '', ...pointer]),
  ];
}

/** Returns no lines for outputs of one line, because a diff would only repeat them. */
export function renderDiff(screen: Screen, diff: readonly DiffLine[]): string[] {
  if (diff.every((line) => line.line === 1)) return [];
  const { paint } = screen;
  const m = evidenceMessages[screen.locale];
  const shown = diff.slice(0, DIFF_LINES);
  const digits = Math.max(...shown.map((line) => String(line.line).length));
  const styles = { both: paint.dim, expected: paint.green, actual: paint.red };
  const lines = shown.map(({ side, line, text, cut }) => {
    const cropped = crop(escapeLine(text), fieldWidth(screen) - digits - 5, cut);
    return styles[side](`${DIFF_SIGNS[side]} ${String(line).padStart(digits)} | ${cropped}`);
  });
  return field(screen, m.labels.diff, [paint.dim(m.diffKey), ...lines, ...(diff.length > shown.length ? [CUT] : [])]);
}

function layOut(
  screen: Screen,
  difference: Difference,
  spot: TextPosition,
  room: number,
): { line: string; column: number } {
  const empty = sayEmptyLine(spot, screen.locale);
  if (empty) return { line: screen.paint.dim(empty), column: 0 };
  const show = (text: string): string => markSpaces(escapeLine(text), difference);
  const characters = [...spot.before];
  let from = 0;
  while (widthOf(show(characters.slice(from).join(''))) >= room) from++;
  const before = (from > 0 || spot.cutBefore ? CUT : '') + show(characters.slice(from).join(''));
  const column = widthOf(before);
  const after = crop(show(spot.after), fieldWidth(screen) - column, spot.cutAfter);
  return { line: before + screen.paint.bold(after), column };
}
