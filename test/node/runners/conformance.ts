/** What every runner must do. */

import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { JudgeError } from '../../../src/core/messages/errors.js';
import { completeLimits, MB } from '../../../src/core/model/limits.js';
import { toText } from '../../../src/core/text/bytes.js';
import { folderWith } from '../../support/folder.js';
import { needsPrograms } from '../../support/needs.js';
import {
  build,
  EXITED,
  fixture,
  isRunning,
  NOTHING,
  PATIENTLY,
  PYTHON,
  type Subject,
  script,
  talk,
  textFile,
} from './harness.js';

const OUTPUT_LIMIT = { kind: 'limit', limit: 'output' };
const limits = completeLimits();

export function describeConformance(subject: Subject): void {
  describe('a plain run', () => plainRuns(subject));
  describe('the working folder', () => workingFolder(subject));
  describe('a program that does not stop', () => runaways(subject));
  describe('a conversation', () => conversations(subject));
}

function plainRuns({ run, box }: Subject): void {
  test('passes bytes and arguments unchanged', async () => {
    const input = Buffer.from(Array.from({ length: 300_000 }, (_, place) => place % 256));
    const facts = await run(['echoes.py', 'a b', '', '$ação*'], {}, input);
    expect(facts.ending).toEqual(EXITED);
    expect(input.equals(facts.stdout)).toBe(true);
    expect(toText(facts.stderr)).toBe('a b||$ação*');
  });

  test('distinguishes an exit status from a signal, with the input unread', async () => {
    expect((await run(['exits.py', '137'], {}, Buffer.alloc(MB))).ending).toEqual({ kind: 'exit', status: 137 });
    expect((await run(['aborts.py'])).ending).toEqual({ kind: 'signal', signal: 'SIGABRT' });
  });

  test('has a fixed environment', async () => {
    const seen = JSON.parse(toText((await run(['describes_surroundings.py'], { env: { ADDED: 'a=b' } })).stdout));
    expect(seen.stdinIsFile).toBe(true);
    expect(seen.env).toMatchObject({ TZ: 'UTC', PYTHONHASHSEED: '0', ADDED: 'a=b', TMPDIR: seen.env.HOME });
    expect(seen.env.PATH.split(':')[0]).toBe(dirname(PYTHON.path));
    expect(seen.env).not.toHaveProperty('LC_ALL');
    if (process.platform === 'linux') expect(seen.stackKb).toBe(128 * 1024);
  });

  test('can open /dev/stdin and /dev/stdout', async () => {
    expect(toText((await run(['opens_dev_streams.py'], {}, 'second')).stdout)).toBe('first\nsecond');
  });

  test('builds C that seeks in stdin and recurses deeply', async (context) => {
    needsPrograms(context, 'gcc');
    const opened = await box([fixture('rereads_input.c')]);
    await build(opened, 'gcc', '-o', 'main', 'rereads_input.c');
    const facts = await opened.run({ command: ['./main'], limits }, Buffer.from('30000\n'));
    expect(toText(facts.stdout)).toBe('30000 30000\n');
  });

  test('throws for a missing toolchain, but not for a missing build product', async () => {
    const opened = await box();
    await expect(opened.run({ command: ['/no/such/tool'], limits }, NOTHING)).rejects.toThrow(JudgeError);
    expect((await opened.run({ command: ['./absent'], limits }, NOTHING)).ending).toEqual({
      kind: 'exit',
      status: 127,
    });
  });

  test('may print exactly as much as the limit', async () => {
    const options = { limits: { outputBytes: 1000 } };
    expect((await run(['prints_bytes.py', 'stdout', '1000'], options)).ending).toEqual(EXITED);
    expect((await run(['prints_bytes.py', 'stdout', '1001'], options)).ending).toEqual(OUTPUT_LIMIT);
  });

  test('keeps the start and the end of a long stderr', async () => {
    const { stderr } = await run(['prints_bytes.py', 'stderr', '1000000']);
    expect(toText(stderr)).toMatch(/^<x+\n\[\.\.\.\]\nx+>$/);
    expect(stderr.length).toBeLessThan(70_000);
  });
}

