import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { lines, python, ROOT } from './programs.js';

const REFERENCE = 'reference/fit/fit.py';
const GENERATOR = 'suites/fit/generate.py';
const VALIDATOR = 'suites/fit/validate.py';

type Grid = readonly (readonly string[])[];

function parseInput(input: string) {
  const rows = input.trim().split('\n');
  const cells = rows.map((row) => row.split(' '));
  const height = Number(rows[0]);
  return { board: cells.slice(1, height + 1), piece: cells.slice(height + 2) };
}

const widthOf = (grid: Grid) => grid[0]?.length ?? 0;

const filledCells = (grid: Grid) =>
  grid.flatMap((row, y) => row.flatMap((cell, x) => (cell === 'X' ? [{ x, y }] : [])));

/**
 * Uses another method than the reference: it rotates points, and removes each position where two filled cells overlap.
 */
function oracle(input: string) {
  const { board, piece } = parseInput(input);
  let shape = { cells: filledCells(piece), width: widthOf(piece), height: piece.length };
  const counts = [0, 90, 180, 270].map(() => {
    const { cells, width, height } = shape;
    shape = { cells: cells.map(({ x, y }) => ({ x: height - 1 - y, y: x })), width: height, height: width };
    const across = Math.max(widthOf(board) - width + 1, 0);
    const down = Math.max(board.length - height + 1, 0);
    const forbidden = filledCells(board)
      .flatMap((taken) => cells.map(({ x, y }) => ({ x: taken.x - x, y: taken.y - y })))
      .filter(({ x, y }) => x >= 0 && x < across && y >= 0 && y < down);
    return across * down - new Set(forbidden.map(({ x, y }) => y * across + x)).size;
  });
  return counts.join(',');
}

function writtenTests() {
  const folder = join(ROOT, 'suites/fit');
  const read = (path: string) => readFileSync(join(folder, path), 'utf8');
  const entries: { name?: string; input?: string; output?: string }[] = parse(read('suite.yaml')).tests;
  return [
    ...entries.flatMap(({ name, input, output }) => (input ? [{ name, input, output }] : [])),
    ...globSync('*/*.in', { cwd: folder }).map((name) => ({
      name,
      input: read(name),
      output: read(name.replace(/in$/, 'out')).trim(),
    })),
  ];
}

function grids(height: number, width: number, emptyWeight: number) {
  const cell = fc.oneof(
    { arbitrary: fc.constant('.'), weight: emptyWeight },
    { arbitrary: fc.constant('X'), weight: 1 },
  );
  return fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: height, maxLength: height });
}

const side = fc.integer({ min: 1, max: 4 });
const inputs = fc
  .tuple(side, side, fc.nat(4), fc.nat(4))
  .chain(([height, width, down, across]) => fc.tuple(grids(height + down, width + across, 5), grids(height, width, 1)))
  .filter(([, piece]) => filledCells(piece).length > 0)
  .map((both) => both.map((grid) => `${grid.length}\n${grid.map((row) => `${row.join(' ')}\n`).join('')}`).join(''));

describe('the fit reference', () => {
  test('agrees with the oracle', async (context) => {
    const { run } = python(context);
    const agrees = fc.asyncProperty(inputs, async (input) => {
      expect(await run(REFERENCE, input)).toBe(oracle(input));
    });
    await fc.assert(agrees, { seed: 11, numRuns: 60 });
  });

  test('and the oracle give every written output', async (context) => {
    for (const { name, input, output } of writtenTests()) {
      expect([await python(context).run(REFERENCE, input), oracle(input)], name).toEqual([output, output]);
    }
  });

  test('is tested against the answers in the assignment', () => {
    const examples = writtenTests().filter(({ name }) => name?.startsWith('example-'));
    expect(examples.map(({ output }) => output)).toEqual(['1,2,1,1', '0,0,1,1', '6,4,6,9']);
  });
});

describe('the fit generator', () => {
  test('prints legal inputs, with no side longer than the size', async (context) => {
    const { generate, validate } = python(context);
    const isLegal = fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 20 }), async (seed, size) => {
      const input = await generate(GENERATOR, seed, size);
      const { board } = parseInput(input);
      expect(await validate(VALIDATOR, input)).toBe('legal');
      expect(Math.max(board.length, widthOf(board))).toBeLessThanOrEqual(size);
    });
    await fc.assert(isLegal, { seed: 11, numRuns: 15 });
  });

  test('draws the same input from a seed on every machine', async (context) => {
    expect(await python(context).generate(GENERATOR, 1, 4)).toBe(lines('2 / . X . . / . . . X / 2 / X X / . X'));
  });
});

describe('the fit validator', () => {
  test('accepts every written test, with or without its last line break', async (context) => {
    for (const input of [...writtenTests().map((written) => written.input), '1\n.\n1\nX']) {
      expect(await python(context).validate(VALIDATOR, input), input).toBe('legal');
    }
  });

  test.for([
    ['0 / 1 / X', 'line 1: expected the height of the board'],
    ['16 / . / 1 / X', 'line 1: expected the height of the board'],
    ['1\r / .\r / 1\r / X\r', 'line 1: expected the height of the board'],
    ['1 / .', 'line 3: expected the height of the piece'],
    ['1 / . / 1 / x', 'line 4: expected a row of the piece'],
    ['1 / .. / 1 / X', 'line 2: expected a row of the board'],
    ['2 / . / . / 2 / X', 'line 6: expected a row of the piece'],
    ['2 / . . / . / 1 / X', 'line 3: the rows of the board differ in width'],
    [`1 / ${'. '.repeat(15)}. / 1 / X`, 'wider than 15'],
    ['1 / . . / 2 / X / X', 'taller or wider than the board'],
    ['2 / . / . / 1 / X X', 'taller or wider than the board'],
    ['1 / . / 1 / .', 'no filled cell'],
    ['1 / . / 1 / X / X', 'line 5: nothing may follow'],
  ] as const)('refuses %j', async ([input, reason], context) => {
    expect(await python(context).validate(VALIDATOR, lines(input))).toContain(reason);
  });
});
