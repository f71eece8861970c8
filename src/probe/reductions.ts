/**
 * Edits that make an input smaller. They know nothing about the problem. They rely on two conventions of input formats:
 * a count comes before the items that it counts, and lines of the same shape form a table. Most edits give an illegal
 * input, which the validator then rejects.
 */
import { fromCharCodes, toLatin1 } from '../core/text/bytes.js';

/** An input's lines, each split at its spaces. */
export type Rows = readonly (readonly string[])[];

/** An edit is computed only when it is tried, because a large input has very many possible edits. */
type Edit = () => Rows;

interface Span {
  readonly start: number;
  readonly length: number;
}

interface Cell {
  readonly row: number;
  readonly column: number;
  readonly value: number;
}

/** A span is split into at most about this many parts. Smaller cuts are tried after larger ones have shortened it. */
const MAX_PARTS = 64;
/** Only this many lines or words are edited individually. */
const MAX_ITEMS = 500;
const MAX_COUNTS = 3;
const LOOK_BACK_LINES = 60;

/** The reductions that remove the most come first. */
export const REDUCTIONS: readonly ((rows: Rows) => Edit[])[] = [
  dropLines,
  dropColumns,
  dropLetters,
  lowerTogether,
  lowerNumbers,
  simplifyWords,
];

/** Reads the input as Latin-1, so that `textOf` can restore any bytes. */
export function rowsOf(input: Uint8Array): Rows {
  const lines = fromCharCodes(input).replace(/\n$/, '').split('\n');
  return lines.map((line) => (line === '' ? [] : line.split(' ')));
}

export function textOf(rows: Rows): Uint8Array {
  return toLatin1(rows.map((row) => `${row.join(' ')}\n`).join(''));
}

function dropLines(rows: Rows): Edit[] {
  const spans = [...blocksOf(rows), { start: 0, length: rows.length }].flatMap(partsOf);
  return spans.flatMap(({ start, length }) => {
    const counts = countsBefore(rows, start, ({ row, value }) => value >= length && row + value >= start + length - 2);
    return withCounts(rows, counts, length, (fixed) => fixed.toSpliced(start, length));
  });
}

/** A single line also counts as a table, so this also removes items from a list. */
function dropColumns(rows: Rows): Edit[] {
  return blocksOf(rows).flatMap((block) => {
    const width = rows[block.start]?.length ?? 0;
    const leading = numbersIn(rows, block.start).filter(({ column, value }) => value === width - column - 1);
    return cutEachRow(rows, block, width, leading.slice(0, 1), (row, { start, length }) =>
      row.toSpliced(start, length),
    );
  });
}

/** Removes columns of characters, from words and from grids that have no spaces. */
function dropLetters(rows: Rows): Edit[] {
  return blocksOf(rows).flatMap((block) =>
    (rows[block.start] ?? [])
      .slice(0, MAX_PARTS)
      .flatMap((first, column) =>
        cutEachRow(rows, block, isNumber(first) ? 0 : first.length, [], (row, { start, length }) =>
          row.map((word, at) => (at === column ? word.slice(0, start) + word.slice(start + length) : word)),
        ),
      ),
  );
}

function cutEachRow(
  rows: Rows,
  block: Span,
  width: number,
  ownCounts: readonly Cell[],
  cut: (row: readonly string[], part: Span) => readonly string[],
): Edit[] {
  const isInBlock = (row: number): boolean => row >= block.start && row < block.start + block.length;
  const counts = [...ownCounts, ...countsBefore(rows, block.start, ({ value }) => value === width)];
  const parts = partsOf({ start: 0, length: width }).filter(({ length }) => length < width);
  return parts.flatMap((part) => {
    const narrow = (all: Rows): Rows => all.map((row, at) => (isInBlock(at) ? cut(row, part) : row));
    const keepSquare = (all: Rows): Rows => narrow(all).toSpliced(block.start + part.start, part.length);
    return [narrow, ...(block.length === width ? [keepSquare] : [])].flatMap((edit) =>
      withCounts(rows, counts, part.length, edit),
    );
  });
}

/** Subtracts the same amount from a whole column, which keeps the distances between coordinates. */
function lowerTogether(rows: Rows): Edit[] {
  return blocksOf(rows)
    .filter(({ length }) => length > 1 && length <= MAX_ITEMS)
    .flatMap(({ start, length }) =>
      numbersIn(rows, start)
        .slice(0, MAX_PARTS)
        .flatMap(({ column }) => {
          const cells = rows
            .slice(start, start + length)
            .map((row, at) => ({ row: start + at, column, value: Number(row[column]) }));
          const least = Math.min(...cells.map(({ value }) => value));
          return least > 0 ? stepsDown(least).map((step) => () => lowered(rows, cells, step)) : [];
        }),
    );
}

