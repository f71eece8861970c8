import { describe, test } from 'vitest';
import { cluster, gatedClass, until, workersOf } from './cluster.js';

describe('a batch', () => {
  test('outlives a worker that is killed in mid-job', async (context) => {
    const site = await cluster(context);
    const gate = gatedClass(site, ['a', 'b', 'c']);
    // Its locks run out soon, and the other looks for that often.
    const quick = { AVAL_QUEUE_GRACE: '9' };
    const [doomed] = await Promise.all([site.worker('doomed', [], quick), site.worker('other', [], quick)]);
    const grading = site.grade();
    await until(() => gate.runs().length >= 2);
    await doomed.stop('SIGKILL');
    gate.open();
    const results = (await grading.ended).results();
    context.expect(results).toMatchObject(gate.fullMarks);
    context.expect(workersOf(results)).toEqual(['other']);
  });

  test('goes on from where its coordinator was killed, running nothing twice', async (context) => {
    const { expect } = context;
    const site = await cluster(context);
    const gate = gatedClass(site, ['a', 'b', 'c', 'd']);
    await Promise.all([site.worker('one'), site.worker('two')]);
    gate.letThrough('a');
    const first = site.grade();
    await until(() => gate.stored() === 1 && gate.runs().includes('b 1') && gate.runs().includes('c 1'));
    await first.stop('SIGKILL');
    // Now a is stored, b finishes with nobody to hear of it, c stays under way, and d is waiting or under way.
    gate.letThrough('b');
    await until(() => gate.runs().includes('b 2'));
    const second = site.grade();
    await until(() => gate.stored() === 2);
    gate.open();
    expect((await second.ended).results()).toMatchObject({ ...gate.fullMarks, counts: { ran: 6, reused: 2 } });
    expect(gate.runs().sort()).toEqual(['a 1', 'a 2', 'b 1', 'b 2', 'c 1', 'c 2', 'd 1', 'd 2']);
  });

  test('with --fresh takes nothing from one that was cut short', async (context) => {
    const site = await cluster(context);
    const gate = gatedClass(site, ['a'], 1);
    const worker = await site.worker('one');
    const first = site.grade();
    await until(() => gate.runs().length === 1);
    context.expect((await first.stop('SIGINT')).exitCode).toBe(130);
    gate.open();
    await worker.says('TestRun 1 Python job');
    context.expect((await site.grade(['--fresh']).ended).results()).toMatchObject(gate.fullMarks);
    context.expect(gate.runs()).toEqual(['a 1', 'a 1']);
  });

  test.for(['with', 'without'])('outlives a Redis that restarts %s its data', async (data, context) => {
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

  test('ends clearly when its last worker stops, which hands its job back', async (context) => {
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
