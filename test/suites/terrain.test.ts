import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lines, python } from './programs.js';

const SIDE = 200;

type Cell = { readonly row: number; readonly column: number };
type Operation = Cell & { readonly step: number };

const distance = (a: Cell, b: Cell) => Math.max(Math.abs(a.row - b.row), Math.abs(a.column - b.column));
const indexOf = ({ row, column }: Cell) => row * SIDE + column;

function cellsWithin(centre: Cell, reach: number) {
  const span = (at: number) => [...Array(SIDE).keys()].filter((index) => Math.abs(index - at) <= reach);
  return span(centre.row).flatMap((row) => span(centre.column).map((column) => ({ row, column })));
}

/** Uses no mesh, unlike the reference. A height is the sum of the steps of the operations that reached its cell. */
function directOracle(operations: readonly Operation[]) {
  const done: (Operation & { reach: number })[] = [];
  const heightOf = (cell: Cell) =>
    done.reduce((sum, past) => sum + (distance(past, cell) <= past.reach ? past.step : 0), 0);
  for (const operation of operations) {
    done.push({ ...operation, reach: cellsWithin(operation, 1).some(heightOf) ? 1 : 0 });
  }
  return new Map(operations.flatMap((centre) => cellsWithin(centre, 1)).map((cell) => [indexOf(cell), heightOf(cell)]));
}

/**
 * Uses another method than the reference. The ground rises to a pyramid whose tip is the moved cell, or sinks to an
 * inverted one.
 */
function slopeOracle(operations: readonly Operation[]) {
  const heights = new Map<number, number>();
  const heightOf = (cell: Cell) => heights.get(indexOf(cell)) ?? 0;
  operations.forEach((operation, before) => {
    const tip = heightOf(operation) + operation.step;
    const further = operation.step > 0 ? Math.max : Math.min;
    for (const cell of cellsWithin(operation, before)) {
      heights.set(indexOf(cell), further(heightOf(cell), tip - operation.step * distance(cell, operation)));
    }
  });
  return heights;
}

/** The heights that are not 0, by the index of their cell. */
const relief = (heights: Iterable<[number, number]>) => new Map([...heights].filter(([, height]) => height !== 0));

function reliefOfOutput(output: string) {
  const rows = output.split('\n').map((row) => row.split(' '));
  expect(rows.map((row) => row.length)).toEqual(Array(SIDE).fill(SIDE));
  return relief(rows.flat().map(Number).entries());
}

function reliefOfCorner(corner: string) {
  const rows = corner.split(' / ').map((row) => row.split(' ').map(Number));
  return relief(
    rows.flatMap((cells, row) => cells.map((h, column): [number, number] => [indexOf({ row, column }), h])),
  );
}

function inputOf(operations: readonly Operation[]) {
  const rows = operations.map(({ row, column, step }) => `${row} ${column} ${step > 0 ? '+' : '-'}`);
  return lines([rows.length, ...rows].join(' / '));
}

/** All operations are in one 3x3 block: in a corner, on an edge or in the middle. Most have the same sign. */
const blockStart = fc.constantFrom(0, 100, SIDE - 3);
const operationLists = fc.tuple(blockStart, blockStart, fc.constantFrom(1, -1)).chain(([top, left, step]) =>
  fc.array(
    fc.record({
      row: fc.integer({ min: top, max: top + 2 }),
      column: fc.integer({ min: left, max: left + 2 }),
      step: fc.constantFrom(step, step, step, -step),
    }),
    { maxLength: 20, size: 'max' },
  ),
);

const EXAMPLES = [
  { input: '0', direct: '0', slope: '0' },
  { input: '1 / 1 1 +', direct: '0 0 / 0 1', slope: '0 0 / 0 1' },
  { input: '2 / 0 0 - / 0 0 -', direct: '-2 -1 / -1 -1', slope: '-2 -1 / -1 -1' },
  { input: '2 / 1 1 + / 1 2 +', direct: '0 1 1 1 / 0 2 1 1 / 0 1 1 1', slope: '0 0 0 / 0 1 1' },
  { input: '2 / 1 1 + / 1 1 -', direct: '-1 -1 -1 / -1 0 -1 / -1 -1 -1', slope: '0' },
  {
    input: '3 / 2 2 + / 2 2 + / 2 2 +',
    direct: '0 0 0 0 / 0 2 2 2 / 0 2 3 2 / 0 2 2 2',
    slope: '1 1 1 1 1 / 1 2 2 2 1 / 1 2 3 2 1 / 1 2 2 2 1 / 1 1 1 1 1',
  },
];

describe.for([
  {
    reading: 'direct',
    reference: 'reference/terrain/terrain.py',
    generator: 'suites/terrain/generate.py',
    validator: 'suites/terrain/validate.py',
    oracle: directOracle,
    firstDraw: '3 / 1 199 - / 2 197 - / 0 197 -',
  },
  {
    reading: 'slope',
    reference: 'reference/terrain-slope/slope.py',
    generator: 'suites/terrain/generate-slope.py',
    validator: 'suites/terrain/validate-slope.py',
    oracle: slopeOracle,
    firstDraw: '3 / 3 198 + / 1 199 + / 3 197 +',
  },
] as const)('terrain, $reading', ({ reading, reference, generator, validator, oracle, firstDraw }) => {
  test('the reference agrees with the oracle', async (context) => {
    const { run } = python(context);
    const agrees = fc.asyncProperty(operationLists, async (operations) => {
      expect(reliefOfOutput(await run(reference, inputOf(operations)))).toEqual(relief(oracle(operations)));
    });
    await fc.assert(agrees, { seed: 200, numRuns: 30 });
  });

  test.for(EXAMPLES)('the reference gives the right heights in the corner for $input', async (example, context) => {
    const output = await python(context).run(reference, lines(example.input));
    expect(reliefOfOutput(output)).toEqual(reliefOfCorner(example[reading]));
  });

  test.for([1, 2, 4, 30, 2000])('the generator prints %i legal operations', async (size, context) => {
    const { generate, validate } = python(context);
    const input = await generate(generator, size, size);
    expect(await validate(validator, input)).toBe('legal');
    expect(Number.parseInt(input, 10)).toBe(size);
  });

  test('the generator draws the same input from a seed on every machine', async (context) => {
    expect(await python(context).generate(generator, 1, 3)).toBe(lines(firstDraw));
  });

  test.for([
    ['-1', 'line 1: expected the number of operations'],
    ['100001', 'line 1: expected the number of operations'],
    ['2 / 0 0 +', 'announces 2 operations, but 1'],
    ['0 / 0 0 +', 'announces 0 operations, but 1'],
    ['1 / 200 0 +', 'line 2: expected a row and a column'],
    ['1 / 0 200 +', 'line 2: expected a row and a column'],
    ['1 / 0 -1 +', 'line 2: expected a row and a column'],
    ['1 / 0  0 +', 'line 2: expected a row and a column'],
    ['2 / 199 199 - / 0 0 *', 'line 3: expected a row and a column'],
  ] as const)('the validator refuses %j', async ([input, reason], context) => {
    expect(await python(context).validate(validator, lines(input))).toContain(reason);
  });
});

test('the slope validator refuses the operation that goes past 500,000 changes', async (context) => {
  // The k-th rise of a corner moves k * k cells. Those add up to 487,369 after 113 rises, and 500,365 after 114.
  const input = inputOf(Array(120).fill({ row: 0, column: 0, step: 1 }));
  expect(await python(context).validate('suites/terrain/validate-slope.py', input)).toMatch(/^line 115: .* 500000/);
});
