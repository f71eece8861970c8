/** The extra tests for supervised runners. */
import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { completeLimits } from '../../../src/core/model/limits.js';
import { toText } from '../../../src/core/text/bytes.js';
import { needsPrograms } from '../../support/needs.js';
import { build, EXITED, fixture, isRunning, NOTHING, PATIENTLY, type Subject, script, talk } from './harness.js';

const KB_PER_MB = 1024;

export function describeSupervision(subject: Subject): void {
  describe('the measurements', () => figures(subject));
  describe('a wait for input', () => waiting(subject));

  test('a child in a session of its own ends with the run', async () => {
    const mark = randomUUID();
    expect((await subject.run(['leaves_child.py', mark, 'escape'], { warm: true })).ending).toEqual(EXITED);
    expect(isRunning(mark)).toBe(false);
  });

  test.for(['SIGKILL', 'SIGSTOP'])('a program keeps its facts after a %s to the warm server', async (signal) => {
    const box = await subject.box();
    const facts = await box.run(script(['signals_parent.py', signal], { warm: true }), NOTHING);
    expect(facts.ending).toEqual({ kind: 'exit', status: 7 });
    expect((await box.run(script(['exits.py', '0'], { warm: true }), NOTHING)).ending).toEqual(EXITED);
  });
}

/** What `user` and `sandbox` add. */
export function describeConfinement({ run }: Subject): void {
  test('processes are capped', async () => {
    const forked = Number(toText((await run(['forks_many.py'])).stdout));
    expect(forked).toBeGreaterThan(50);
    expect(forked).toBeLessThan(64);
  });

  test('signals do not reach the supervisor', async () => {
    const facts = await run(['signals_parent.py', 'SIGINT', 'SIGTERM', 'SIGSTOP', 'SIGKILL']);
    expect(facts.ending).toEqual({ kind: 'exit', status: 7 });
  });
}

function figures({ run, box }: Subject): void {
  test.for(['thread', 'children'])('count the CPU time of %s', async (where) => {
    const { ending, usage } = await run(['burns_cpu.py', where, '0.12'], { warm: where === 'thread' });
    expect(ending).toEqual(EXITED);
    expect(usage.cpuMs).toBeGreaterThanOrEqual(115);
  });

  test('stop children at the CPU limit', async () => {
    const { ending, usage } = await run(['burns_cpu.py', 'children', '10'], { limits: { cpuMs: 150, wallMs: 20_000 } });
    expect(ending).toEqual({ kind: 'limit', limit: 'cpu' });
    expect(usage.cpuMs).toBeLessThan(8000);
  });

  test('do not count sleep as CPU time', async () => {
    const { usage } = await run(['sleeps.py', '0.2'], { warm: true });
    expect(usage.cpuMs).toBeLessThan((usage.wallMs ?? 0) - 150);
  });

  test.for([
    { how: 'alone', mb: '70', seconds: '0', exceeds: true },
    { how: 'each', mb: '25', seconds: '15', exceeds: true },
    { how: 'shared', mb: '25', seconds: '0.2', exceeds: false },
  ])('check $mb MB, $how, against the memory limit', async ({ how, mb, seconds, exceeds }) => {
    const { ending, usage } = await run(['eats_memory.py', how, mb, seconds], { limits: { memoryKb: 64 * KB_PER_MB } });
    expect(ending).toEqual(exceeds ? { kind: 'limit', limit: 'memory' } : EXITED);
    expect(usage.memoryKb).toBeGreaterThan((exceeds ? 64 : 25) * KB_PER_MB);
  });

  test("leave out the supervisor's own memory, and still limit a program that ends before the first sample", async () => {
    const opened = await box();
    const request = { command: ['/bin/true'], limits: completeLimits() };
    expect((await opened.run(request, NOTHING)).usage.memoryKb).toBeLessThan(5 * KB_PER_MB);
    const tight = await opened.run({ ...request, limits: completeLimits({ memoryKb: 10 }) }, NOTHING);
    expect(tight.ending).toEqual({ kind: 'limit', limit: 'memory' });
  });
}

function waiting({ box }: Subject): void {
  test.for([false, true])('is reported once after each answer (warm: %s)', async (warm) => {
    const talking = talk(await box(), script(['answers_lines.py'], { warm }));
    let expected = '<waiting>';
    for (const word of ['one', 'two']) {
      await expect.poll(talking.heard, PATIENTLY).toBe(expected);
      talking.send(Buffer.from(`${word}\n`));
      expected += `got ${word}\n<waiting>`;
    }
    await expect.poll(talking.heard, PATIENTLY).toBe(expected);
    talking.stop();
    await talking.facts;
    expect(talking.heard()).toBe(expected);
  });

  test('is not reported if more input was sent meanwhile', async () => {
    const talking = talk(await box(), script(['answers_lines.py'], { warm: true }));
    await expect.poll(talking.heard, PATIENTLY).toBe('<waiting>');
    talking.send(Buffer.from('one\n'));
    // Block Node, so that the next `waiting` reply has already been written when the second line is sent.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
    talking.send(Buffer.from('two\n'));
    await expect.poll(talking.heard, PATIENTLY).toBe('<waiting>got one\ngot two\n<waiting>');
    talking.stop();
    await talking.facts;
  });

  test.for([
    ['first', 'sleep'],
    ['thread', 'spin'],
    ['thread', 'timer'],
    ['child', 'sleep'],
  ])('is not reported while other work continues (%s, %s)', async (args) => {
    const talking = talk(await box(), script(['works_beside_reader.py', ...args], { warm: true }));
    await expect.poll(talking.heard, PATIENTLY).toContain('<waiting>');
    talking.stop();
    await talking.facts;
    expect(talking.heard()).toBe('done<waiting>');
  });

  test('is reported for a C program that does not flush', async (context) => {
    needsPrograms(context, 'gcc');
    const opened = await box([fixture('forgets_to_flush.c')]);
    await build(opened, 'gcc', '-o', 'main', 'forgets_to_flush.c');
    const talking = talk(opened, { command: ['./main'], limits: completeLimits() });
    await expect.poll(talking.heard, PATIENTLY).toBe('<waiting>');
    talking.endInput();
    expect((await talking.facts).ending).toEqual(EXITED);
  });
}
