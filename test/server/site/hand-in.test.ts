import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { attemptsOf } from '../../../src/course/data/attempts.js';
import { handIn, RefusedUpload } from '../../../src/course/uploads/hand-in.js';
import type { SiteClient } from '../../support/site-client.js';
import { AFTER, NO_NEGATIVES, RIGHT, SQUARES, startSite, type TestSite } from './course.js';

const bytes = (text: string) => new TextEncoder().encode(text);
const stored = (site: TestSite) => attemptsOf(site.running.data.db, 'lab');

/** Sends all of an upload but its end. The result sends the rest, and gives the reply's status. */
async function beginUpload(client: SiteClient, source: string) {
  const cookie = [...client.cookies].map((pair) => pair.join('=')).join('; ');
  const headers = { cookie, 'Content-Type': 'multipart/form-data; boundary=B', Expect: '100-continue' };
  const sending = request(`${client.address}/assignments/lab/attempts`, { method: 'POST', headers, agent: false });
  const replied = once(sending, 'response');
  await once(sending, 'continue');
  sending.write(`--B\r\nContent-Disposition: form-data; name="files"; filename="twice.py"\r\n\r\n${source}`);
  return async () => {
    sending.end('\r\n--B--\r\n');
    const [reply] = await replied;
    reply.resume();
    return reply.statusCode;
  };
}

test('a receipt has the time and the hash, and the same files again use no attempt', async () => {
  const site = await startSite();
  const student = await site.as('s1');
  const { location } = await student.upload('lab', { 'Twice (1).PY': RIGHT });
  const { text } = await student.get(location);
  expect(text).toContain('Arrived Tue, 10 Nov 2026, 12:00:00 GMT-3 on time');
  expect(text).toContain(`SHA-256 ${createHash('sha256').update(RIGHT).digest('hex')}`);
  expect(text).toContain('renamed Twice (1).PY to twice.py Attempts 2 of 3 left');
  expect((await student.get(`${location}/files/0`)).body).toBe(RIGHT);
  site.setTime(AFTER);
  expect((await student.upload('lab', { 'Twice (1).PY': RIGHT })).location).toBe(`${location}?repeat`);
  expect(stored(site)).toHaveLength(1);
});

test('files that cannot be run are refused at once, and use no attempt', async () => {
  const site = await startSite({ course: { maxUpload: '200KB' } });
  const student = await site.as('s1');
  const many = Object.fromEntries(Array.from({ length: 101 }, (_, at) => [`f${at}.py`, RIGHT]));
  const refusals: [Record<string, string | Uint8Array>, number, string][] = [
    [{}, 422, 'Choose a file'],
    [{ 'twice.py': '' }, 422, 'Your files are empty'],
    [{ 'twice.pdf': '%PDF-1.4' }, 422, 'cannot be run: no source file found'],
    [{ 'a.py': RIGHT, 'b.py': SQUARES }, 422, 'cannot be run: cannot tell which file to run: a.py, b.py'],
    [{ 'twice.zip': zipSync({ 'twice.py': bytes(RIGHT) }).slice(0, 60) }, 422, 'cannot be run: twice.zip'],
    [{ 'twice.zip': zipSync({ 'twice.py': new Uint8Array(40 * 2 ** 20) }) }, 422, '32 MB'],
    [{ 'all.zip': zipSync({ 'twice.py': bytes('x = 1\n'.repeat(400_000)) }) }, 422, 'at most 2 MB of source code'],
    [{ '../twice.py': RIGHT }, 422, 'cannot be called "../twice.py"'],
    [many, 422, 'at most 100 files'],
    [{ 'twice.py': '#'.repeat(200 * 1024 + 1) }, 413, 'at most 200 KB'],
    [{ 'twice.py': '#'.repeat(300 * 1024) }, 413, 'at most 200 KB'],
  ];
  for (const [files, status, message] of refusals) {
    const reply = await student.upload('lab', files);
    expect([reply.status, reply.text]).toEqual([status, expect.stringContaining(message)]);
    expect(reply.text).toMatch(/no attempt was used.*3 of 3 left/);
  }
  expect(await (await beginUpload(student, '#'.repeat(300 * 1024)))()).toBe(413);
  await student.get('/?locale=pt-BR');
  expect((await student.upload('lab', { 'a.txt': 'text' })).text).toContain('nenhum código-fonte encontrado');
  expect(stored(site)).toEqual([]);
});

