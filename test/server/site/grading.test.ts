import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { attemptsOf, findAttempt } from '../../../src/course/data/attempts.js';
import { pathOfFile } from '../../../src/course/data/files.js';
import { digest } from '../../../src/node/files/fingerprint.js';
import { work } from '../../../src/workflows/worker.js';
import { ROOT } from '../../support/aval.js';
import { folderWith } from '../../support/folder.js';
import { needsPrograms } from '../../support/needs.js';
import { startRedis } from '../../support/redis-server.js';
import { useRunner } from '../../support/runners.js';
import {
  AFTER,
  gradesIn,
  NO_NEGATIVES,
  RIGHT,
  SQUARES,
  SUITE,
  serveFolder,
  startSite,
  type TestSite,
} from './course.js';

const CHECKER =
  'import sys\nsys.exit(0 if open(sys.argv[2]).read().split() == open(sys.argv[3]).read().split() else 1)\n';
/** Status 3 means that the checker itself has failed. */
const FRAGILE_CHECKER = `import sys\nif "?" in open(sys.argv[2]).read(): sys.exit(3)\n${CHECKER}`;
const withChecker = (checker: string) => ({
  suite: { compare: { checker: 'checker.py', protocol: 'testlib' } },
  files: { 'lab/checker.py': checker },
});

const gradedEvents = (site: TestSite) => site.logged.filter(({ event }) => event === 'graded');

async function regrade(site: TestSite) {
  const instructor = await site.as('t1');
  await instructor.post('/course/reload');
  const preview = await instructor.get('/staff/lab/regrade');
  const version = /name="version" value="(\w+)"/.exec(preview.body)?.[1];
  return { preview, apply: () => instructor.post('/staff/lab/regrade', { version, reason: 'a test was wrong' }) };
}

test('a judge error uses no attempt, and gives no grade until it is repaired', async () => {
  const site = await startSite({ ...withChecker(FRAGILE_CHECKER), assignment: { attempts: 2 } });
  await site.handIn('s1', SQUARES);
  const receipt = await site.handIn('s1', 'print("?")\n');
  expect(await site.grades()).toEqual({ s1: 'judge-error' });
  expect((await (await site.as('s1')).get(receipt)).text).toMatch(
    /1 of 2 left.*The judge failed.*This upload used no attempt/,
  );
  const instructor = await site.as('t1');
  expect((await instructor.get('/staff/lab')).text).toContain('1 student has a judge error');
  await instructor.post('/staff/lab/retry');
  await site.idle();
  expect(gradedEvents(site).map(({ kind }) => kind)).toEqual(['upload', 'upload', 'confirm', 'confirm']);

  site.edit({ ...withChecker(CHECKER), assignment: { attempts: 2 } });
  await (await regrade(site)).apply();
  expect(await site.grades()).toEqual({ s1: 0 });
  await site.decide('s1', { kind: 'counting-attempt', value: '1' });
  expect(await site.grades()).toEqual({ s1: 2.5 });
  expect((await (await site.as('s1')).get('/assignments/lab')).text).toContain(
    '1 of 2 left. The teaching staff chose attempt 1',
  );
});

test('a judge error gives its attempt back at once, although the grading is busy', async () => {
  const { suite, files } = withChecker(FRAGILE_CHECKER);
  const site = await startSite({ suite: { ...suite, limits: { time: '30s' } }, files, assignment: { attempts: 1 } });
  await site.handIn('s2', 'import time\ntime.sleep(600)\n');
  await (await site.as('s1')).waitForResult(await site.handIn('s1', 'print("?")\n'));
  await site.handIn('s1', RIGHT);
});

test('the staff settle a review by naming the file to run', async () => {
  const site = await startSite();
  const student = await site.as('s1');
  const { location } = await student.upload('lab', { 'twice.py': 'print("Hello")\n', 'work.py': NO_NEGATIVES });
  expect(await site.grades()).toEqual({ s1: 'needs-review' });
  expect((await student.get(location)).text).toMatch(
    /3 of 3 left.*cannot be graded: twice.py was run and fails.*work.py/,
  );
  await site.decide('s1', { kind: 'counting-attempt', value: '1', entry: 'work.py' });
  expect(await site.grades()).toEqual({ s1: 7.5 });
  await site.decide('s1', { kind: 'counting-attempt', value: '' });
  expect(await site.grades()).toEqual({ s1: 'needs-review' });
});

