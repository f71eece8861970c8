import { Queue } from 'bullmq';
import { expect, test, vi } from 'vitest';
import { withoutRun } from '../../src/core/judge/not-run.js';
import { LANGUAGES } from '../../src/core/languages/table.js';
import { completeLimits, MB } from '../../src/core/model/limits.js';
import { type Program, ProgramSchema } from '../../src/core/model/program.js';
import type { Test } from '../../src/core/model/test.js';
import type { Executor } from '../../src/core/run/run-units.js';
import { digest } from '../../src/node/files/fingerprint.js';
import { BUILD_ID } from '../../src/node/files/package.js';
import { parseAddress } from '../../src/queue/address.js';
import { chooseTerms, chooseVersion } from '../../src/queue/choose.js';
import { withQueueExecutor } from '../../src/queue/executor.js';
import { removeExpiredLanes, renewLease } from '../../src/queue/expiry.js';
import { FetchedFiles } from '../../src/queue/fetched-files.js';
import { Link } from '../../src/queue/link.js';
import type { Offer } from '../../src/queue/notices.js';
import { fileKey } from '../../src/queue/parcel.js';
import { SentFiles } from '../../src/queue/sent-files.js';
import { serve } from '../../src/queue/serve.js';
import { slicesOf } from '../../src/queue/slices.js';
import { cluster } from './cluster.js';

const program = (path = 'a.py') =>
  ({ name: 'a', language: LANGUAGES[0], entry: 'a.py', files: [{ path, content: Buffer.from('pass') }] }) as Program;

const testOf = (input = Buffer.alloc(0)): Test => ({
  ...{ id: '1', hidden: false, weight: 1, limits: completeLimits(), args: [], data: [] },
  task: {
    ...{ kind: 'interactive', input, answer: Buffer.alloc(0) },
    interactor: { program: program(), protocol: 'kattis', args: [], fullScore: 1 },
  },
});

const offer = (given: Partial<Offer>): Offer => ({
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

test('few tests are one job, many are even slices, and a unit is never cut', () => {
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
  const workers = [offer({ isolation: 'none' }), offer({ isolation: 'sandbox' })];
  expect((['none', 'user', 'auto'] as const).map((asked) => chooseTerms(workers, asked)?.isolation)).toEqual([
    'none',
    'sandbox',
    'sandbox',
  ]);
  expect(chooseTerms([offer({ isolation: 'user' }), offer({ build: 'other' })], 'sandbox')).toBeUndefined();
});

test('a batch keeps the toolchain of its stored results, or takes the one that most jobs have', () => {
  const workers = [
    offer({ jobs: 3, toolchains: { gcc: '12', python3: '3.11' } }),
    offer({ jobs: 2, toolchains: { gcc: '13' } }),
    offer({ jobs: 2, toolchains: { gcc: '13', ghc: null } }),
  ];
  expect([undefined, '12', '11'].map((stored) => chooseVersion(workers, 'gcc', stored, new Map()))).toEqual([
    '13',
    '12',
    '13',
  ]);
  expect(chooseVersion(workers, 'gcc', undefined, new Map([['python3', '3.11']]))).toBe('12');
  expect(chooseVersion(workers, 'ghc', undefined, new Map())).toBeUndefined();
});

test('a file travels once, and a worker keeps only so many', async (context) => {
  const { client } = await cluster(context);
  const [a, b, c] = [Buffer.alloc(4000, 1), Buffer.alloc(4000, 2), Buffer.alloc(4000, 3)];
  const [set, get] = [vi.spyOn(client, 'set'), vi.spyOn(client, 'getBuffer')];
  await new SentFiles(client).hold([a, b, Buffer.from(a)]);
  await new SentFiles(client).hold([b, c]);
  expect(set).toHaveBeenCalledTimes(3);
  const files = new FetchedFiles(client, 10_000);
  for (const content of [a, b, a, c, a, b]) {
    const hash = digest(content);
    expect((await files.fetch([hash, hash])).get(hash)?.equals(content)).toBe(true);
  }
  expect(get.mock.calls.flat()).toEqual([a, b, c, b].map((content) => fileKey(digest(content))));
});

test('the jobs of an abandoned batch are removed once its lease has run out', async (context) => {
  const link = new Link(parseAddress((await cluster(context)).redis.url, {}));
  context.onTestFinished(() => link.close());
  for (const lane of ['old', 'new']) {
    await new Queue(lane, link.options).add('judge', {});
    await renewLease(link, lane);
  }
  await link.redis.pexpire('aval:lanes:old', 0);
  await removeExpiredLanes(link);
  expect(await link.redis.keys('aval:old:*')).toEqual([]);
  expect(await link.redis.llen('aval:new:wait')).toBe(1);
});

test('a restarted batch does not reuse a judge error, and a worker has one object for each interactor', async (context) => {
  const { redis, folder } = await cluster(context);
  const interactors = new Set<unknown>();
  let jobs = 0;
  const judge: Executor = {
    ...{ isolation: 'none', supervised: true, capacity: 1, toolchainVersion: async () => '1' },
    async judge(_, units) {
      for (const { task } of units.flat()) interactors.add(task.kind === 'interactive' && task.interactor.program);
      const outcome = withoutRun(jobs++ === 0 ? 'judge-error' : 'skipped', { kind: 'skipped' });
      return units.map((unit) => unit.map(() => outcome));
    },
  };
  const stop = new AbortController();
  const options = { name: 'one', signal: stop.signal, log() {} };
  const serving = serve(parseAddress(redis.url, {}), { ...options, withExecutor: (_, work) => work(judge) });
  context.onTestFinished(() => {
    stop.abort();
    return serving.catch(() => {});
  });
  const units = Array.from({ length: 102 }, (_, at) => [testOf(Buffer.from(`${at}`))]);
  const batch = <T>(work: (judge: Executor) => Promise<T>) =>
    withQueueExecutor(redis.url, { isolation: 'none', out: folder }, work);
  const cutShort = batch(async (queue) => {
    await queue.judge(program(), units, {});
    throw new Error('cut short');
  });
  await expect(cutShort).rejects.toThrow('cut short');
  expect([jobs, interactors.size]).toEqual([2, 1]);
  const outcomes = await batch((queue) => queue.judge(program(), units, {}));
  expect(outcomes.flat().map(({ verdict }) => verdict)).toEqual(Array(102).fill('skipped'));
  expect(jobs).toBe(3);
});
