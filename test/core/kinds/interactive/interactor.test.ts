import { describe, expect, test } from 'vitest';
import { ROOT } from '../../../support/aval.js';
import { fixture, judge } from '../../../support/judge.js';
import { needsPrograms } from '../../../support/needs.js';
import { suiteWith } from '../../../support/plain.js';
import { useRunner } from '../../../support/runners.js';

const program = (name: string) => fixture(`dialogue/${name}`);
const GUESS = `${ROOT}examples/guess-the-number`;
const FACTORS = `${ROOT}examples/two-factors`;
const talking = (name: string, settings = {}, interactor = {}) =>
  suiteWith({ interactor: { program: program(name), ...interactor }, tests: [{ input: '1' }], ...settings });

describe.for(['portable', 'sandbox'] as const)('%s', (runner) => {
  test('relays a dialogue, and keeps its transcript', async (context) => {
    const { verdicts, outcomes } = await judge(GUESS, `${GUESS}/halve.py`, await useRunner(context, runner));
    expect(verdicts).toEqual(Array(4).fill('accepted'));
    expect(outcomes[0].evidence.transcript.lines).toEqual([
      { from: 'program', number: 1, text: '500' },
      { from: 'evaluator', number: 1, text: 'correct' },
    ]);
  });

  test('a rejection stands, though the program then crashes', async (context) => {
    const suite = talking('rejects-first-line.py', { tests: Array(8).fill({ input: '1' }) });
    const { verdicts } = await judge(
      suite,
      fixture('mastermind/malformed-then-crash.py'),
      await useRunner(context, runner),
    );
    expect(verdicts).toEqual(Array(8).fill('wrong-answer'));
  });

  test('a program that exits at once, while the interactor writes, is judged by the interactor', async (context) => {
    const { verdicts } = await judge(
      talking('writes-a-lot.py'),
      fixture('mastermind/early-exit.py'),
      await useRunner(context, runner),
    );
    expect(verdicts).toEqual(['wrong-answer']);
  });

  test.for(['crashes.py', 'exits-with-zero.py'])('an interactor that %s is a judge error', async (name, context) => {
    const { grade } = await judge(talking(name), program('asks-three-times.py'), await useRunner(context, runner));
    expect(grade.result).toMatchObject({ status: 'judge-error', score: null });
  });
});

describe.concurrent('clocks', () => {
  test("a slow interactor does not use up the program's time", async () => {
    const { verdicts } = await judge(fixture('dialogue/slow.yaml'), program('asks-three-times.py'));
    expect(verdicts).toEqual(['accepted']);
  });

  test('an interactor that hangs is a judge error', async () => {
    const { verdicts } = await judge(fixture('dialogue/hanging.yaml'), program('asks-three-times.py'));
    expect(verdicts).toEqual(['judge-error']);
  });
});

test('a crash comes before a rejection that only the end of the output brought', async () => {
  const { verdicts } = await judge(GUESS, program('crashes.py'), { tests: ['middle'] });
  expect(verdicts).toEqual(['runtime-error']);
});

test('two sides that wait for each other are a time limit, with the way to flush', async (context) => {
  needsPrograms(context, 'gcc');
  const { outcomes } = await judge(GUESS, `${GUESS}/solutions/time-limit/never-flushes.c`, {
    ...(await useRunner(context, 'sandbox')),
    tests: ['middle'],
  });
  expect(outcomes).toMatchObject([
    { verdict: 'time-limit', findings: [{ kind: 'deadlock' }, { kind: 'flush', statement: 'fflush(stdout);' }] },
  ]);
});

test('a long transcript keeps its start and its end', async () => {
  const { transcript } = (await judge(talking('answers-400-times.py'), program('asks-for-ever.py'))).outcomes[0]
    .evidence;
  expect(transcript.lines).toHaveLength(200);
  expect(transcript.lines.findLast(({ from }) => from === 'evaluator').number).toBe(400);
});

test('a Kattis score gives partial credit, and the message for the staff stays with them', async () => {
  const suite = talking(
    'scores-by-input.py',
    { tests: [{ input: 'score.txt 1' }, { input: 'score_multiplier.txt 0.75' }] },
    { fullScore: 4 },
  );
  const checked = await judge(suite, fixture('mastermind/early-exit.py'), { reveal: false });
  expect(checked.grade.result).toMatchObject({
    score: 50,
    tests: [{ verdict: 'partial', credit: 0.25 }, { credit: 0.75 }],
  });
  expect(JSON.stringify(checked)).toContain('nearly');
  expect(JSON.stringify(checked)).not.toContain('STAFF-ONLY');
});

test("a testlib interactor's log goes to the checker", async () => {
  const settings = {
    compare: { checker: `${FACTORS}/checker.py`, protocol: 'testlib' },
    tests: [{ input: '12' }, { input: '13' }],
  };
  expect(
    (await judge(talking('logs-first-line.py', settings, { protocol: 'testlib' }), program('says-3-4.py'))).verdicts,
  ).toEqual(['accepted', 'wrong-answer']);
});

describe('a checker', () => {
  test('takes any right answer, and gives part of the credit', async () => {
    expect((await judge(FACTORS, `${FACTORS}/solutions/accepted/largest-first.py`)).grade.result.score).toBe(100);
    expect((await judge(FACTORS, `${FACTORS}/solutions/partial/times-one.py`)).grade.result.score).toBe(50);
  });

  test.for([
    ['crashes.py', 'kattis'],
    ['crashes.py', 'testlib'],
    ['hangs.py', 'kattis'],
  ])('that %s is a judge error, by the convention of %s', async ([name, protocol]) => {
    const suite = suiteWith({ compare: { checker: program(name), protocol, time: '300ms' } });
    expect((await judge(suite, fixture('plain/doubles.py'))).verdicts).toEqual(['judge-error']);
  });
});
