import { describe, expect, test } from 'vitest';
import { playedByClassicRule } from '../../../../src/core/kinds/mastermind/advice.js';
import { chooseReply, fittingSecrets } from '../../../../src/core/kinds/mastermind/codemaker.js';
import { allCodes, COURSE_GAME, drawSecrets, replyTo } from '../../../../src/core/kinds/mastermind/rules.js';
import { play } from '../../../../src/workflows/play.js';
import { ROOT } from '../../../support/aval.js';
import { fixture, judge } from '../../../support/judge.js';
import { needsPrograms } from '../../../support/needs.js';
import { RUNNERS, useRunner } from '../../../support/runners.js';
import { surprises } from './play-cases.js';

const solution = (path: string) => `${ROOT}reference/mastermind/${path}`;
const oneGame = async (name: string, options = {}) =>
  (await judge(fixture('mastermind/suite.yaml'), fixture(`mastermind/${name}`), options)).outcomes[0];

describe('the rules', () => {
  test.each([
    ['1234', '1111', '13', '10'],
    ['1111', '1234', '10', '10'],
    ['1334', '1213', '12', '11'],
    ['1223', '2222', '22', '20'],
    ['1234', '1233', '31', '30'],
    ['1122', '2211', '04', '04'],
  ])('secret %s, guess %s: %s, and by the classic rule %s', (secret, guess, course, classic) => {
    expect([replyTo(guess, secret, 'course'), replyTo(guess, secret, 'classic')]).toEqual([course, classic]);
  });

  test('a seed always draws the same secrets, all different', () => {
    expect(drawSecrets(COURSE_GAME, 3, 2017)).toMatchInlineSnapshot(`
      [
        "6663",
        "1134",
        "1211",
      ]
    `);
    expect(new Set(drawSecrets(COURSE_GAME, 1296, 1)).size).toBe(1296);
  });

  test('the adversary gives the reply that leaves the most', () => {
    const left = (reply: string) => fittingSecrets(COURSE_GAME, [{ guess: '1123', reply }]).length;
    const most = Math.max(
      ...[...new Set(allCodes(COURSE_GAME).map((code) => replyTo('1123', code, 'course')))].map(left),
    );
    expect(left(chooseReply(COURSE_GAME, 'adversary', [], '1123'))).toBe(most);
  });

  test('giving up is put down to the classic rule only where that rule leaves no secret', () => {
    expect(playedByClassicRule(COURSE_GAME, [{ guess: '1111', reply: '13' }], true)).toBe(true);
    expect(playedByClassicRule(COURSE_GAME, [{ guess: '1213', reply: '12' }], true)).toBe(false);
    expect(playedByClassicRule(COURSE_GAME, Array(30).fill({ guess: '1111', reply: '13' }), false)).toBe(false);
  });
});

test.for(RUNNERS)('%s: each program gets its verdict', async (runner, context) => {
  expect(await surprises(await useRunner(context, runner), 1)).toEqual([]);
});

test('an illegal guess and then a crash is the violation, every time', async () => {
  expect(await surprises({ jobs: 4 }, 30, [['malformed-then-crash.py', 'suite', 'malformed-guess']])).toEqual([]);
});

test('a violation has its turn, its line, the secrets left and the transcript', async () => {
  const outcome = await oneGame('malformed-guess.py');
  const remaining = allCodes(COURSE_GAME).filter((code) => replyTo('1213', code, 'course') === '12').length;
  expect(outcome.game).toEqual({ secret: '1334', guesses: 1, violation: 'malformed-guess' });
  expect(outcome.findings).toMatchObject([{ turn: 2, line: { number: 2, text: '1237' }, remaining }]);
  expect(outcome.evidence.transcript.lines.map(({ from, text }) => `${from} ${text}`)).toEqual([
    'program 1213',
    'evaluator 12',
    'program 1237',
  ]);
});

test('a line of 100 MB leaves small evidence, and a repeated guess a remark', async () => {
  expect(JSON.stringify(await oneGame('huge-line.py')).length).toBeLessThan(2000);
  expect(await oneGame('guess-limit.py')).toMatchObject({
    game: { guesses: 12 },
    findings: [{ violation: 'guess-limit' }, { kind: 'repeated-guess', turn: 2 }],
  });
});

describe('a missing flush', () => {
  test.for([
    ['stalled.py', 'python3', 'flush=True'],
    ['never-ends-line.py', 'python3', 'flush=True'],
    ['stalled.c', 'gcc', 'fflush(stdout)'],
    ['stalled.cpp', 'g++', 'std::flush'],
    ['Stalled.java', 'javac', 'System.out.flush()'],
  ])('in %s is found, with the way to flush', async ([name, tool, statement], context) => {
    needsPrograms(context, tool);
    const { game, findings } = await oneGame(name, await useRunner(context, 'sandbox'));
    expect(game.violation).toBe('stalled');
    expect(findings[1].statement).toContain(statement);
  });

  test('is not what a slow program has', async () => {
    expect((await oneGame('wins-slowly.py')).verdict).toBe('accepted');
  });

  test('is a time limit with a hint, for a runner that cannot see it', async (context) => {
    const outcome = await oneGame('stalled.py', { ...(await useRunner(context, 'portable')), timeMs: 50 });
    expect(outcome).toMatchObject({ verdict: 'time-limit', findings: [{ kind: 'limit' }, { kind: 'flush' }] });
  });
});

test('the adversary names a secret that fits the whole game; impossible replies name none', async () => {
  const [won] = (await play(solution('mastermind.py'), { secret: 'adversary' })).grade.tests;
  const words = won.outcome.evidence.transcript.lines.map(({ text }) => text);
  for (let at = 0; at < words.length - 1; at += 2)
    expect(replyTo(words[at], won.result.game.secret, 'course')).toBe(words[at + 1]);
  const [gaveUp] = (await play(solution('mastermind.py'), { secret: 'impossible', game: { endings: 'required' } }))
    .grade.tests;
  expect(gaveUp.result).toMatchObject({ verdict: 'accepted', game: { secret: null } });
  expect(gaveUp.outcome.evidence.transcript.lines.at(-1).text).toBe('erro');
});

test('a solver that uses the classic rule is told so, and is right where that is the rule', async () => {
  const program = solution('protocol-violation/classic-reply-rule.py');
  expect((await play(program, { secret: '1234' })).grade.tests[0].outcome.findings).toContainEqual({
    kind: 'classic-rule',
  });
  expect((await play(program, { secret: '1234', game: { rule: 'classic' } })).grade.result.score).toBe(100);
});

test('a program that stops at the first reply is not told of the classic rule', async () => {
  const { grade } = await play(fixture('mastermind/guesses-and-exits.py'), { secret: '1123' });
  expect(grade.tests[0].outcome.findings).toMatchObject([{ violation: 'early-exit' }]);
});

test('other lengths and digits are held to', async () => {
  const { grade } = await play(fixture('mastermind/wins.py'), { all: true, game: { length: 2, digits: 3 } });
  expect(grade.result.tests.map(({ game }) => game.violation)).toEqual(Array(9).fill('malformed-guess'));
});

test.for([
  ['accepted/optimal', 5480, 6],
  ['accepted/lowest-fit.py', 7912, 11],
])('%s takes %i guesses over all 1296 secrets', { timeout: 300_000 }, async ([path, total, worst]) => {
  expect((await play(solution(path), { all: true })).grade.result.games).toMatchObject({
    wins: 1296,
    total,
    worst,
    bestMean: 4.228,
  });
});
