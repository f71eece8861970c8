import { expect, test } from 'vitest';
import { verify } from '../../../src/workflows/verify.js';
import { fixture, hasIsolation, judge } from '../../support/judge.js';
import { needs, needsPrograms } from '../../support/needs.js';

test.for([
  ['ghc', 'haskell'],
  ['swipl', 'player.pl'],
  ['rustc', 'player.rs'],
] as const)('%s: a program wins at Mastermind in the sandbox', async ([tool, program], context) => {
  needsPrograms(context, tool);
  needs(context, await hasIsolation('sandbox'), 'a sandbox');
  const suite = fixture('languages/mastermind');
  const { outcomes } = await judge(suite, `${suite}/${program}`, { isolation: 'sandbox' });
  expect(outcomes).toMatchObject([{ verdict: 'accepted', game: { guesses: 3 } }]);
});

test('a Prolog program runs once however it starts, and no failure passes for success', async (context) => {
  needsPrograms(context, 'swipl');
  const checks = (await verify([fixture('languages/prolog')])).suites.flatMap((suite) => suite.checks);
  expect(checks.filter(({ kind, status }) => kind === 'solution' && status === 'passed')).toHaveLength(18);
});
