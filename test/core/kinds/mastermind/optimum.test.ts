import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { bestHistogram, bestMeanOf } from '../../../../src/core/kinds/mastermind/optimum.js';
import { COURSE_GAME } from '../../../../src/core/kinds/mastermind/rules.js';
import { ROOT } from '../../../support/aval.js';

test('the best histogram is that of the optimal table, and holds only for its game', () => {
  const games = readFileSync(`${ROOT}reference/mastermind/accepted/optimal/games.txt`, 'utf8').trim().split('\n');
  const histogram: Record<number, number> = {};
  for (const guesses of games.map((game) => game.split(' ').length / 2))
    histogram[guesses] = (histogram[guesses] ?? 0) + 1;
  expect(bestHistogram({ bestMean: bestMeanOf(COURSE_GAME) })).toEqual(histogram);
  expect(bestHistogram({ bestMean: bestMeanOf({ ...COURSE_GAME, rule: 'classic' }) })).toBeUndefined();
});
