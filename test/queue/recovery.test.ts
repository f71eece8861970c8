import { describe, test } from 'vitest';
import { cluster, gatedClass, until, workersOf } from './cluster.js';

describe('a batch', () => {
  test('continues when a worker is killed during a job', async (context) => {
    const site = await cluster(context);
    const gate = gatedClass(site, ['a', 'b', 'c']);
    // With a short grace period, the killed worker's locks expire soon, and the other worker checks for that often.
    const quick = { AVAL_QUEUE_GRACE: '9' };
    const [killed] = await Promise.all([site.worker('killed', [], quick), site.worker('other', [], quick)]);
    const grading = site.grade();
    await until(() => gate.runs().length >= 2);
    await killed.stop('SIGKILL');
    gate.open();
    const results = (await grading.ended).results();
    context.expect(results).toMatchObject(gate.fullMarks);
    context.expect(workersOf(results)).toEqual(['other']);
  });

  test('resumes after its coordinator is killed, and runs nothing twice', async (context) => {
    const { expect } = context;
    const site = await cluster(context);
    const gate = gatedClass(site, ['a', 'b', 'c', 'd']);
    await Promise.all([site.worker('one'), site.worker('two')]);
    gate.letThrough('a');
    const first = site.grade();
    await until(() => gate.stored() === 1 && gate.runs().includes('b 1') && gate.runs().includes('c 1'));
    await first.stop('SIGKILL');
    // Now a is stored, b finishes with no coordinator, c keeps running, and d is waiting or running.
    gate.letThrough('b');
    await until(() => gate.runs().includes('b 2'));
    const second = site.grade();
    await until(() => gate.stored() === 2);
    gate.open();
    expect((await second.ended).results()).toMatchObject({ ...gate.fullMarks, counts: { ran: 6, reused: 2 } });
    expect(gate.runs().sort()).toEqual(['a 1', 'a 2', 'b 1', 'b 2', 'c 1', 'c 2', 'd 1', 'd 2']);
  });

  test('with --fresh reuses nothing from an interrupted batch', async (context) => {
    const site = await cluster(context);
    const gate = gatedClass(site, ['a'], 1);
    const worker = await site.worker('one');
    const first = site.grade();
    await until(() => gate.runs().length === 1);
    context.expect((await first.stop('SIGINT')).exitCode).toBe(130);
    gate.open();
    await worker.says('Judged 1 Python job');
    context.expect((await site.grade(['--fresh']).ended).results()).toMatchObject(gate.fullMarks);
    context.expect(gate.runs()).toEqual(['a 1', 'a 1']);
  });

  test.for(['with', 'without'])('continues when Redis restarts %s its data', async (data, context) => {
    const site = await cluster(context);
    const gate = gatedClass(site, ['a', 'b', 'c', 'd']);
    await Promise.all([site.worker('one'), site.worker('two')]);
    const grading = site.grade();
    await until(() => gate.runs().length >= 2);
    if (data === 'with') await site.client.save();
    await site.redis.kill();
    gate.open();
    await until(() => gate.runs().length >= 4);
    await site.redis.start();
    context.expect((await grading.ended).results()).toMatchObject(gate.fullMarks);
    context.expect(gate.stored()).toBe(4);
  });

  test('sends again the files that Redis has lost or damaged', async (context) => {
    const site = await cluster(context);
    const gate = gatedClass(site, ['a', 'b', 'c'], 1);
    await site.worker('one');
    const grading = site.grade();
    await until(async () => gate.runs().length === 1 && (await site.client.keys('aval:*-0')).length === 3);
    const keys = await site.client.keys('aval:file:*');
    for (const key of keys) context.expect(await site.client.ttl(key)).toBeGreaterThan(0);
    for (const key of keys) {
      const content = await site.client.get(key);
      if (content?.includes('STUDENT = "b"')) await site.client.del(key);
      if (content?.includes('STUDENT = "c"')) await site.client.set(key, 'print(0)');
    }
    gate.open();
    context.expect((await grading.ended).results()).toMatchObject(gate.fullMarks);
  });

  test('ends with a clear error when its last worker stops, and the job returns to the queue', async (context) => {
    const { expect } = context;
    const site = await cluster(context);
    const gate = gatedClass(site, ['a', 'b'], 1);
    const worker = await site.worker('one');
    gate.letThrough('a');
    const first = site.grade([], { AVAL_QUEUE_GRACE: '1' });
    await until(() => gate.stored() === 1 && gate.runs().includes('b 1'));
    expect((await worker.stop('SIGTERM')).exitCode).toBe(130);
    const [waiting = ''] = await site.client.keys('aval:*:wait');
    const [id] = await site.client.lrange(waiting, 0, -1);
    expect(await site.client.hmget(waiting.replace(/wait$/, id ?? ''), 'name', 'atm')).toEqual(['judge', null]);
    const { exitCode, stderr } = await first.ended;
    expect(exitCode).toBe(3);
    expect(stderr).toContain('no worker has been there to take jobs for 1 s. The finished work is kept');
    gate.open();
    await site.worker('two');
    const results = (await site.grade().ended).results();
    expect(results).toMatchObject({ ...gate.fullMarks, counts: { ran: 1, reused: 1 } });
    expect(workersOf(results)).toEqual(['one', 'two']);
  });
});
