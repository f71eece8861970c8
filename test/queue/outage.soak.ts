/** These tests wait for the real timeouts, so they are too slow for the quick suite. */
import { describe, test } from 'vitest';
import { cluster, gatedClass, until } from './cluster.js';

describe.concurrent('a long outage', () => {
  test('of Redis ends the batch with a clear error, and the worker waits for the next batch', async (context) => {
    const { expect } = context;
    const site = await cluster(context);
    const gate = gatedClass(site, ['a', 'b'], 1);
    const worker = await site.worker('one');
    gate.letThrough('a');
    const first = site.grade([], { AVAL_QUEUE_GRACE: '10' });
    await until(() => gate.stored() === 1 && gate.runs().length === 2);
    await site.redis.kill();
    const { exitCode, stderr } = await first.ended;
    expect(exitCode).toBe(3);
    expect(stderr).toMatch(/has not worked for 10 s: .*ECONNREFUSED.*The finished work is kept/);
    gate.open();
    await site.redis.start();
    await worker.says('Redis is back');
    expect((await site.grade().ended).results()).toMatchObject({ ...gate.fullMarks, counts: { ran: 1, reused: 1 } });
  });

  test('of Redis does not keep a worker or a coordinator from stopping', async (context) => {
    const site = await cluster(context);
    const gate = gatedClass(site, ['a']);
    const worker = await site.worker('one');
    const grading = site.grade();
    await until(() => gate.runs().length === 1);
    await site.redis.kill();
    await worker.says('is not working');
    const stopped = await Promise.all([worker.stop('SIGTERM'), grading.stop('SIGINT')]);
    context.expect(stopped.map(({ exitCode }) => exitCode)).toEqual([130, 130]);
  });

  test('of the only worker with a language affects only the submissions in that language', async (context) => {
    const site = await cluster(context);
    const gate = gatedClass(site, ['a'], 1);
    site.write({ 'class/b.c': 'int main(void) { for (;;); }' });
    const [full] = await Promise.all([site.worker('full', [], { PATH: process.env.PATH ?? '' }), site.worker('bare')]);
    gate.open();
    const grading = site.grade([], { AVAL_QUEUE_GRACE: '10' });
    await full.says('Taking C jobs');
    await full.stop('SIGTERM');
    context
      .expect((await grading.ended).results().submissions)
      .toMatchObject([
        { score: 100 },
        { status: 'judge-error', reason: context.expect.stringContaining('no worker that is running has') },
      ]);
  });
});