function lowerNumbers(rows: Rows): Edit[] {
  const cells = rows
    .slice(0, MAX_ITEMS)
    .flatMap((_, row) => numbersIn(rows, row))
    .slice(0, MAX_ITEMS);
  return cells.flatMap((cell) => {
    // Some failures need two numbers to stay equal.
    const equal = cells.filter(({ value }) => value === cell.value);
    const groups = equal.length > 1 && equal[0] === cell ? [equal, [cell]] : [[cell]];
    return groups.flatMap((group) => stepsDown(cell.value).map((step) => () => lowered(rows, group, step)));
  });
}

/** Replaces a word with the shortest word of the input, or the fraction of a decimal number with `.0`. */
function simplifyWords(rows: Rows): Edit[] {
  const words = rows
    .slice(0, MAX_ITEMS)
    .flatMap((line, row) => line.flatMap((word, column) => (word && !isNumber(word) ? [{ row, column, word }] : [])))
    .slice(0, MAX_ITEMS);
  const [simplest = ''] = words.map(({ word }) => word).sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  return words.map(({ row, column, word }) => () => {
    const simpler = /^-?\d+\.\d+$/.test(word) ? word.replace(/\.\d+/, '.0') : simplest;
    return rows.with(row, (rows[row] ?? []).with(column, simpler));
  });
}

/** One version of the edit for each likely count, with that count lowered to match, and one that changes no count. */
function withCounts(rows: Rows, counts: readonly Cell[], by: number, edit: (rows: Rows) => Rows): Edit[] {
  return [...counts.map((count) => () => edit(lowered(rows, [count], by))), () => edit(rows)];
}

/**
 * Numbers that may be the count of the items that begin at line `start`. They are on the first line, or on short lines
 * above `start` that have a different shape.
 */
function countsBefore(rows: Rows, start: number, fits: (cell: Cell) => boolean): Cell[] {
  const above = Array.from({ length: Math.min(start, LOOK_BACK_LINES) }, (_, back) => start - 1 - back);
  const shape = shapeOf(rows[start]);
  return [...new Set([...above, ...(start > 0 ? [0] : [])])]
    .filter((row) => (rows[row]?.length ?? 0) <= 4 && (row === 0 || shapeOf(rows[row]) !== shape))
    .flatMap((row) => numbersIn(rows, row).filter(fits))
    .slice(0, MAX_COUNTS);
}

/** Groups of consecutive lines that have the same shape. */
function blocksOf(rows: Rows): Span[] {
  const shapes = rows.map(shapeOf);
  const starts = shapes.flatMap((shape, at) => (shape === shapes[at - 1] ? [] : [at]));
  return starts.slice(0, MAX_ITEMS).map((start, at) => ({ start, length: (starts[at + 1] ?? rows.length) - start }));
}

/** The whole span, then its halves, its quarters, and so on. */
function partsOf({ start, length }: Span): Span[] {
  const parts: Span[] = [];
  for (let size = length; size > 0 && length / size <= MAX_PARTS; size = size > 1 ? Math.ceil(size / 2) : 0)
    for (let at = 0; at < length; at += size) parts.push({ start: start + at, length: Math.min(size, length - at) });
  return parts;
}

/** Amounts to subtract from a number: all of it, all but 1, then a half, a quarter, and so on. */
function stepsDown(value: number): number[] {
  const steps = [value, value - Math.sign(value)];
  for (let step = Math.trunc(value / 2); step !== 0; step = Math.trunc(step / 2)) steps.push(step);
  return [...new Set(steps)].filter((step) => step !== 0);
}

function lowered(rows: Rows, cells: readonly Cell[], by: number): Rows {
  const edited = [...rows];
  for (const { row, column, value } of cells) edited[row] = (edited[row] ?? []).with(column, String(value - by));
  return edited;
}

function numbersIn(rows: Rows, row: number): Cell[] {
  return (rows[row] ?? []).flatMap((word, column) => (isNumber(word) ? [{ row, column, value: Number(word) }] : []));
}

function shapeOf(row: readonly string[] = []): string {
  return row.map((word) => (isNumber(word) ? 'n' : 'w')).join('');
}

/** A number that has leading zeros, or is too long for exact arithmetic, is treated as a word. */
function isNumber(word: string): boolean {
  return /^(0|-?[1-9]\d{0,14})$/.test(word);
}
