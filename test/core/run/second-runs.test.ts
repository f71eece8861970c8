/** When the pipeline runs a test again. Real timeouts cannot be made to come and go, so the runner here follows a script. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../src/core/languages/table.js';
import { MachineError } from '../../../src/core/messages/errors.js';
import { completeLimits } from '../../../src/core/model/limits.js';
import { runTests } from '../../../src/core/run/run-tests.js';
import { toBytes, toText } from '../../../src/core/text/bytes.js';
import { nodeHost } from '../../../src/node/host.js';
import { testWith } from '../../support/plain.js';

const PROGRAM = {
  name: 'a.py',
  language: { ...LANGUAGES[0], id: 'scripted', build: undefined },
  entry: 'a.py',
  files: [],
};
const OK = {
  ending: { kind: 'exit', status: 0 },
  usage: { cpuMs: 5, wallMs: 5, memoryKb: 1 },
  stdout: Buffer.from('ok'),
  stderr: Buffer.alloc(0),
  files: [],
};
const WRONG = { ...OK, stdout: Buffer.from('no') };
const HUNG = { ...OK, ending: { kind: 'limit', limit: 'wall' } };
const used = (cpuMs: number, limitMs: number) => ({
  ...OK,
  usage: { ...OK.usage, cpuMs },
  ...(cpuMs >= limitMs && { ending: { kind: 'limit', limit: 'cpu' } }),
});

async function judgeWith(script: (run) => object, options = { cold: true, jobs: 2 }, source = '') {
  const runs = [];
  const running = new Set();
  const box = {
    async run({ warm, limits }, input) {
      const run = {
        test: toText(input),
        warm,
        limitMs: limits.cpuMs,
        alone: true,
        again: runs.some((other) => other.test === toText(input)),
      };
      runs.push(run);
      running.add(run);
      if (running.size > 1) for (const each of running) each.alone = false;
      await sleep(5);
      running.delete(run);
      return script(run);
    },
    close: async () => {},
  };
  const host = nodeHost({ isolation: 'none', supervised: true, open: async () => box }, options, {
    path: '/python',
    version: '3',
    paths: [],
  });
  const limits = completeLimits({ cpuMs: 1000 });
  const tests = [...'abcdef'].map((id) => testWith({ id, limits, input: toBytes(id), expected: toBytes('ok') }));
  const judged = await runTests(
    host,
    { ...PROGRAM, files: [{ path: 'a.py', content: toBytes(source) }] },
    { tests, groups: [] },
  );
  const findings = judged.map(({ outcome }) => outcome.findings.map(({ kind }) => kind));
  return {
    verdicts: judged.map(({ outcome }) => outcome.verdict),
    findings,
    runs,
    repeats: runs.filter((run) => run.again),
  };
}

test('a program just past its time is run again alone, and that run decides', async () => {
  const { verdicts, repeats } = await judgeWith((run) =>
    used({ a: run.again ? 900 : 1100, c: 1100 }[run.test] ?? 5, run.limitMs),
  );
  expect(verdicts.slice(0, 4)).toEqual(['accepted', 'accepted', 'time-limit', 'accepted']);
  expect(repeats).toMatchObject(Array(2).fill({ alone: true, limitMs: 1000 }));
});

test('a program far past its time is not run again', async () => {
  expect(await judgeWith((run) => used(run.limitMs, run.limitMs))).toMatchObject({
    verdicts: Array(6).fill('time-limit'),
    repeats: [],
  });
});

test('a hang is doubted until it has happened alone', async () => {
  expect((await judgeWith((run) => (run.again ? OK : HUNG))).verdicts).toEqual(Array(6).fill('accepted'));
  expect((await judgeWith(() => HUNG, { cold: true, jobs: 1 })).repeats).toHaveLength(1);
});

test('a failure that a cold start does not repeat has every test judged cold', async () => {
  const warm = { cold: false, jobs: 2 };
  expect((await judgeWith((run) => (run.warm && run.test > 'b' ? WRONG : OK), warm)).verdicts).toEqual(
    Array(6).fill('accepted'),
  );
  const afterRealFailure = await judgeWith(
    (run) => (run.test === 'a' || (run.warm && run.test === 'e') ? WRONG : OK),
    warm,
    'class Node: pass',
  );
  expect(afterRealFailure.verdicts).toEqual(['wrong-answer', ...Array(5).fill('accepted')]);
  const repeatsOf = async (source: string) => (await judgeWith(() => WRONG, warm, source)).repeats;
  expect(await repeatsOf('class Node: pass')).toMatchObject(Array(6).fill({ warm: false }));
  expect(await repeatsOf('print(input())')).toMatchObject([{ test: 'a', warm: false }]);
});

test.each(['def __del__(self): pass', 'import weakref', 'import gc', 'len(sys.modules)', 'traceback.extract_stack()'])(
  'a program with %s always starts cold',
  async (source) => {
    const { runs } = await judgeWith(() => OK, { cold: false, jobs: 2 }, source);
    expect(runs).toMatchObject(Array(6).fill({ warm: false }));
  },
);

const signal = (name: string) => ({ ...OK, ending: { kind: 'signal', signal: name } });
const STARVED = { ...HUNG, queuedMs: 14_000, usage: { ...OK.usage, cpuMs: 900, wallMs: 15_000 } };

test.each([
  ['SIGKILL', signal('SIGKILL')],
  ['SIGTERM', signal('SIGTERM')],
  ['SIGINT', signal('SIGINT')],
  ["the JVM's exit after SIGTERM", { ...OK, ending: { kind: 'exit', status: 143 } }],
  ['a lack of free processors', STARVED],
])('a run that ends by %s is run again alone', async (_, facts) => {
  const { verdicts, repeats } = await judgeWith((run) => (run.test === 'b' && !run.again ? facts : OK));
  expect([verdicts, repeats]).toMatchObject([Array(6).fill('accepted'), [{ test: 'b', alone: true }]]);
});

test.each([
  ['SIGKILL', signal('SIGKILL'), '', 'judge-error'],
  ['SIGKILL in a program that can send it', signal('SIGKILL'), 'os.kill(0, 9)', 'runtime-error'],
  ['the status 137', { ...OK, ending: { kind: 'exit', status: 137 } }, '', 'runtime-error'],
  ['SIGSEGV', signal('SIGSEGV'), '', 'runtime-error'],
  ['a lack of free processors', STARVED, '', 'judge-error'],
])('%s on every try', async (_, facts, source, verdict) => {
  const { verdicts } = await judgeWith((run) => (run.test === 'a' ? facts : OK), undefined, source);
  expect(verdicts.slice(0, 2)).toEqual([verdict, 'accepted']);
});

test('a time limit says so when the machine was busy even during the run alone', async () => {
  const slow = (queuedMs: number) => (run) => ({
    ...used(1100, run.limitMs),
    usage: { ...OK.usage, cpuMs: 1100, wallMs: 1100 + queuedMs },
    queuedMs,
  });
  expect((await judgeWith(slow(2000))).findings[0]).toContain('busy-machine');
  expect((await judgeWith(slow(10))).findings[0]).not.toContain('busy-machine');
});

test('a supervisor that dies once costs nothing', async () => {
  const { verdicts } = await judgeWith((run) => (run.again ? OK : Promise.reject(new MachineError('it died'))));
  expect(verdicts).toEqual(Array(6).fill('accepted'));
});

test('a fault of the runner is a judge error on that test alone', async () => {
  const { verdicts } = await judgeWith((run) =>
    run.test === 'b' ? Promise.reject(new Error('the supervisor died')) : OK,
  );
  expect(verdicts.slice(0, 3)).toEqual(['accepted', 'judge-error', 'accepted']);
});
