import { Queue } from 'bullmq';
import { expect, test, vi } from 'vitest';
import { LANGUAGES } from '../../src/core/languages/table.js';
import { MB } from '../../src/core/model/limits.js';
import { withoutRun } from '../../src/core/model/outcome.js';
import { type Program, ProgramSchema } from '../../src/core/model/program.js';
import type { Test } from '../../src/core/model/test.js';
import { programsOf } from '../../src/core/registry.js';
import type { Executor } from '../../src/core/run/run-units.js';
import { canonicalText } from '../../src/core/text/canonical.js';
import { digest } from '../../src/node/files/fingerprint.js';
import { BUILD_ID } from '../../src/node/files/package.js';
import { parseAddress } from '../../src/queue/address.js';
import { Connections } from '../../src/queue/connections.js';
import { withQueueExecutor } from '../../src/queue/executor.js';
import { removeExpiredQueues, renewLease } from '../../src/queue/expiry.js';
import { FetchedFiles } from '../../src/queue/fetched-files.js';
import { chooseRequirements, chooseVersion } from '../../src/queue/matching.js';
import type { WorkerInfo } from '../../src/queue/messages.js';
import { fileKey, pack, unpack } from '../../src/queue/payload.js';
import { SentFiles } from '../../src/queue/sent-files.js';
import { serve } from '../../src/queue/serve.js';
import { slicesOf } from '../../src/queue/slices.js';
import { testWith } from '../support/plain.js';
import { cluster } from './cluster.js';

const program = (path = 'a.py') =>
  ({ name: 'a', language: LANGUAGES[0], entry: 'a.py', files: [{ path, content: Buffer.from('pass') }] }) as Program;

const testOf = (input = Buffer.alloc(0)): Test =>
  testWith({
    input,
    task: { kind: 'interactive', interactor: { program: program(), protocol: 'kattis', args: [], fullScore: 1 } },
  });

const workerWith = (given: Partial<WorkerInfo>): WorkerInfo => ({
  ...{ id: '', name: '', build: BUILD_ID, isolation: 'sandbox', supervised: true, jobs: 1, toolchains: {} },
  ...given,
});

test('an address takes from the environment what its URL leaves out', () => {
  const env = { AVAL_REDIS_USERNAME: 'staff', AVAL_REDIS_PASSWORD: 'other' };
  expect(parseAddress('rediss://:a%2Fb@[::1]/2', env)).toMatchObject({
    ...{ shown: 'rediss://[::1]:6379/2', host: '::1', db: 2 },
    ...{ username: 'staff', password: 'a/b', tls: {} },
  });
});

test.for([
  '',
  'sesame',
  'http://:sesame@h',
  'redis://:sesa/me@h',
  'redis://u:12#sesame@h',
  'redis://h?password=sesame',
  'redis://:sesa%me@h',
])('the address "%s" is refused without being quoted', (url) => {
  expect(() => parseAddress(url, {})).toThrow(/^--queue takes (?!.*sesa)/);
});

test('a few tests make one job, many tests are split evenly, and a unit is never split', () => {
  const sizes = (units: Test[][]) => slicesOf(units).map((slice) => slice.flat().length);
  expect(sizes(Array(20).fill([testOf()]))).toEqual([20]);
  expect(sizes(Array(1296).fill([testOf()]))).toEqual([...Array(12).fill(100), 96]);
  expect(sizes([[testOf()], Array(150).fill(testOf()), [testOf()]])).toEqual([1, 150, 1]);
  expect(sizes(Array(3).fill([testOf(Buffer.allocUnsafe(30 * MB))]))).toEqual([2, 1]);
});

test('a job may name no file outside the working folder', () => {
  const paths = ['lib/a.py', '../a.py', '/etc/a', 'lib/../../a', 'a\0', ''];
  expect(paths.filter((path) => ProgramSchema.safeParse(program(path)).success)).toEqual(['lib/a.py']);
});

test('a batch has the isolation that it asks for, or a stronger one', () => {
  const workers = [workerWith({ isolation: 'none' }), workerWith({ isolation: 'sandbox' })];
  expect((['none', 'user', 'auto'] as const).map((asked) => chooseRequirements(workers, asked)?.isolation)).toEqual([
    'none',
    'sandbox',
    'sandbox',
  ]);
  expect(
    chooseRequirements([workerWith({ isolation: 'user' }), workerWith({ build: 'other' })], 'sandbox'),
  ).toBeUndefined();
});

