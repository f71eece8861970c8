import type { TextComparison } from '../model/comparison.js';
import type { GridCell, GridDifference } from '../model/evidence.js';
import type { Finding } from '../model/finding.js';
import { once } from '../once.js';
import { detach } from '../text/detach.js';
import { isSpaceSensitive, linesOf, piecesMatch } from './compare.js';
import { shorten } from './difference.js';
import { heatMapOf } from './heat-map.js';

export type Grid = readonly (readonly string[])[];

const WINDOW = 9;
const CELL_CHARACTERS = 24;

/**
 * Both texts as grids, or undefined if either is not one. Equal lines are split only once, which saves time on large
 * grids.
 */
export function gridsOf(expected: string, actual: string): readonly [Grid, Grid] | undefined {
  const known = new Map<string, string[]>();
  const words = (line: string): string[] => once(known, line, () => line.trim().split(/[ \t]+/));
  const want = gridOf(expected, words);
  const got = want && gridOf(actual, words);
  return want && got && [want, got];
}

/**
 * The cells of a text whose lines all have the same length. Cells are words, or characters when no line has two words.
 */
function gridOf(text: string, words: (line: string) => string[]): Grid | undefined {
  const lines = linesOf(text);
  const spaced = lines.some((line) => /\S[ \t]+\S/.test(line));
  const rows = lines.map((line) => (spaced ? words(line) : [...line]));
  const width = rows[0]?.length;
  return width && rows.every((row) => row.length === width) ? rows : undefined;
}

/** Undefined when the grids are not of one shape, or when no cell differs. */
export function describeGrid(expected: Grid, actual: Grid, comparison: TextComparison): GridDifference | undefined {
  const [rows, columns] = [expected.length, expected[0]?.length ?? 0];
  if (actual.length !== rows || actual[0]?.length !== columns) return undefined;
  const differs = (row: number, column: number): boolean =>
    !piecesMatch(expected[row]?.[column] ?? '', actual[row]?.[column] ?? '', comparison);
  const wrong = new Uint8Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    if (expected[row] === actual[row]) continue;
    for (let column = 0; column < columns; column++) wrong[row * columns + column] = Number(differs(row, column));
  }
  const at = wrong.indexOf(1);
  if (at === -1) return undefined;
  const first = { row: Math.floor(at / columns), column: at % columns };
  const differing = wrong.reduce((total, cell) => total + cell, 0);
  const top = Math.max(0, Math.min(first.row - 2, rows - WINDOW));
  const left = Math.max(0, Math.min(first.column - 3, columns - WINDOW));
  const shown = (cell = ''): string => detach(cell.slice(0, CELL_CHARACTERS));
  const cells = expected.slice(top, top + WINDOW).map((line, down) =>
    line.slice(left, left + WINDOW).map((cell, across): GridCell => {
      const [row, column] = [top + down, left + across];
      return { expected: shown(cell), ...(differs(row, column) && { actual: shown(actual[row]?.[column]) }) };
    }),
  );
  return { rows, columns, differing, first, window: { top, left, cells }, heat: heatMapOf(expected, actual, wrong) };
}

/** Wrong spacing, which a picture of the cells does not show. The texts are those of two grids of one shape. */
export function diagnoseSpacing(expected: string, actual: string, comparison: TextComparison): Finding | undefined {
  if (comparison.mode !== 'lines' && !isSpaceSensitive(comparison)) return undefined;
  const [want, got] = [linesOf(expected), linesOf(actual)];
  const sizeOf = (line = ''): number => line.replace(/\s/g, '').length;
  const gapsOf = (line = ''): string => line.replace(/\S+/g, 'x');
  // In aligned columns, a wrong cell of another width moves the spaces around it, and that is no second mistake.
  const lines = [...want.keys()].filter(
    (at) => want[at] !== got[at] && sizeOf(want[at]) === sizeOf(got[at]) && gapsOf(want[at]) !== gapsOf(got[at]),
  );
  const [first] = lines;
  // In a drawing, a space is a cell like any other.
  if (first === undefined || want.every((line, at) => line.length === got[at]?.length)) return undefined;
  return {
    kind: 'also-spaces',
    count: lines.length,
    line: first + 1,
    expected: shorten(want[first] ?? ''),
    actual: shorten(got[first] ?? ''),
  };
}

export function isTransposed(expected: Grid, actual: Grid): boolean {
  return (
    expected.length > 1 &&
    actual.length > 1 &&
    actual.length === expected[0]?.length &&
    actual[0]?.length === expected.length &&
    expected.every((line, row) => line.every((cell, column) => actual[column]?.[row] === cell)) &&
    expected.some((line, row) => line.some((cell, column) => actual[row]?.[column] !== cell))
  );
}
