import type { HeatMap } from '../model/evidence.js';

type Cells = readonly (readonly string[])[];

/** The most blocks along a side. */
const BLOCKS = 40;
/** The shades on each side of the background. */
const SHADES = 4;

interface Scale {
  /** From -SHADES to SHADES. Only the background is 0. */
  readonly shadeOf: (cell: string) => number;
  readonly range?: HeatMap['range'];
}

/** Shrinks two grids of one shape. `wrong` has a 1 for each cell that differs, row after row. */
export function heatMapOf(expected: Cells, actual: Cells, wrong: Uint8Array): HeatMap {
  const [rows, columns] = [expected.length, expected[0]?.length ?? 0];
  const block = { rows: Math.ceil(rows / BLOCKS), columns: Math.ceil(columns / BLOCKS) };
  const { shadeOf, range } = scaleOf(expected);
  const across = Math.ceil(columns / block.columns);
  const blocks = across * Math.ceil(rows / block.rows);
  const [want, got, differs] = [new Int8Array(blocks), new Int8Array(blocks), new Int8Array(blocks)];
  // An average would hide a single wrong cell, which is often the whole mistake.
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const at = Math.floor(row / block.rows) * across + Math.floor(column / block.columns);
      if (differs[at]) continue;
      const shade = shadeOf(expected[row]?.[column] ?? '');
      differs[at] = wrong[row * columns + column] ?? 0;
      if (!differs[at] && Math.abs(shade) <= Math.abs(want[at] ?? 0)) continue;
      want[at] = shade;
      got[at] = shadeOf(actual[row]?.[column] ?? '');
    }
  }
  const picture = (values: Int8Array, zero: number): string[] =>
    Array.from({ length: blocks / across }, (_, down) =>
      values
        .subarray(down * across, (down + 1) * across)
        .map((value) => value + zero)
        .join(''),
    );
  return {
    block,
    expected: picture(want, SHADES),
    actual: picture(got, SHADES),
    wrong: picture(differs, 0),
    ...(range && { range }),
  };
}

/**
 * The expected grid sets the scale of both, so that one extreme wrong number does not make all the others look equal.
 */
function scaleOf(expected: Cells): Scale {
  let [least, greatest] = [Infinity, -Infinity];
  for (const line of new Set(expected)) {
    for (const cell of line) {
      const value = cell === ' ' ? Number.NaN : Number(cell);
      if (!Number.isFinite(value)) return scaleOfSymbols(expected);
      least = Math.min(least, value);
      greatest = Math.max(greatest, value);
    }
  }
  const background = Math.max(least, Math.min(0, greatest));
  const reach = Math.max(greatest - background, background - least) || 1;
  const shadeOf = (cell: string): number => {
    const offset = (Number(cell) - background) / reach;
    return Number.isNaN(offset) ? SHADES : Math.sign(offset) * Math.min(SHADES, Math.ceil(Math.abs(offset) * SHADES));
  };
  return { shadeOf, range: { least, greatest } };
}

/** The most common symbol is the background. The next ones get the shades that are easiest to tell apart. */
function scaleOfSymbols(expected: Cells): Scale {
  const counts = new Map<string, number>();
  for (const line of expected) for (const cell of line) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const order = [0, 4, -4, 2, -2, 3, -3, 1];
  const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, order.length);
  const shades = new Map(commonest.map(([symbol], rank) => [symbol, order[rank]]));
  return { shadeOf: (cell) => shades.get(cell) ?? -1 };
}
