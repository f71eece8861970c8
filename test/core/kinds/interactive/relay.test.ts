/** What passes between a program and an interactor, when one of them misbehaves. */
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../../support/aval.js';
import { fixture, judge } from '../../../support/judge.js';
import { suiteWith } from '../../../support/plain.js';
import { useRunner } from '../../../support/runners.js';

const program = (name: string) => fixture(`dialogue/${name}`);
const GUESS = `${ROOT}examples/guess-the-number`;
const kindsOf = ({ findings }) => findings.map(({ kind }) => kind);

async function talk(interactor: string, student: string, options: object, time = '20s') {
  const suite = suiteWith({
    interactor: { program: program(interactor), time },
    limits: { time: '500ms', output: '200KB' },
    tests: [{ input: '1' }],
  });
  return (await judge(suite, program(student), options)).outcomes[0];
}

describe.for(['portable', 'sandbox'] as const)('%s', (runner) => {
  test('a program sees the end of its input when the interactor closes its stdout', async (context) => {
    const outcome = await talk('closes-stdout-then-reads.py', 'adds-all-input.py', await useRunner(context, runner));
    expect(outcome.verdict).toBe('accepted');
  });

  test.for(['answers-slowly.py', 'reads-slowly.py'])(
    'a program that floods an interactor which %s gets its own limit',
    async (interactor, context) => {
      const { verdict } = await talk(interactor, 'asks-without-reading.py', await useRunner(context, runner));
      // Which limit comes first depends on the machine.
      expect(['time-limit', 'output-limit']).toContain(verdict);
    },
  );

  test("a crash stays the program's when the interactor then fails at the end of its input", async (context) => {
    const outcome = await talk('crashes-at-end-of-input.py', 'crashes.py', await useRunner(context, runner));
    expect(outcome.verdict).toBe('runtime-error');
  });
});

test('the interactor sees the end of its input when the program closes its stdout', async (context) => {
  const options = await useRunner(context, 'sandbox');
  expect((await talk('reads-all-then-answers.py', 'closes-stdout-then-waits.py', options)).verdict).toBe('accepted');
});

test.for([
  ['time', 'answers-after-computing.py', 'asks-and-reads-for-ever.py', '1s'],
  ['output', 'answers-at-length.py', 'asks-and-reads-for-ever.py', '20s'],
  ['time after the end', 'answers-slowly.py', 'asks-much-and-exits.py', '1s'],
])("a program that uses up the interactor's %s gets a time limit", async ([, interactor, student, time], context) => {
  const outcome = await talk(interactor, student, await useRunner(context, 'sandbox'), time);
  expect([outcome.verdict, kindsOf(outcome)[0]]).toEqual(['time-limit', 'long-dialogue']);
});

describe('a program that leaves early is told so', () => {
  test('when it printed nothing', async () => {
    const { outcomes } = await judge(GUESS, fixture('mastermind/early-exit.py'), { tests: ['middle'] });
    expect([outcomes[0].verdict, kindsOf(outcomes[0]).includes('left-early')]).toEqual(['wrong-answer', true]);
  });

  test('when it did not answer the last message', async (context) => {
    const options = { ...(await useRunner(context, 'sandbox')), tests: ['middle'] };
    expect(kindsOf((await judge(GUESS, program('guesses-once.py'), options)).outcomes[0])).toContain('left-early');
  });

  test('but not when its last line was simply wrong', async (context) => {
    const outcome = await talk(
      'closes-stdout-then-reads.py',
      'reads-then-says-3-4.py',
      await useRunner(context, 'sandbox'),
    );
    expect([outcome.verdict, kindsOf(outcome)]).toEqual(['wrong-answer', []]);
  });
});
