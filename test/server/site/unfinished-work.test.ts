/** Work that is still being checked or graded, or that cannot be graded, must never look like a grade or a zero. */
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { saveLmsColumn, saveLmsMember } from '../../../src/course/data/lms.js';
import { Thread } from '../../../src/course/thread.js';
import { planReturn } from '../../../src/server/site/lms/grade-return.js';
import { aval } from '../../support/aval.js';
import { AFTER, gradesIn, NO_NEGATIVES, RIGHT, RUBRIC, SQUARES, SUITE, startSite } from './course.js';

const HANGS = 'import time\ntime.sleep(600)\n';
const PATIENT = { limits: { time: '60s' } };

/** Runs `act` before each call of a thread's method. Returns a function that stops this. */
function before(method: string, act: (thread: Thread<never>, first) => unknown): () => void {
  const { call } = Thread.prototype;
  const spy = vi.spyOn(Thread.prototype, 'call').mockImplementation(async function (name, ...args) {
    if (name === method) await act(this, args[0]);
    return call.call(this, name, ...args);
  });
  onTestFinished(() => spy.mockRestore());
  return () => spy.mockRestore();
}

test('the grades and the release wait for an upload that is being checked, which is then accepted', async () => {
  const site = await startSite({ assignment: { penalty: { perDay: '1 point' } } });
  const [student, instructor] = await Promise.all(['s1', 't1'].map(site.as));
  const events = new EventEmitter();
  before('check', () => events.emit('checking') && once(events, 'go'));
  site.setTime(AFTER);
  const uploading = student.upload('lab', { 'twice.py': RIGHT });
  await once(events, 'checking');
  expect((await instructor.get('/health')).body).toBe('{"status":"ok","waiting":1}');

  const { running } = site;
  const [lab] = running.course.assignments;
  const report = running.reports.update(lab);
  await running.release(lab, 'hidden', { staff: 't1', reason: '' });
  events.emit('go');
  expect((await uploading).status).toBe(303);
  expect((await report).results[0]).toMatchObject({ id: 's1', status: expect.stringMatching(/needs-review|graded/) });
  expect(await site.grades()).toEqual({ s1: 9 });
});

test('an export does not count a student who can still hand in as 0', async () => {
  const site = await startSite();
  const run = (...args: string[]) => aval(args, { cwd: site.root });
  await site.handIn('s1', RIGHT);
  await site.decide('s2', { kind: 'extension', value: '2 days' });
  await site.idle();
  site.setTime(AFTER);
  expect((await run('course', 'report', '.', 'lab')).stderr).toContain('s2 can still hand in');
  expect(gradesIn(readFileSync(join(site.root, 'reports/lab/grades.csv')))).toEqual({ s1: 10, s2: 'needs-review' });
  await run('export', 'gradebook', 'reports/lab', '--out=term.csv');
  expect(readFileSync(join(site.root, 'term.csv'), 'utf8')).toMatch(
    /Pupil 2,,needs review,,no grade yet.*Pupil 3,,missing,0,counted as 0/s,
  );
});

test('the marking page counts work that is being graded, and the LMS gets only its override', async () => {
  const site = await startSite({ suite: { ...PATIENT, rubric: RUBRIC } });
  const { running } = site;
  const instructor = await site.as('t1');
  await site.handIn('s1', HANGS);
  await instructor.get('/staff/lab/marking');
  expect(JSON.parse((await instructor.get('/staff/lab/marking/update')).body).class.notReady).toBe(1);

  saveLmsColumn(running.data.db, 'lab', 'column');
  saveLmsMember(running.data.db, { userId: 'u1', person: 's1', role: 'student' });
  site.setTime(AFTER);
  const [lab] = running.course.assignments;
  await running.release(lab, 'shown', { staff: 't1', reason: '' });
  expect(planReturn(running, lab).unsent).toEqual([]);
  await site.decide('s1', { kind: 'override', change: 'score', value: '9' });
  await running.reports.update(lab);
  expect(planReturn(running, lab).unsent).toMatchObject([{ student: 's1', score: 9 }]);
});

test('the class page is current when it is loaded again, at the address that a wait has left', async () => {
  const site = await startSite();
  const instructor = await site.as('t1');
  const path = '/staff/lab/class/index.html';
  const slow = vi.spyOn(site.running.reports, 'update').mockReturnValueOnce(new Promise(() => {}));
  const query = /url=(.+)/.exec((await instructor.request(path)).headers.get('Refresh'))[1];
  slow.mockRestore();
  const empty = (await instructor.get(path + query)).body;
  await site.handIn('s1', RIGHT);
  await site.idle();
  const again = (await instructor.get(path + query)).body;
  expect([again === empty, again === (await instructor.get(path)).body]).toEqual([false, true]);
});

test('if the grading thread dies once, every upload is still graded', async () => {
  const repair = before('grade', (thread, { attempt }) => {
    if (attempt.student !== 's2') return undefined;
    repair();
    return thread.end();
  });
  const site = await startSite();
  await site.handIn('s1', RIGHT);
  await site.handIn('s2', NO_NEGATIVES);
  expect(await site.grades()).toEqual({ s1: 10, s2: 7.5 });
  expect(site.logged.filter(({ level }) => level === 'error')).toMatchObject([
    { detail: expect.stringContaining('the grading-thread has ended') },
  ]);
});

test('an attempt that always ends the grading thread is a judge error, and stops no other attempt', async () => {
  const repair = before('grade', (thread, { attempt }) => attempt.id === 1 && thread.end());
  const site = await startSite({ assignment: { attempts: 1 } });
  await site.handIn('s1', SQUARES);
  await site.handIn('s2', NO_NEGATIVES);
  expect(await site.grades()).toEqual({ s1: 'judge-error', s2: 7.5 });
  const instructor = await site.as('t1');
  expect((await instructor.get('/staff/lab')).text).toMatch(/1 student has a judge error.*Run the failed tests again/);
  await site.handIn('s1', RIGHT);
  expect(await site.grades()).toEqual({ s1: 10, s2: 7.5 });

  repair();
  await site.decide('s1', { kind: 'counting-attempt', value: '1' });
  await instructor.post('/staff/lab/retry');
  expect(await site.grades()).toEqual({ s1: 2.5, s2: 7.5 });
});

test('a confirmation that was under way when the thread died is not blamed for it', async () => {
  const suite = { limits: { time: '200ms', wall: '300ms' }, tests: SUITE.tests.slice(0, 1) };
  const site = await startSite({ suite });
  await site.handIn('s2', RIGHT);
  await site.idle();
  const events = new EventEmitter();
  let dying: Promise<void> | undefined;
  // The first confirmation waits until the course is read again. From then on, the regrade of s2 ends the thread.
  before('grade', async (thread, { kind, attempt }) => {
    if (kind === 'regrade' && attempt.student === 's2') dying = thread.end();
    else if (kind === 'confirm' && events.emit('confirming')) await once(events, 'read');
    await dying;
  });
  await Promise.all([once(events, 'confirming'), site.handIn('s1', HANGS)]);
  site.edit({ suite: { ...suite, points: 20 } });
  await (await site.as('t1')).post('/course/reload');
  events.emit('read');
  expect((await site.grades()).s1).toBe(0);
  expect(site.logged.filter(({ event }) => event === 'an attempt cannot be graded')).toMatchObject([{ attempt: 1 }]);
});