function workingFolder({ run, box, open }: Subject): void {
  test('is fresh unless it is kept', async () => {
    const opened = await box();
    const traces = async (keepFolder: boolean) =>
      toText((await opened.run(script(['leaves_traces.py'], { keepFolder }), NOTHING)).stdout);
    const seen = [await traces(false), await traces(true), await traces(false), await traces(false)];
    expect(seen).toEqual(['', '', 'found in .\n', '']);
  });

  test('is not kept for the next box', async () => {
    await run(['leaves_traces.py'], { keepFolder: true });
    expect(toText((await run(['leaves_traces.py'])).stdout)).toBe('');
  });

  test("holds the box's files, and the run's files replace them", async () => {
    const opened = await box([textFile('a/b/ação 1', 'box'), textFile('both', 'box')]);
    const request = script(['reads_files.py', 'a/b/ação 1', 'both'], { files: [textFile('both', 'run')] });
    expect(toText((await opened.run(request, NOTHING)).stdout)).toBe('box\nrun\n');
    await opened.load([]);
    expect(toText((await opened.run(request, NOTHING)).stdout)).toBe('unreadable\nrun\n');
  });

  test('refuses a file outside it', async () => {
    await expect(run(['exits.py', '0'], { files: [textFile('../out', '')] })).rejects.toThrow(JudgeError);
  });

  test('returns regular files only, and follows no link', async () => {
    const canary = join(folderWith({ canary: 'secret' }), 'canary');
    const opened = await box();
    const all = await opened.run(
      script(['writes_odd_files.py', canary], { collect: 'all', keepFolder: true }),
      NOTHING,
    );
    expect(all.files.map(({ path, executable }) => [path, executable])).toEqual([
      ['deep/er/file', false],
      ['plain', false],
      ['tool', true],
      ['writes_odd_files.py', false],
    ]);
    const collect = ['deep/er/file', 'fifo', 'absent'];
    const files = [textFile('link', 'new'), textFile('linked-folder/canary', 'new')];
    const some = await opened.run(script(['exits.py', '0'], { collect, files }), NOTHING);
    expect(some.files.map(({ content }) => toText(content))).toEqual(['deep/er/file']);
    expect(readFileSync(canary, 'utf8')).toBe('secret');
  });

  test('is removed however deep and locked it was left', async () => {
    const runner = await open();
    const opened = await runner.open({ files: [], toolchainPaths: [] });
    expect((await opened.run(script(['wrecks_folder.py'], { collect: 'all' }), NOTHING)).ending).toEqual(EXITED);
    const { folder } = JSON.parse(toText((await opened.run(script(['describes_surroundings.py']), NOTHING)).stdout));
    await runner.close();
    expect(existsSync(/^.*aval-box-[^/]+/.exec(folder)?.[0] ?? folder)).toBe(false);
  });
}

function runaways({ run, open }: Subject): void {
  test('is stopped at the wall limit, though it ignores SIGTERM', async () => {
    const facts = await run(['sleeps.py', '20'], { limits: { wallMs: 200 } });
    expect(facts.ending).toEqual({ kind: 'limit', limit: 'wall' });
    expect(facts.usage.wallMs).toBeGreaterThanOrEqual(200);
  });

  test.for(['stdout', 'stderr', 'file', 'files'])('is stopped when it floods %s', async (target) => {
    const facts = await run(['floods.py', target], { limits: { outputBytes: MB } });
    expect(facts.ending).toEqual(OUTPUT_LIMIT);
    expect(facts.stdout.length).toBe(target === 'stdout' ? MB : 0);
    if (target === 'stdout' || target === 'stderr') expect(toText(facts[target].subarray(0, 6))).toBe('first\n');
  });

  test('cannot keep its run open through a child that holds stdout', async () => {
    const mark = randomUUID();
    const facts = await run(['leaves_child.py', mark]);
    expect([facts.ending, toText(facts.stdout)]).toEqual([EXITED, 'started\n']);
    expect(facts.usage.wallMs).toBeLessThan(15_000);
    await expect.poll(() => isRunning(mark), PATIENTLY).toBe(false);
  });

  test('ends with the runner, even in a session of its own', async () => {
    const [runner, mark] = [await open(), randomUUID()];
    const opened = await runner.open({ files: [], toolchainPaths: [] });
    const talking = talk(opened, script(['leaves_child.py', mark, 'escape', 'stay']));
    const rejected = expect(talking.facts).rejects.toThrow(JudgeError);
    await expect.poll(talking.heard, PATIENTLY).toBe('started\n');
    await runner.close();
    await rejected;
    await expect.poll(() => isRunning(mark), PATIENTLY).toBe(false);
    await expect(opened.run(script(['exits.py', '0']), NOTHING)).rejects.toThrow(JudgeError);
    await expect(runner.open({ files: [], toolchainPaths: [] })).rejects.toThrow(JudgeError);
  });
}