test('parallel uploads cannot pass the limit on attempts', async () => {
  const site = await startSite({ assignment: { attempts: 2 } });
  const student = await site.as('s1');
  const finishes = await Promise.all([1, 2, 3].map((n) => beginUpload(student, `${RIGHT}# ${n}`)));
  expect((await student.upload('lab', { 'twice.py': RIGHT })).status).toBe(429);
  expect((await Promise.all(finishes.map((finish) => finish()))).sort()).toEqual([303, 303, 403]);

  // The site lets only three in at once. The limit also holds for more, and without the student's own queue.
  const [assignment] = site.running.course.assignments;
  const upload = (n: number) => ({
    student: 's2',
    arrivedAt: site.running.now(),
    readFiles: async () => [{ path: 'twice.py', content: bytes(`${RIGHT}# ${n}`) }],
  });
  const outcomes = await Promise.allSettled(
    Array.from({ length: 30 }, (_, n) => handIn(site.running, site.running.checker, assignment, upload(n))),
  );
  expect(outcomes.filter(({ reason }) => reason instanceof RefusedUpload)).toHaveLength(28);
  expect(stored(site).map(({ student, number }) => `${student} ${number}`)).toEqual(['s1 1', 's1 2', 's2 1', 's2 2']);

  await site.decide('s1', { kind: 'extra-attempts', value: '1' });
  expect((await student.upload('lab', { 'twice.py': SQUARES })).status).toBe(303);
  expect((await student.upload('lab', { 'twice.py': RIGHT })).text).toContain('You have no attempts left');
});

test('a deadline holds to the second, across a change of the clocks', async () => {
  // New York goes from UTC-4 to UTC-5 at 02:00 on 1 November, so that day has 25 hours.
  const times = { opens: '2026-10-20', deadline: '2026-10-31 23:59', closes: '2026-11-02 23:59' };
  const site = await startSite({
    course: { timeZone: 'America/New_York' },
    assignment: { ...times, penalty: { perDay: '10%' } },
  });
  const arrivals = {
    s1: '2026-11-01T03:59:59.999Z',
    s2: '2026-11-01T04:00:00Z',
    s3: '2026-11-02T04:59:59.999Z',
    s4: '2026-11-02T05:00:00Z',
  };
  for (const [id, time] of Object.entries(arrivals)) {
    site.setTime(time);
    await site.handIn(id, RIGHT);
  }
  expect(await site.grades()).toEqual({ s1: 10, s2: 9, s3: 9, s4: 8 });

  const student = await site.as('s4');
  site.setTime('2026-11-03T04:59:59.999Z');
  expect((await student.get('/assignments/lab')).text).toContain('is 2 days late. It will count in place of attempt 1');
  expect((await student.upload('lab', { 'twice.py': `${RIGHT}# 2` })).status).toBe(303);
  // The upload starts in time, and its last byte does not.
  const finish = await beginUpload(student, `${RIGHT}# 3`);
  site.setTime('2026-11-03T05:00:00Z');
  expect(await finish()).toBe(403);

  await site.decide('s3', { kind: 'extension', value: '1 day' });
  await site.decide('s4', { kind: 'extension', value: '1 day' });
  expect(await site.grades()).toEqual({ s1: 10, s2: 9, s3: 10, s4: 9 });
});

test('hiding the grades again does not reopen the uploads, and work that can still come is not a zero', async () => {
  const site = await startSite({ assignment: { penalty: { perDay: '10%' } } });
  const [student, instructor] = await Promise.all(['s1', 't1'].map(site.as));
  const totalOfFirst = async () => (await instructor.get('/course/gradebook.csv')).body.split('\n')[1];
  site.setTime(AFTER);
  expect(await totalOfFirst()).toContain('pending,,no grade yet');
  await site.release();
  expect((await instructor.post('/staff/lab/release', { release: 'none' })).status).toBe(409);
  await site.release('hidden');
  expect(await totalOfFirst()).toContain('missing,0,counted as 0');
  expect((await student.get('/assignments/lab/feedback')).status).toBe(403);
  expect((await student.upload('lab', { 'twice.py': RIGHT })).status).toBe(403);
  await site.release('none');
  expect((await student.upload('lab', { 'twice.py': RIGHT })).status).toBe(303);
});

