import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { Redis } from 'ioredis';
import { type TestContext, vi } from 'vitest';
import which from 'which';
import type { Results } from '../../src/index.js';
import { findTool } from '../../src/node/toolchain.js';
import { AVAL } from '../support/aval.js';
import { writeFiles } from '../support/folder.js';
import { fixture } from '../support/judge.js';
import { needsPrograms } from '../support/needs.js';
import { startRedis } from '../support/redis-server.js';

type Env = Record<string, string>;

const python = await findTool('python3');

export const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 80_000, interval: 25 });

/** A folder, a Redis server and aval processes, all removed when the test ends. It is safe in concurrent tests. */
export async function cluster(context: TestContext, settings?: (port: number, folder: string) => string[]) {
  needsPrograms(context, 'redis-server', 'python3');
  const folder = mkdtempSync(join(tmpdir(), 'aval-test-'));
  const cleanUps: (() => unknown)[] = [() => rmSync(folder, { recursive: true, force: true })];
  context.onTestFinished(async () => {
    for (const end of cleanUps.reverse()) await end();
  });
  const redis = await startRedis(folder, (port) => settings?.(port, folder) ?? []);
  const client = new Redis(redis.url, { lazyConnect: true, maxRetriesPerRequest: null }).on('error', () => {});
  cleanUps.push(redis.kill, () => client.disconnect());

  // Workers get a short PATH. They check every toolchain that they find, and Java takes longer than most of these tests.
  const pathWith = (...programs: string[]) => {
    const bin = mkdtempSync(join(folder, 'path-'));
    symlinkSync(python?.path ?? '', join(bin, 'python3'));
    for (const name of programs) symlinkSync(which.sync(name), join(bin, name));
    return bin;
  };

  const start = (args: string[], env: Env = {}, command = AVAL) => {
    const child = execa(process.execPath, [command, ...args], {
      cwd: folder,
      env,
      forceKillAfterDelay: false,
      reject: false,
      stdin: 'ignore',
    });
    let said = '';
    child.stderr.on('data', (chunk) => {
      said += chunk;
    });
    const stop = (signal: NodeJS.Signals) => {
      child.kill(signal);
      return child.then((result) => result);
    };
    cleanUps.push(() => stop('SIGKILL'));
    const ended = child.then((result) => ({ ...result, results: (): Results => JSON.parse(result.stdout) }));
    return { ended, stop, says: (text: string) => until(() => said.includes(text)) };
  };

  return {
    folder,
    redis,
    client,
    start,
    pathWith,
    write: (files: Record<string, string | Uint8Array>) => writeFiles(folder, files),
    /** Resolves when the worker is ready. Later flags override earlier ones. */
    async worker(name: string, args: string[] = [], env: Env = {}, command = AVAL) {
      const flags = [`--queue=${redis.url}`, `--name=${name}`, '--jobs=1', '--isolation=none', ...args];
      const worker = start(['worker', ...flags], { PATH: pathWith(), ...env }, command);
      await worker.says('is ready');
      return worker;
    },
    grade: (args: string[] = [], env: Env = {}) =>
      start(
        ['grade', 'suite', 'class', `--queue=${redis.url}`, '--isolation=none', '--out=out', '--json', ...args],
        env,
      ),
  };
}

export type Cluster = Awaited<ReturnType<typeof cluster>>;

/** Writes a suite of `tests` tests, and a class whose programs block until `open` or `letThrough` is called. */
export function gatedClass({ folder, write }: Cluster, students: string[], tests = 2) {
  const gate = join(folder, 'gate');
  mkdirSync(gate);
  const source = readFileSync(fixture('queue/waits-at-a-gate.py'), 'utf8');
  const numbers = Array.from({ length: tests }, (_, at) => at + 1);
  const suite = {
    limits: { wall: '85s' },
    tests: numbers.map((number) => ({ input: `${gate}\n${number}\n`, output: `${2 * number}\n` })),
  };
  write({
    'suite/suite.yaml': JSON.stringify(suite),
    ...Object.fromEntries(students.map((id) => [`class/${id}.py`, source.replace('anyone', id)])),
  });
  const records = join(folder, 'out/store/records');
  return {
    /** `STUDENT NUMBER` for each run that has started. */
    runs: () =>
      existsSync(join(gate, 'runs')) ? readFileSync(join(gate, 'runs'), 'utf8').split('\n').slice(0, -1) : [],
    stored: () => (existsSync(records) ? readdirSync(records).filter((name) => name.endsWith('.gz')).length : 0),
    open: () => write({ 'gate/open': '' }),
    letThrough: (student: string, some = numbers) =>
      write(Object.fromEntries(some.map((number) => [`gate/open-${student}-${number}`, '']))),
    fullMarks: {
      counts: { ran: students.length * tests, reused: 0 },
      submissions: students.map((id) => ({ id, status: 'graded', score: 100 })),
    },
  };
}

export function workersOf({ submissions }: Results) {
  return [...new Set(submissions.flatMap(({ tests }) => tests.map((test) => test.worker)))].sort();
}
