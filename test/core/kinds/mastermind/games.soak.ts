import { expect, test } from 'vitest';
import { RUNNERS, useRunner } from '../../../support/runners.js';
import { surprises } from './play-cases.js';

// Far more jobs than processors: the games are each other's load.
test.for(RUNNERS)('%s: every violation gets its verdict in 200 games under load', async (runner, context) => {
  expect(await surprises({ ...(await useRunner(context, runner)), jobs: 8 }, 200)).toEqual([]);
});

test('under load, a missing flush is always found, and a slow program is never called stalled', async (context) => {
  const cases = [
    ['stalled.py', 'suite', 'stalled'],
    ['stalled.c', 'suite', 'stalled'],
    ['wins-slowly.py', 'suite', 'accepted'],
  ];
  expect(await surprises({ ...(await useRunner(context, 'sandbox')), jobs: 8 }, 200, cases)).toEqual([]);
});
