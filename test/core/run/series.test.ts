/** Which tests are sent to a box together. The runner here follows a script, so that times and faults can be chosen. */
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
  usage: { cpuMs: 1, wallMs: 1, memoryKb: 1 },
  stderr: Buffer.alloc(0),
  files: [],
};
const ALL_ACCEPTED = Array(6).fill('accepted');

/** Each test expects its own id. `sent` has the ids of each request to the box. */
async function judgeWith({ facts = {}, cut = (all: object[]) => all, padding = {}, jobs = 1 } = {}) {
  const sent: string[] = [];
  const idOf = (input: Uint8Array) => toText(input).trim();
  const factsOf = ({ request, input }) => {
    const own = request.limits.cpuMs > 1000 && facts[idOf(input)];
    return { ...OK, stdout: toBytes(idOf(input)), ...own };
  };
  const box = {
    async run(request, input) {
      sent.push(idOf(input));
      return factsOf({ request, input });
    },
    async runSeries(runs) {
      sent.push(runs.map(({ input }) => idOf(input)).join(''));
      return cut(runs.map(factsOf));
    },
    close: async () => {},
  };
  const runner = { isolation: 'sandbox', supervised: true, open: async () => box };
  const host = nodeHost(runner, { cold: true, jobs }, { path: '/python', version: '3', paths: [] });
  const limits = completeLimits({ cpuMs: 1000 });
  const tests = [...'abcdef'].map((id) =>
    testWith({ id, limits, input: toBytes(id.padEnd(padding[id] ?? 0)), expected: toBytes(id) }),
  );
  let ended = 0;
  const judged = await runTests(host, PROGRAM, { tests, groups: [] }, { onProgress: (count) => (ended += count) });
  expect(ended).toBe(tests.length);
  return { verdicts: judged.map(({ outcome }) => outcome.verdict), sent };
}

test('after a quick test the others are sent together, and each is judged on its own facts', async () => {
  const facts = { c: { stdout: toBytes('no') } };
  expect(await judgeWith({ facts })).toEqual({
    verdicts: ALL_ACCEPTED.with(2, 'wrong-answer'),
    sent: ['a', 'bcdef'],
  });
});

test('slow tests and large inputs are sent one at a time', async () => {
  const slow = { usage: { ...OK.usage, wallMs: 50 } };
  expect((await judgeWith({ facts: { a: slow, b: slow } })).sent).toEqual(['a', 'b', 'c', 'def']);
  expect((await judgeWith({ padding: { d: 1e6 } })).sent).toEqual(['a', 'bc', 'd', 'ef']);
});

test('a series leaves tests for the other jobs', async () => {
  expect(await judgeWith({ jobs: 2 })).toMatchObject({ verdicts: ALL_ACCEPTED, sent: ['a', 'b', 'cd', 'e', 'f'] });
});

test('the tests that a box did not reach are sent again', async () => {
  expect(await judgeWith({ cut: (all) => all.slice(0, 2) })).toEqual({
    verdicts: ALL_ACCEPTED,
    sent: ['a', 'bcdef', 'def', 'f'],
  });
});

test('a failure that the machine may have caused is run again alone', async () => {
  const facts = {
    c: { usage: { ...OK.usage, cpuMs: 1100 } },
    e: { ending: { kind: 'signal', signal: 'SIGKILL' } },
  };
  expect(await judgeWith({ facts })).toEqual({ verdicts: ALL_ACCEPTED, sent: ['a', 'bcdef', 'c', 'e'] });
});

test('a fault of a whole series decides no verdict', async () => {
  const cut = () => {
    throw new MachineError('The supervisor of a run died');
  };
  expect((await judgeWith({ cut })).verdicts).toEqual(ALL_ACCEPTED);
});
