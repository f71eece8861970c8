import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { fixture, judge } from '../support/judge.js';
import { needsPrograms } from '../support/needs.js';
import { suiteWith } from '../support/plain.js';
import { RUNNERS, useRunner } from '../support/runners.js';

async function verdictOf(program: string, only: object, options: object) {
  const { verdicts } = await judge(suiteWith({ tests: [only] }), fixture(`machine/${program}`), options);
  return verdicts[0];
}

describe.runIf(process.platform === 'linux')('what a program may expect of a Linux machine', () => {
  const stackMayGrow = () => String(execFileSync('sh', ['-c', 'ulimit -H -s'])).trim() === 'unlimited';

  test.for(RUNNERS)('it can raise its stack limit (%s)', async (runner, context) => {
    if (!stackMayGrow()) context.skip('needs no hard limit on the stack');
    const options = await useRunner(context, runner);
    for (const cold of [false, true])
      expect(await verdictOf('raises-stack.py', { input: '', output: '100000' }, { ...options, cold })).toBe(
        'accepted',
      );
  });

  test('an unlimited stack still counts as memory', async (context) => {
    if (!stackMayGrow()) context.skip('needs no hard limit on the stack');
    needsPrograms(context, 'gcc');
    const only = { input: '', output: '', limits: { memory: '32MB' } };
    expect(await verdictOf('fills-stack.c', only, await useRunner(context, 'sandbox'))).toBe('memory-limit');
  });

  test.for(RUNNERS)('it has a user name, a home and localhost (%s)', async (runner, context) => {
    const accounts = runner === 'sandbox' ? '/tmp student\nstudent nobody\naval 127.0.1.1\n' : '';
    const only = { input: runner, output: `student student True 127.0.0.1\n${accounts}` };
    expect(await verdictOf('names-itself.py', only, await useRunner(context, runner))).toBe('accepted');
  });

  test('Java finds its user and its host in the sandbox', async (context) => {
    needsPrograms(context, 'javac');
    const only = { input: '', output: 'student aval', limits: { time: '10s' } };
    expect(await verdictOf('NamesItself.java', only, await useRunner(context, 'sandbox'))).toBe('accepted');
  });
});