test('a result is dropped if the file to run was changed while it ran', async () => {
  const site = await startSite({ assignment: { counts: 'best' } });
  await (await site.as('s1')).upload('lab', { 'twice.py': RIGHT, 'other.py': SQUARES });
  await site.handIn('s1', NO_NEGATIVES);
  await site.idle();
  const { running } = site;
  const choose = (choice: object) =>
    running.decide(
      running.course.assignments[0],
      's1',
      { kind: 'counting-attempt', ...choice },
      { staff: 't1', reason: 'why' },
    );
  choose({ number: 1, entry: 'other.py' });
  while (running.grader.placeOf(1) !== undefined) await setImmediate();
  choose({});
  expect(await site.grades()).toEqual({ s1: 10 });
});

test("the grading thread's end closes no file of the rest of the site", async () => {
  const site = await startSite({ assignment: { suite: join(ROOT, 'examples/guess-the-number'), id: 'lab' } });
  await site.handIn('s1', readFileSync(join(ROOT, 'examples/guess-the-number/halve.py'), 'utf8'));
  await site.idle();
  const files = Array.from({ length: 100 }, () => openSync(join(site.root, 'class.csv'), 'r'));
  await site.stop();
  expect(files.filter((file) => readFileSync(file, 'utf8').startsWith('id,name'))).toEqual(files);
  for (const file of files) closeSync(file);
});

test('a suite that can no longer be read does not stop the other assignments', async () => {
  const old = JSON.stringify({ limits: { time: '30s' }, tests: [{ input: '1', output: '2' }] });
  let site = await startSite({
    course: { assignments: [{ suite: 'old' }, { suite: 'lab' }] },
    files: { 'old/suite.yaml': old },
  });
  await site.handIn('s1', 'import time\ntime.sleep(600)\n', 'old');
  await site.stop();
  rmSync(pathOfFile(site.running.data.path, digest(Buffer.from(old))));
  writeFileSync(join(site.root, 'old/suite.yaml'), 'broken');
  site = await serveFolder(site.root);
  await site.handIn('s1', RIGHT);
  expect(await site.grades()).toEqual({ s1: 10 });
  expect((await (await site.as('s1')).get('/')).text).toMatch(/old.*being graded.*Twice.*Passed 2 of 2/);
  expect((await (await site.as('t1')).get('/staff/old')).text).toContain('missing or damaged');
});

test('a student is told of an exercise that is missing or does not build, even if all its tests are hidden', async () => {
  const exercise = (entry: string, hidden: boolean) =>
    JSON.stringify({ entry, tests: [{ input: '2', output: '4', hidden }] });
  const site = await startSite({
    files: {
      'lab/suite.yaml': 'exercises: [{ suite: a, points: 5 }, { suite: b, points: 5 }, { suite: fit, points: 1 }]',
      'lab/a/suite.yaml': exercise('a.py', false),
      'lab/b/suite.yaml': exercise('b.py', true),
    },
  });
  const student = await site.as('s1');
  const first = await student.upload('lab', { 'a.py': RIGHT });
  expect((await student.get(first.location)).text).toContain('No file was found for: b, fit.');
  const second = await student.upload('lab', { 'a.py': RIGHT, 'b.py': 'print(\n' });
  expect(await site.grades()).toEqual({ s1: 5 });
  expect((await student.get(second.location)).text).toMatch(/b: What went wrong.*SyntaxError/);
});

test('a changed suite changes nothing, even after a restart, until its regrade is applied', async () => {
  let site = await startSite();
  await site.handIn('s1', RIGHT);
  await site.handIn('s2', NO_NEGATIVES);
  expect(await site.grades()).toEqual({ s1: 10, s2: 7.5 });
  const tests = [...SUITE.tests.slice(0, 3), { name: 'minus-one', input: '-1', output: '2' }];
  site.edit({ suite: { tests } });
  await site.stop();
  site = await serveFolder(site.root);
  const receipt = await site.handIn('s3', RIGHT);

  const { preview, apply } = await regrade(site);
  expect(preview.text).toContain('1 up, 2 down');
  expect(preview.text).toContain(
    'Pupil 2 (s2) 7.5 out of 10 10 out of 10 minus-one: added, accepted; secret-negative: removed',
  );
  const student = await site.as('s3');
  expect((await student.get(receipt)).text).toContain('Passed 2 of 2 open tests');
  expect(await site.grades()).toEqual({ s1: 10, s2: 7.5, s3: 10 });

  expect((await apply()).status).toBe(303);
  expect(await site.grades()).toEqual({ s1: 7.5, s2: 10, s3: 7.5 });
  expect((await student.get(receipt)).text).toContain('Passed 2 of 3 open tests');
  expect((await apply()).text).toMatch(/has been applied.*t1 regrade applied a test was wrong/);
});

