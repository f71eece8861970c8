import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { hunt } from '../../src/workflows/hunt.js';
import { init } from '../../src/workflows/init.js';
import { verify } from '../../src/workflows/verify.js';
import { ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

const programs = (name: string, ...globs: string[]) => globSync(globs, { cwd: join(ROOT, 'reference', name) });

describe.each([
  // The cells of the board, and the operations.
  { name: 'fit', most: 16, size: ([height, row = '']: string[]) => Number(height) * row.split(' ').length },
  { name: 'terrain', most: 4, size: ([count]: string[]) => Number(count) },
])('$name', ({ name, most, size }) => {
  const huntIn = (path: string) => hunt(name, join(ROOT, 'reference', name, path));

  test.each(programs(name, 'wrong-answer/*'))('%s fails on a small input', async (path) => {
    const { found, input } = await huntIn(path);
    expect(found).toBe(true);
    expect(size(String(input).split('\n'))).toBeLessThanOrEqual(most);
  });

  test.each(programs(name, '*.py', 'accepted/*'))('%s fails on none', async (path) => {
    expect((await huntIn(path)).found).toBe(false);
  });

  test('no mutant that passes the tests behaves differently from the reference', async () => {
    const { ok, suites } = await verify([name], { mutate: true });
    expect(ok).toBe(true);
    expect(suites[0]?.mutation?.mutants).toBeGreaterThanOrEqual(30);
  });
});

test.each(['fit', 'terrain', 'terrain-slope', 'mastermind', 'mastermind-strict'])(
  'a copy of %s verifies',
  async (from) => {
    const folder = folderWith();
    await init(folder, { from });
    expect((await verify([folder])).ok).toBe(true);
  },
);