test('a batch keeps the toolchain of its stored results, or takes the one that most jobs have', () => {
  const workers = [
    workerWith({ jobs: 3, toolchains: { gcc: '12', python3: '3.11' } }),
    workerWith({ jobs: 2, toolchains: { gcc: '13' } }),
    workerWith({ jobs: 2, toolchains: { gcc: '13', ghc: null } }),
  ];
  expect([undefined, '12', '11'].map((stored) => chooseVersion(workers, 'gcc', stored, new Map()))).toEqual([
    '13',
    '12',
    '13',
  ]);
  expect(chooseVersion(workers, 'gcc', undefined, new Map([['python3', '3.11']]))).toBe('12');
  expect(chooseVersion(workers, 'ghc', undefined, new Map())).toBeUndefined();
});

test('a payload holds small buffers inline and refers to large ones by hash', async () => {
  const large = Buffer.alloc(129, 1);
  const value = { empty: Buffer.alloc(0), small: Buffer.alloc(128, 255), list: [{ large }, large], text: 'a' };
  const { hash, files } = pack(value);
  expect(files.slice(1)).toEqual([large]);
  const fetch = async (wanted: string) => files.find((file) => digest(file) === wanted) ?? expect.unreachable();
  expect(await unpack(hash, fetch)).toEqual(value);
});

test('a file is sent once, and the cache of a worker drops the least recently used file', async (context) => {
  const { client } = await cluster(context);
  const [a, b, c] = [Buffer.alloc(4000, 1), Buffer.alloc(4000, 2), Buffer.alloc(4000, 3)];
  const [set, get] = [vi.spyOn(client, 'set'), vi.spyOn(client, 'getBuffer')];
  await new SentFiles(client).hold([a, b, Buffer.from(a)]);
  await new SentFiles(client).hold([b, c]);
  expect(set).toHaveBeenCalledTimes(3);
  const files = new FetchedFiles(client, 10_000);
  for (const content of [a, b, a, c, a, b]) {
    const hash = digest(content);
    expect(await Promise.all([files.get(hash), files.get(hash)])).toEqual([content, content]);
  }
  expect(get.mock.calls.flat()).toEqual([a, b, c, b].map((content) => fileKey(digest(content))));
});

test('the jobs of an abandoned batch are removed when its lease has expired', async (context) => {
  const connections = new Connections(parseAddress((await cluster(context)).redis.url, {}));
  context.onTestFinished(() => connections.close());
  for (const name of ['old', 'new']) {
    await new Queue(name, connections.bullOptions).add('judge', {});
    await renewLease(connections, name);
  }
  await connections.redis.pexpire('aval:lanes:old', 0);
  await removeExpiredQueues(connections);
  expect(await connections.redis.keys('aval:old:*')).toEqual([]);
  expect(await connections.redis.llen('aval:new:wait')).toBe(1);
});

test('a restarted batch does not reuse a judge error, and every job has the same interactor', async (context) => {
  const { redis, folder } = await cluster(context);
  // The core builds an interactor once for each distinct content.
  const interactors = new Set<string>();
  let jobs = 0;
  const executor: Executor = {
    ...{ isolation: 'none', supervised: true, capacity: 1, toolchainVersion: async () => '1' },
    async run(_, units) {
      for (const interactor of units.flat().flatMap(programsOf)) interactors.add(canonicalText(interactor));
      const outcome = withoutRun(jobs++ === 0 ? 'judge-error' : 'skipped', { kind: 'skipped' });
      return units.map((unit) => unit.map(() => outcome));
    },
  };
  const stop = new AbortController();
  const options = { name: 'one', signal: stop.signal, log() {} };
  const serving = serve(parseAddress(redis.url, {}), { ...options, withExecutor: (_, work) => work(executor) });
  context.onTestFinished(() => {
    stop.abort();
    return serving.catch(() => {});
  });
  const units = Array.from({ length: 102 }, (_, at) => [testOf(Buffer.from(`${at}`))]);
  const batch = <T>(work: (queue: Executor) => Promise<T>) =>
    withQueueExecutor(redis.url, { isolation: 'none', out: folder }, work);
  const interrupted = batch(async (queue) => {
    await queue.run(program(), units, {});
    throw new Error('interrupted');
  });
  await expect(interrupted).rejects.toThrow('interrupted');
  expect([jobs, interactors.size]).toEqual([2, 1]);
  const outcomes = await batch((queue) => queue.run(program(), units, {}));
  expect(outcomes.flat().map(({ verdict }) => verdict)).toEqual(Array(102).fill('skipped'));
  expect(jobs).toBe(3);
});
