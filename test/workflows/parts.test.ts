import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade } from '../../src/workflows/grade.js';
import { ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { published, suiteWith, UNSIGNED } from '../support/week.js';

async function gradeOne(suite: string, source: string | Buffer) {
  const folder = folderWith({ 'lab/suite.yaml': suite, 'class/s1.py': source });
  const out = join(folder, 'out');
  await grade(join(folder, 'lab'), [join(folder, 'class')], { out, isolation: 'auto' });
  return published(out).submissions[0];
}

test('a plain suite has one part, whose points are the raw score', async () => {
  expect(await gradeOne(suiteWith('-6, weight: 4'), UNSIGNED)).toMatchObject({
    parts: [{ id: 'tests', kind: 'tests', points: 42.86, maxPoints: 100 }],
    rawScore: 42.86,
    maxScore: 100,
  });
});

test('the tests and the efficiency of a Mastermind suite add up to the raw score', async () => {
  const suite = `game: { name: mastermind, efficiency: { share: 0.4, full: 1, zero: 8 } }
tests: [{ secret: '1334' }, { secret: '6562' }, { secret: '2451' }]`;
  const player = readFileSync(join(ROOT, 'reference/mastermind/accepted/lowest-fit.py'));
  const { parts, rawScore, maxScore } = await gradeOne(suite, player);
  expect(parts.map(({ kind }) => kind)).toEqual(['tests', 'efficiency']);
  expect(parts[0].points).toBe(parts[0].maxPoints);
  expect(parts[1].points).toBeGreaterThan(0);
  expect(parts[1].points).toBeLessThan(parts[1].maxPoints);
  expect(parts[0].points + parts[1].points).toBeCloseTo(rawScore, 9);
  expect(parts[0].maxPoints + parts[1].maxPoints).toBe(maxScore);
});