test('when the full grade changes, the preview compares shares, and an override gives no grade until it is saved again', async () => {
  const site = await startSite();
  await site.handIn('s1', RIGHT);
  await site.decide('s2', { kind: 'override', change: 'score', value: '8' });
  site.edit({ suite: { points: 100, tests: SUITE.tests.with(3, { name: 'other', input: '1', output: '3' }) } });
  const { preview, apply } = await regrade(site);
  expect(preview.text).toMatch(
    /0 up, 1 down, 1 changed in another way.*s2: the override was given out of 10.*10 out of 10 75 out of 100/,
  );
  await apply();
  expect(await site.grades()).toEqual({ s1: 75, s2: 'needs-review' });
  await site.decide('s2', { kind: 'override', change: 'score', value: '80', outOf: '100' });
  expect(await site.grades()).toEqual({ s1: 75, s2: 80 });
});

test('the preview waits for an earlier upload that has no result, and names a later one', async () => {
  const limits = { time: '30s' };
  const site = await startSite({ suite: { limits } });
  const hangs = 'import time\ntime.sleep(600)\n';
  await site.handIn('s1', RIGHT);
  await site.idle();
  site.edit({ suite: { limits, tests: SUITE.tests.with(3, { name: 'other', input: '1', output: '3' }) } });
  await regrade(site);
  await site.handIn('s2', hangs);
  const instructor = await site.as('t1');
  expect((await instructor.get('/staff/lab/regrade')).text).toMatch(
    /0 up, 1 down, 0 changed in another way.*leaves out the work of s2, which is still being graded/,
  );

  await instructor.post('/course/reload');
  const waiting = await instructor.request('/staff/lab/regrade');
  expect([waiting.status, waiting.text]).toEqual([202, expect.stringContaining('1 attempt left')]);
});

test('a broken rule is in the summary, and late work with no penalty gets a warning', async () => {
  const site = await startSite({
    suite: { rules: [{ forbid: { calls: ['abs'] }, penalty: '50%' }] },
    assignment: { closes: '2026-11-30', title: 'Week 1' },
  });
  site.setTime(AFTER);
  await site.handIn('s1', NO_NEGATIVES);
  expect(await site.grades()).toEqual({ s1: 2.5 });
  expect((await (await site.as('s1')).get('/')).text).toMatch(/Week 1.*Passed 2 of 2 open tests\. Failed 1 check/);
  expect((await (await site.as('t1')).get('/staff/lab')).text).toContain(
    'the work of s1 is late, and the assignment has no penalty',
  );
});

test('a regrade runs only the tests that changed, and a decision runs none', async () => {
  const site = await startSite();
  const receipt = await site.handIn('s1', 'import os\nprint(os.urandom(12).hex())\n');
  await site.idle();
  const student = await site.as('s1');
  const printed = async () => [
    ...new Set((await student.get(receipt)).body.replace(/<[^>]*>/g, '').match(/got[0-9a-f]{24}/g)),
  ];
  const [first, second] = await printed();
  site.edit({ suite: { tests: SUITE.tests.with(1, { name: 'five', input: '6', output: '12' }) } });
  await (await regrade(site)).apply();
  expect(await printed()).toEqual([first, expect.not.stringMatching(second)]);

  await site.decide('s1', { kind: 'override', change: 'score', value: '6,5' });
  site.setTime(AFTER);
  await site.release();
  const feedback = await student.get('/assignments/lab/feedback');
  expect(feedback.body.replace(/<[^>]*>/g, '')).toContain(first);
  expect(feedback.text).toContain('6.5 out of 10');
});

test('a broken edit changes nothing, and does not keep the site from starting again', async () => {
  let site = await startSite();
  await site.handIn('s1', RIGHT);
  site.edit({ assignment: { deadline: 'soon' } });
  const refused = await (await site.as('t1')).post('/course/reload');
  expect([refused.status, refused.text]).toEqual([422, expect.stringContaining('cannot read the date "soon"')]);
  site.edit({ suite: { tolerence: 1 }, assignment: { attempts: 9 } });
  expect((await (await site.as('t1')).post('/course/reload')).text).toContain('unknown key "tolerence"');
  expect(site.running.course.assignments[0].attempts).toBe(3);
  await site.stop();
  site = await serveFolder(site.root);
  expect((await (await site.as('t1')).get('/')).text).toMatch(/keeps its earlier copy.*unknown key "tolerence"/);
  expect(await site.grades()).toEqual({ s1: 10 });
});

