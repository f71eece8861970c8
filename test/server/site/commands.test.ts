import { cpSync, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { aval, ROOT } from '../../support/aval.js';
import { folderWith, writeFiles } from '../../support/folder.js';
import { linksIn, SiteClient, startServe } from '../../support/site-client.js';
import { AFTER, courseFiles, gradesIn, NO_NEGATIVES, RIGHT, SQUARES, serveFolder, startSite } from './course.js';

const ALWAYS_OPEN = { assignment: { opens: undefined, deadline: undefined } };

async function serve(root: string, ...flags: string[]) {
  const running = await startServe(root, ['--isolation=auto', ...flags]);
  onTestFinished(async () => void (await running.stop('SIGKILL')));
  return running;
}

test('after a kill, the site starts again and grades what it had taken. It logs JSON, and stops cleanly', async () => {
  const root = folderWith(courseFiles(ALWAYS_OPEN));
  const before = await linksIn(root);
  const first = await serve(root);
  const student = await SiteClient.signedIn(before.get('s1'), first.address);
  const { location } = await student.upload('lab', { 'twice.py': `import time\ntime.sleep(0.3)\n${NO_NEGATIVES}` });
  await first.stop('SIGKILL');

  const second = await serve(root);
  const again = await SiteClient.signedIn((await linksIn(root)).get('s1'));
  await again.waitForResult(location);
  expect((await again.get(location)).text).toContain('Passed 2 of 2 open tests');
  const other = await aval(['serve', '.', '--port=0', '--isolation=auto'], { cwd: root });
  expect([other.exitCode, other.stderr]).toEqual([2, expect.stringContaining('another aval')]);

  const { exitCode, stderr } = await second.stop('SIGTERM');
  const events = stderr.split('\n').map((line) => JSON.parse(line).event);
  expect([exitCode, events.includes('started'), events.at(-1)]).toEqual([0, true, 'stopped']);
  expect(readdirSync(join(root, 'data')).sort()).toEqual(['cache', 'course.db', 'files', 'marks', 'store']);
  expect(statSync(join(root, 'data')).mode & 0o777).toBe(0o700);
});

test("a backup of a running site can be served, and an assignment's output folder works with the exports", async () => {
  const site = await startSite({ assignment: { penalty: { perDay: '1 point' } } });
  const run = (...args: string[]) => aval(args, { cwd: site.root });
  await site.handIn('s1', RIGHT);
  await site.handIn('s2', SQUARES);
  site.setTime(AFTER);
  await site.handIn('s2', NO_NEGATIVES);
  await site.decide('s3', { kind: 'override', change: 'excused' });
  const grades = { s1: 10, s2: 6.5, s3: 'excused' };
  expect(await site.grades()).toEqual(grades);

  expect((await run('course', 'backup', '.', '--out=saved')).exitCode).toBe(0);
  expect((await run('course', 'backup', '.', '--out=saved')).stderr).toContain('already exists');
  await site.handIn('s4', RIGHT);
  await site.idle();
  expect((await run('course', 'report', 'course.yaml', 'lab')).stdout).toContain('Results are in reports/lab');
  expect(gradesIn(readFileSync(join(site.root, 'reports/lab/grades.csv')))).toEqual({ ...grades, s4: 9 });
  const header =
    'Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)';
  writeFiles(site.root, {
    'worksheet.csv': `${header}\nParticipant 71,Pupil 2,s2@example.edu,No submission,,10.00,Yes,-\n`,
  });
  const exports = [
    ['export', 'gradebook', 'reports/lab', '--out=term.csv'],
    ['export', 'sources', 'reports/lab', '--out=sources'],
    ['export', 'moodle', 'reports/lab', 'worksheet.csv', '--out=moodle.csv'],
    ['show', 'reports/lab', 's2', '--replay=secret-large', '--isolation=auto'],
    ['similar', 'reports/lab'],
  ];
  for (const { command, exitCode, stderr } of await Promise.all(exports.map((args) => run(...args))))
    expect([command, exitCode], stderr).toEqual([command, 0]);
  expect(readFileSync(join(site.root, 'moodle.csv'), 'utf8')).toMatch(/s2@example.edu,No submission,6.50?,/);
  expect(readFileSync(join(site.root, 'term.csv'), 'utf8')).toBe(
    `\ufeff${(await (await site.as('t1')).get('/course/gradebook.csv')).body}`,
  );

  const link = new URL(site.linkOf('t1')).pathname;
  await site.stop();
  const restored = await serveFolder(site.root, { data: join(site.root, 'saved') });
  expect(await restored.grades()).toEqual(grades);
  expect((await restored.stranger().post(link)).status).toBe(303);
  expect(restored.logged.filter(({ event }) => event === 'graded')).toEqual([]);
});

test("the exports for Moodle find a student by their key, and never take their id for a participant's number", async () => {
  const roster =
    'id,name,email\n1,Pupil One,one@example.edu\n2,Pupil Two,two@example.edu\n3,Pupil Three,three@example.edu\n';
  const site = await startSite({ files: { 'class.csv': roster } });
  const run = (...args: string[]) => aval(args, { cwd: site.root });
  await site.handIn('1', RIGHT);
  await site.handIn('2', SQUARES);
  await site.handIn('3', RIGHT);
  await site.idle();
  await run('course', 'report', '.', 'lab');
  const worksheet = (group = '') =>
    [
      `Identifier,Full name,Email address,Status,${group && 'Group,'}Grade,Maximum Grade,Grade can be changed,Last modified (grade)`,
      `Participant 2,Pupil One,one@example.edu,No submission,${group},10.00,Yes,-`,
      `Participant 1,Pupil Two,two@example.edu,No submission,${group},10.00,Yes,-`,
      `Participant 3,Someone Else,three@example.edu,No submission,${group},10.00,Yes,-`,
    ].join('\n');
  writeFiles(site.root, { 'worksheet.csv': worksheet(), 'teams.csv': worksheet('Red,') });

  await run('export', 'moodle', 'reports/lab', 'worksheet.csv', '--out=moodle.csv');
  expect(readFileSync(join(site.root, 'moodle.csv'), 'utf8')).toMatch(
    /one@example.edu,No submission,10.00,.*two@example.edu,No submission,2.50,.*three@example.edu,No submission,,/s,
  );

  const feedback = (...flags: string[]) => run('export', 'feedback', 'reports/lab', '--out=pages.zip', ...flags);
  expect((await feedback('--for=moodle', '--like=worksheet.csv')).stdout).toContain('but the name "Someone Else"');
  const pages = Object.entries(unzipSync(readFileSync(join(site.root, 'pages.zip'))));
  const pageOf = (id: string) => readFileSync(join(site.root, `reports/lab/feedback/${id}.html`), 'utf8');
  expect(pages.map(([path, bytes]) => [path, strFromU8(bytes)])).toEqual([
    ['Pupil One_2_assignsubmission_file_/feedback.html', pageOf('1')],
    ['Pupil Two_1_assignsubmission_file_/feedback.html', pageOf('2')],
  ]);
  const refusals = [
    [['--for=moodle', '--force'], 'Add --like WORKSHEET'],
    [['--for=moodle', '--like=teams.csv'], 'the worksheet of a team assignment'],
    [['--for=moodle', '--like=teams.csv', '--like=worksheet.csv'], 'give --like once'],
    [['--for=canvas'], 'only for work that was handed in there'],
  ] as const;
  for (const [flags, message] of refusals)
    expect(await feedback(...flags)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});

test('links are written and revoked, and the course is read again, from the command line', async () => {
  const site = await startSite();
  const run = (...args: string[]) => aval(['course', ...args], { cwd: site.root });
  const [student, old] = [await site.as('s1'), site.linkOf('s1')];
  await run('links', '.', '--out=links.csv');
  expect(readFileSync(join(site.root, 'links.csv'), 'utf8')).toContain(`s1,Pupil 1,s1@example.edu,student,${old}`);
  expect(statSync(join(site.root, 'links.csv')).mode & 0o077).toBe(0);
  expect((await run('links', '.', 's1', '--revoke')).stdout).toBe(`s1   student   ${site.linkOf('s1')}`);
  expect([site.linkOf('s1') === old, (await student.get('/assignments/lab')).status]).toEqual([false, 401]);
  site.edit({ suite: { title: 'Renamed' } });
  expect((await run('reload', '.')).exitCode).toBe(0);
  expect((await (await site.as('s1')).get('/')).text).toContain('Renamed');
});

test.each([
  [['serve', 'nothing.yaml'], 'nothing.yaml'],
  [['serve', '.', '--host=0.0.0.0'], 'behind a TLS proxy'],
  [['serve', '.', '--data=lab'], 'this folder holds other files'],
  [['course', 'links', '.', '--out=class.csv'], 'is not a list of links'],
  [['course', 'links', '.', '--revoke'], '--revoke needs the ids'],
  [['course', 'links', '.', 's1', '--revoke'], 'no site has run with the data folder data'],
  [['course', 'links', '.', 's9'], 'nobody in the course has the id "s9"'],
  [['course', 'backup', '.', '--out=data/copy'], 'cannot be inside the data folder'],
  [['course', 'report', '.', 'lab'], 'no site has run with the data folder data'],
])('aval %j is refused', async (args, message) => {
  const { exitCode, stderr } = await aval(args, { cwd: folderWith(courseFiles()) });
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('with a forgotten --data, links come with a warning, and nothing is revoked or backed up', async () => {
  const run = (cwd: string, ...args: string[]) => aval(['course', ...args], { cwd });
  const root = folderWith(courseFiles());
  expect((await run(root, 'links', '.')).stderr).toContain('these links will not work');
  expect((await run(root, 'links', '.', 's1', '--revoke')).exitCode).toBe(2);
  expect((await run(root, 'backup', '.', '--out=saved')).exitCode).toBe(2);
});

test('with no sandbox on the machine, the site refuses to start', async () => {
  const root = folderWith(courseFiles());
  const { exitCode, stderr } = await aval(['serve', '.', '--port=0'], { cwd: root, env: { PATH: root } });
  expect([exitCode, stderr]).toEqual([3, expect.stringContaining('--isolation none')]);
});

test('a data folder of schema version 1 opens whole, without its suite, and runs nothing again', async () => {
  const root = folderWith();
  cpSync(join(ROOT, 'test/fixtures/site-1'), root, { recursive: true });
  writeFiles(root, { 'lab/suite.yaml': 'not a suite any more' });
  const site = await serveFolder(root);
  site.setTime(AFTER);
  const expected = JSON.parse(readFileSync(join(root, 'expected.json'), 'utf8'));
  expect(await site.grades()).toEqual(expected.grades);
  const student = await SiteClient.signedIn(`${site.address}${expected.link}`);
  expect((await student.get('/attempts/2')).text).toContain('Passed 1 of 2 open tests');
  expect((await student.get('/assignments/lab/feedback')).text).toContain('Appeal upheld.');
  expect([existsSync(join(root, 'data/cache/reports')), site.logged.some(({ event }) => event === 'graded')]).toEqual([
    true,
    false,
  ]);
});