test('too many requests are refused with the time to wait, and only for the one who sent them', async () => {
  const site = await startSite();
  const [eager, other] = await Promise.all(['s1', 's2'].map(site.as));
  let refused: Awaited<ReturnType<typeof eager.upload>>;
  do refused = await eager.upload('lab', { 'notes.txt': 'text' });
  while (refused.status === 422);
  expect([refused.status, refused.text]).toEqual([
    429,
    expect.stringMatching(/Too many requests. Try again in \d second/),
  ]);
  expect(Number(refused.headers.get('Retry-After'))).toBeGreaterThan(0);
  expect((await other.upload('lab', { 'twice.py': RIGHT })).status).toBe(303);
  expect((await other.post('/sign-out', { text: 'x'.repeat(200_000) })).status).toBe(413);
});

test('a form that does not say its length is read, up to the same limit', async () => {
  const site = await startSite();
  const instructor = await site.as('t1');
  const post = (text: string) =>
    instructor.request('/staff/lab/release', { method: 'POST', body: new Blob([text]).stream(), duplex: 'half' });
  expect((await post(`release=shown&reason=${'x'.repeat(200_000)}`)).status).toBe(413);
  expect((await post('release=shown')).status).toBe(303);
  expect((await instructor.get('/staff/lab')).text).toContain('The grades are released');
});

test('before the release, a student cannot tell a program that fails hidden tests from one that passes them', async () => {
  // In the whole grade, a hidden test that fails takes the points of the open ones in its group.
  const tests = [
    { name: 'two', input: '2', output: '4' },
    { name: 'secret-negative', input: '-7003', output: '-14006', hidden: true },
  ];
  const site = await startSite({
    assignment: { counts: 'best' },
    suite: { tests: tests.map((each) => ({ ...each, group: 'all' })), groups: { all: { scoring: 'all-or-nothing' } } },
  });
  const padded = RIGHT.padEnd(NO_NEGATIVES.length);
  const seen: string[][] = [];
  for (const [id, sources] of Object.entries({ s1: [padded, NO_NEGATIVES], s2: [NO_NEGATIVES, padded] })) {
    const receipts = [await site.handIn(id, sources[0]), await site.handIn(id, sources[1])];
    await site.idle();
    const student = await site.as(id);
    const paths = ['/', '/assignments/lab', '/assignments/lab/feedback', ...receipts, `${receipts[0]}/status`];
    const bodies = await Promise.all(paths.map(async (path) => (await student.get(path)).body));
    seen.push(bodies.map((body) => body.replace(/Pupil \d \(s\d\)|attempts\/\d|[0-9a-f]{64}|[\d.]+ m?s\b/g, '')));
  }
  expect(seen[0]).toEqual(seen[1]);
  expect(seen.join()).not.toMatch(/secret|7003/);
  expect(await site.grades()).toEqual({ s1: 10, s2: 10 });

  const student = await site.as('s1');
  await site.release();
  expect((await student.get('/assignments/lab/feedback')).status).toBe(403);
  site.setTime(AFTER);
  expect((await student.get('/assignments/lab')).text).toMatch(
    /Grade 10 out of 10.*Attempt 2 Tue.*0 out of 10 Attempt 1 counts/,
  );
  const feedback = await student.get('/assignments/lab/feedback');
  expect(feedback.text).toContain('hidden-1 ✓ accepted');
  expect(feedback.body).not.toMatch(/secret|7003/);

  await site.decide('s1', { kind: 'extension', value: '2026-11-23' });
  expect((await student.get('/assignments/lab/feedback')).status).toBe(403);
  expect((await student.get('/')).text).not.toContain('Grade');
  expect((await student.upload('lab', { 'twice.py': SQUARES })).status).toBe(303);
});