test('an upload is graded while the many uploads of another student hang', async () => {
  const site = await startSite({ assignment: { attempts: 10 }, suite: { limits: { time: '30s' } } });
  const sleeps = 'import time\ntime.sleep(600)\n';
  for (const n of [1, 2, 3, 4]) await site.handIn('s1', `${sleeps}# ${n}\n`);
  const receipt = await site.handIn('s2', RIGHT);
  await (await site.as('s2')).waitForResult(receipt);
  const { db } = site.running.data;
  expect(attemptsOf(db, 'lab', 's1').flatMap(({ results }) => results)).toEqual([]);
  const csv = await (await site.as('t1')).get('/staff/lab/class/grades.csv');
  expect(gradesIn(csv.body)).toEqual({ s1: 'needs-review', s2: 10 });
  expect(csv.body).toContain('attempt 4 is still being graded');

  // The runs that a shutdown ends are no results, and the next start grades those uploads.
  await site.stop();
  const again = await serveFolder(site.root);
  expect(again.running.grader.steps.map(({ kind, attempt }) => `${kind} ${attempt.number}`)).toEqual(
    [1, 2, 3, 4].map((n) => `upload ${n}`),
  );
});

test('a doubtful timeout is shown at once, and is run again before it counts', async () => {
  const site = await startSite({ suite: { limits: { time: '200ms', wall: '300ms' }, tests: SUITE.tests.slice(0, 1) } });
  await site.handIn('s1', 'import time\ntime.sleep(600)\n');
  expect(await site.grades()).toEqual({ s1: 0 });
  expect(gradedEvents(site)).toMatchObject([
    { kind: 'upload', isFinal: false },
    { kind: 'confirm', isFinal: true },
  ]);
});

test('a damaged file gives no grade, and names the file', async () => {
  const site = await startSite();
  await site.handIn('s1', RIGHT);
  await site.handIn('s2', SQUARES);
  await site.handIn('s3', NO_NEGATIVES);
  await site.idle();
  const { db, path } = site.running.data;
  writeFileSync(pathOfFile(path, findAttempt(db, 1).files[0].sha256), SQUARES);
  rmSync(pathOfFile(path, findAttempt(db, 2).results[0].runs));
  expect(await site.grades()).toEqual({ s1: 'needs-review', s2: 'judge-error', s3: 7.5 });
  const instructor = await site.as('t1');
  expect((await instructor.get('/staff/lab/class/grades.csv')).body).toContain('this file is missing or damaged');
  await instructor.post('/staff/lab/retry');
  expect(await site.grades()).toMatchObject({ s2: 2.5 });
});

test("in the sandbox, a program sees neither the data folder nor the course's files", async (context) => {
  const site = await startSite({}, await useRunner(context, 'sandbox'));
  const paths = ['data/course.db', 'data/cache/control', 'course.yaml', 'class.csv', 'lab/suite.yaml'].map((path) =>
    join(site.root, path),
  );
  expect(paths.every(existsSync)).toBe(true);
  await site.handIn('s1', `import os\nassert not any(map(os.path.exists, ${JSON.stringify(paths)}))\n${RIGHT}`);
  expect(await site.grades()).toEqual({ s1: 10 });
});

test('with a queue, uploads are taken while Redis is down, and workers grade them later', async (context) => {
  needsPrograms(context, 'redis-server');
  const redis = await startRedis(folderWith());
  onTestFinished(() => redis.kill());
  await redis.kill();
  const site = await startSite({}, { queue: redis.url });
  await site.handIn('s1', RIGHT);
  await site.handIn('s2', NO_NEGATIVES);
  await expect
    .poll(async () => (await site.stranger().get('/health')).body, { timeout: 60_000 })
    .toBe('{"status":"not-grading","waiting":2}');

  await redis.start();
  const stopping = new AbortController();
  const worker = work(redis.url, { name: 'w1', jobs: 1, isolation: 'auto', signal: stopping.signal, onLog: () => {} });
  onTestFinished(async () => {
    await site.stop();
    stopping.abort();
    await worker.catch(() => {});
  });
  expect(await site.grades()).toEqual({ s1: 10, s2: 7.5 });
  expect((await site.stranger().get('/health')).status).toBe(200);
});