function conversations({ box }: Subject): void {
  const start = async (...args: Parameters<typeof script>) => talk(await box(), script(...args));

  test('alternates between input and output', async () => {
    const talking = await start(['answers_lines.py']);
    for (const word of ['one', 'two']) {
      talking.send(Buffer.from(`${word}\n`));
      await expect.poll(talking.heard, PATIENTLY).toContain(`got ${word}\n`);
    }
    talking.endInput();
    const { ending, stdout } = await talking.facts;
    expect([ending, stdout.length]).toEqual([EXITED, 0]);
  });

  test('delivers all input before its end, and all output before the facts', async () => {
    const talking = await start(['echoes.py']);
    talking.send(Buffer.alloc(2 * MB, 'x'));
    talking.endInput();
    await talking.facts;
    expect(talking.heard().length).toBe(2 * MB);
  });

  test('can open /dev/stdin after the input has ended', async () => {
    const talking = await start(['opens_dev_streams.py']);
    talking.send(Buffer.from('second'));
    talking.endInput();
    await talking.facts;
    expect(talking.heard()).toBe('first\nsecond');
  });

  test.for(['0', '1'])('goes on when the program closes descriptor %s', async (descriptor) => {
    const talking = await start(['closes_stream.py', descriptor]);
    talking.send(Buffer.alloc(MB));
    const facts = await talking.facts;
    expect([facts.ending, toText(facts.stderr)]).toEqual([EXITED, 'still here\n']);
  });

  test('can be stopped at once, and stopping it afterwards does nothing to the next', async () => {
    const opened = await box();
    const first = talk(opened, script(['sleeps.py', '20'], { warm: true }));
    first.stop();
    expect((await first.facts).ending).toEqual({ kind: 'stopped' });
    const second = talk(opened, script(['echoes.py']));
    first.send(Buffer.from('late'));
    first.stop();
    second.endInput();
    expect([(await second.facts).ending, second.heard()]).toEqual([EXITED, '']);
  });

  test('counts towards the output limit', async () => {
    const talking = await start(['floods.py', 'stdout'], { limits: { outputBytes: MB } });
    expect((await talking.facts).ending).toEqual(OUTPUT_LIMIT);
    expect(talking.heard().length).toBe(MB);
  });

  test('is held back, at no cost to its wall time, while its listener has a backlog', async () => {
    let received = 0;
    let release = () => {};
    const backlog = new Promise<void>((resolve) => {
      release = resolve;
    });
    const onOutput = (chunk: Uint8Array) => {
      received += chunk.length;
      return backlog;
    };
    const request = script(['floods.py', 'stdout'], { limits: { outputBytes: 4 * MB, wallMs: 1500 } });
    const { facts } = (await box()).converse(request, { onOutput, onWaiting() {} });
    await expect.poll(() => received, PATIENTLY).toBeGreaterThan(0);
    await sleep(1700);
    expect(received).toBeLessThan(MB);
    release();
    expect([(await facts).ending, received]).toEqual([OUTPUT_LIMIT, 4 * MB]);
  });

  test('reports a backlog when the program does not read, until it ends', async () => {
    const talking = await start(['sleeps.py', '20']);
    const backlog = Array.from({ length: 20 }, () => talking.send(Buffer.alloc(MB))).at(-1);
    expect(await Promise.race([backlog, sleep(100, 'waiting')])).toBe('waiting');
    talking.stop();
    await Promise.all([backlog, talking.facts]);
  });

  test('leaves no unread input for the next one', async () => {
    const opened = await box();
    const first = talk(opened, script(['exits.py', '0']));
    first.send(Buffer.from('private'));
    await first.facts;
    const second = talk(opened, script(['echoes.py']));
    second.endInput();
    expect([(await second.facts).ending, second.heard()]).toEqual([EXITED, '']);
  });

  test('has its wall limit extended on request', async () => {
    const talking = await start(['sleeps.py', '0.3'], { limits: { wallMs: 150 } });
    talking.extendWall(20_000);
    expect((await talking.facts).ending).toEqual(EXITED);
  });
}
