/** When the pipeline runs a test again. Real timeouts cannot be made to come and go, so the runner here follows a script. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../src/core/languages/table.js';
import { completeLimits } from '../../../src/core/model/limits.js';
import { runTests } from '../../../src/core/run/run-tests.js';
import { toBytes, toText } from '../../../src/core/text/bytes.js';
import { nodeHost } from '../../../src/node/host.js';
import { testWith } from '../../support/plain.js';

const PROGRAM = { name: 'a.py', language: { ...LANGUAGES[0], build: undefined }, entry: 'a.py', files: [] };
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

async function judgeWith(script: (run) => object, options = { cold: true, jobs: 2 }) {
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
  const judged = await runTests(host, PROGRAM, { tests, groups: [] });
  return { verdicts: judged.map(({ outcome }) => outcome.verdict), repeats: runs.filter((run) => run.again) };
}

test('a program just past its time is run again alone, and that run decides', async () => {
  const { verdicts, repeats } = await judgeWith((run) =>
    used({ a: run.again ? 900 : 1100, c: 1100 }[run.test] ?? 5, run.limitMs),
  );
  expect(verdicts.slice(0, 4)).toEqual(['accepted', 'accepted', 'time-limit', 'accepted']);
  expect(repeats).toMatchObject(Array(2).fill({ alone: true, limitMs: 1000 }));
});

test('a program far past its time is not run again', async () => {
  expect(await judgeWith((run) => used(run.limitMs, run.limitMs))).toEqual({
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
  expect((await judgeWith(() => WRONG, warm)).repeats).toMatchObject([{ test: 'a', warm: false }]);
});

test('a fault of the runner is a judge error on that test alone', async () => {
  const { verdicts } = await judgeWith((run) =>
    run.test === 'b' ? Promise.reject(new Error('the supervisor died')) : OK,
  );
  expect(verdicts.slice(0, 3)).toEqual(['accepted', 'judge-error', 'accepted']);
});
