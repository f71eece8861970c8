import fc from 'fast-check';
import { expect, test } from 'vitest';
import { COURSE_GAME } from '../../../src/core/kinds/mastermind/rules.js';
import { scoreTests } from '../../../src/core/score/test-results.js';

const SUITE = { points: 10, groups: [] };
const GAME = { ...SUITE, game: COURSE_GAME, efficiency: { share: 0.4, full: 4.6, zero: 8 } };

function judged(verdict: string, test = {}, outcome = {}) {
  return {
    test: { id: 'x', hidden: false, weight: 1, task: { kind: 'plain' }, ...test },
    outcome: { verdict, credit: verdict === 'accepted' ? 1 : 0, usage: {}, ...outcome },
  };
}

const game = (guesses: number, verdict = 'accepted', secret = '1234') =>
  judged(verdict, { task: { kind: 'game', secret } }, { game: { secret, guesses } });
const [pass, fail] = [judged('accepted'), judged('wrong-answer')];

test('is rounded once, and is full exactly when everything passed', () => {
  expect(scoreTests(SUITE, [pass, pass, pass]).rawScore).toBe(10);
  expect(scoreTests(SUITE, [pass, pass, fail]).rawScore).toBe(6.67);
  expect(scoreTests({ ...SUITE, points: 1 }, [...Array(249).fill(pass), fail]).rawScore).toBe(0.99);
  expect(scoreTests(SUITE, [fail]).rawScore).toBe(0);
});

test('follows weights and partial credit', () => {
  expect(scoreTests(SUITE, [judged('accepted', { weight: 3 }), judged('partial', {}, { credit: 0.5 })]).rawScore).toBe(
    8.75,
  );
});

test('an all-or-nothing group is lost with one of its tests', () => {
  const groups = [{ name: 'big', scoring: 'all-or-nothing', folder: 'fresh' }];
  const score = scoreTests({ ...SUITE, groups }, [
    pass,
    pass,
    judged('accepted', { group: 'big' }),
    judged('time-limit', { group: 'big' }),
  ]);
  expect(score.rawScore).toBe(5);
  expect(score.tests[2]).toMatchObject({ verdict: 'accepted', credit: 0 });
});

test('a judge error is no score, not a zero', () => {
  expect(scoreTests(SUITE, [pass, judged('judge-error')]).rawScore).toBeNull();
});

test('efficiency is linear between its two means, over fixed secrets only', () => {
  expect(scoreTests(GAME, [game(4), game(5), game(9, 'accepted', 'adversary')]).rawScore).toBe(10);
  expect(scoreTests(GAME, [game(6), game(7)]).rawScore).toBe(7.76);
  expect(scoreTests(GAME, [game(8)]).rawScore).toBe(6);
  expect(scoreTests(GAME, [game(4), game(1, 'protocol-violation')])).toMatchObject({
    rawScore: 3,
    efficiency: { meanGuesses: 17 },
    games: { wins: 1, mean: 4 },
  });
});

test('losing a game never raises a score', () => {
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 }),
    fc.nat(30),
    (guesses, lostAfter) => {
      const games = guesses.map((n) => game(n));
      return (
        scoreTests(GAME, [game(lostAfter, 'protocol-violation'), ...games.slice(1)]).rawScore <
        scoreTests(GAME, games).rawScore
      );
    },
  );
  fc.assert(property, { seed: 2 });
});
