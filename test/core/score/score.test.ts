import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { gradeProgram } from '../../../src/core/grade-submission.js';
import { COURSE_GAME } from '../../../src/core/kinds/mastermind/rules.js';
import { LANGUAGES } from '../../../src/core/languages/table.js';
import { sum } from '../../../src/core/score/points.js';
import { addParts, applyDecisions } from '../../../src/core/score/score.js';
import { scoreTests } from '../../../src/core/score/test-results.js';
import { toBytes } from '../../../src/core/text/bytes.js';
import { testWith } from '../../support/plain.js';

const SUITE = { points: 10, groups: [], parts: [] };
const GAME = { ...SUITE, parts: [{ kind: 'efficiency', share: 0.4, full: 4.6, zero: 8 }] };

/** Grades a program whose outcomes are given, so nothing runs. */
async function score(suite, runs, decisions = {}) {
  const tests = runs.map((each, at) => testWith({ id: String(at), ...each.test }));
  const executor = { isolation: 'none', run: async () => runs.map(({ outcome }) => [outcome]) };
  const program = { name: 's', language: LANGUAGES[0], entry: 'a.py', files: [] };
  const { result } = await gradeProgram({}, { ...suite, tests }, program, decisions, { executor });
  return applyDecisions(result, decisions ?? {});
}
const rawScore = async (suite, runs, decisions = {}) => (await score(suite, runs, decisions)).rawScore;

const run = (verdict: string, test = {}, outcome = {}) => ({
  test,
  outcome: { verdict, credit: verdict === 'accepted' ? 1 : 0, usage: {}, findings: [], evidence: {}, ...outcome },
});
const game = (guesses: number, verdict = 'accepted', secret = '1234') =>
  run(verdict, { input: toBytes(secret), task: { kind: 'game', game: COURSE_GAME } }, { game: { secret, guesses } });
const [pass, fail] = [run('accepted'), run('wrong-answer')];

test.each([
  [10, [pass, pass, pass], 10],
  [10, [pass, pass, fail], 6.67],
  [1, [...Array(249).fill(pass), fail], 0.99],
  [10, [fail], 0],
  [10, [run('accepted', { weight: 3 }), run('partial', {}, { credit: 0.5 })], 8.75],
])(
  'a score follows the weights, is rounded once, and is full only if all passed: case %#',
  async (points, runs, expected) => {
    expect(await score({ ...SUITE, points }, runs)).toMatchObject({
      rawScore: expected,
      parts: [{ id: 'tests', kind: 'tests', points: expected, maxPoints: points }],
    });
  },
);

test('an all-or-nothing group is lost with one of its tests', async () => {
  const groups = [{ name: 'big', scoring: 'all-or-nothing', folder: 'fresh' }];
  const result = await score({ ...SUITE, groups }, [
    pass,
    pass,
    run('accepted', { group: 'big' }),
    run('time-limit', { group: 'big' }),
  ]);
  expect(result.rawScore).toBe(5);
  expect(result.tests[2]).toMatchObject({ verdict: 'accepted', credit: 0 });
});

test('a judge error gives no score, not a zero', async () => {
  expect(await score(SUITE, [pass, run('judge-error')])).toMatchObject({
    rawScore: null,
    score: null,
    parts: [{ points: null }],
  });
});

describe('a test that the policy drops or credits', () => {
  const second = (policy: string) => ({ tests: new Map([['1', policy]]) });

  test.each([
    ['dropped', 5, { weight: 0, credit: 0 }],
    ['credited', 6.67, { weight: 1, credit: 1 }],
  ])('%s: keeps its real verdict, even a judge error', async (policy, expected, fields) => {
    const result = await score(SUITE, [pass, run('judge-error'), fail], second(policy));
    expect(result.rawScore).toBe(expected);
    expect(result.tests[1]).toMatchObject({ verdict: 'judge-error', policy, ...fields });
  });

  test.each(['dropped', 'credited'])('%s: stays out of the mean number of guesses', async (policy) => {
    expect(await score(GAME, [game(4), game(20)], second(policy))).toMatchObject({
      rawScore: 10,
      games: { played: 1 },
    });
  });
});

test('efficiency is linear between its two means, over fixed secrets only', async () => {
  expect(await rawScore(GAME, [game(4), game(5), game(9, 'accepted', 'adversary')])).toBe(10);
  expect(await rawScore(GAME, [game(8)])).toBe(6);
  expect((await score(GAME, [game(6), game(7)])).parts).toEqual([
    { id: 'tests', kind: 'tests', points: 6, maxPoints: 6 },
    { id: 'efficiency', kind: 'efficiency', points: 1.76, maxPoints: 4 },
  ]);
  expect(await score(GAME, [game(4), game(1, 'protocol-violation')])).toMatchObject({
    rawScore: 3,
    efficiency: { meanGuesses: 17 },
    games: { wins: 1, mean: 4 },
  });
});

test('a part that costs points can take the total below 0, but not the score', () => {
  const tests = scoreTests([], [{ test: testWith(), outcome: fail.outcome }]);
  expect(addParts(10, tests, [{ id: 'rule-1', kind: 'rule', points: -5, maxPoints: 0 }])).toEqual({
    rawScore: 0,
    parts: [
      { id: 'tests', kind: 'tests', points: 0, maxPoints: 10 },
      { id: 'rule-1', kind: 'rule', points: -5, maxPoints: 0 },
    ],
  });
});

test('the parts add up to the score, and losing a game always lowers it', async () => {
  const guesses = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1 });
  const property = fc.asyncProperty(guesses, fc.nat(30), async (counts, lostAfter) => {
    const games = counts.map((n) => game(n));
    const result = await score(GAME, [game(lostAfter, 'protocol-violation'), ...games.slice(1)]);
    expect(sum(result.parts.map(({ points }) => points))).toBeCloseTo(result.rawScore, 9);
    expect(result.rawScore).toBeLessThan(await rawScore(GAME, games));
  });
  await fc.assert(property, { seed: 2 });
});
