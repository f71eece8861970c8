import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { aval } from '../../support/aval.js';
import { writeFiles } from '../../support/folder.js';
import { RIGHT, serveFolder, startSite, type TestSite } from './course.js';

async function readRoster(site: TestSite, roster: string) {
  site.edit({ files: { 'class.csv': roster } });
  return (await site.as('t1')).post('/course/reload');
}

test('a roster that is saved again keeps each student with their work, and gives it to nobody else', async () => {
  const site = await startSite({ files: { 'class.csv': 'RA,name,codigo\n007,Alpha,2\n2,Beta,7\n' } });
  const student = await site.as('007');
  await site.handIn('007', RIGHT);
  const reload = async (roster: string) => {
    await readRoster(site, roster);
    return [
      site.running.course.people.get('007')?.name,
      (await student.get('/attempts/1')).status,
      site.running.warnings.join(),
    ];
  };
  expect(await reload('codigo,name,RA\n2,Alpha,007\n7,Beta,2\n')).toEqual(['Alpha', 200, '']);
  expect(await reload('RA,name\n7,Alpha\n2,Beta\n')).toEqual(['Alpha', 200, expect.stringContaining('7 for 007')]);
  expect(await reload('RA,name,codigo\n9,Gamma,007\n')).toEqual([
    undefined,
    401,
    expect.stringContaining('007 handed in work'),
  ]);
  expect(await reload('RA,name\n7,Gamma\n')).toEqual([undefined, 401, expect.stringContaining('007 handed in work')]);
  expect((await aval(['course', 'report', '.', 'lab'], { cwd: site.root })).stderr).toContain('007 handed in work');
  expect(await reload('RA,name\n007,Gamma\n')).toEqual(['Gamma', 200, expect.stringContaining('another name for 007')]);
});

test.each([
  ['7,Alpha Sample,new@example.edu', '007', false],
  ['7,Wholly Other,a@example.edu', '007', false],
  ['7,Alpha Middle Sample,', '007', false],
  ['7,Alfa Sample,', '007', true],
  ['007,Alpha Middle Sample,b@example.edu', '007', true],
  ['7,Wholly Other,b@example.edu', '7', false],
])('the row %s has the id %s, and a doubt about its name: %s', async (row, id, isDoubted) => {
  const site = await startSite({ files: { 'class.csv': 'id,name,email\n007,Alpha Sample,a@example.edu\n' } });
  await readRoster(site, `id,name,email\n${row}\n`);
  expect([...site.running.course.people.keys()]).toEqual(['t1', 't2', id]);
  expect(site.running.warnings.join().includes('another name')).toBe(isDoubted);
});

test('the warning about a changed name stays until an instructor accepts the name', async () => {
  let site = await startSite({ files: { 'class.csv': 'id,name,email\n007,Alpha Sample,a@example.edu\n' } });
  await site.handIn('007', RIGHT);
  await readRoster(site, 'id,name,email\n007,Beta Sample,b@example.edu\n');
  await site.stop();
  site = await serveFolder(site.root);
  const instructor = await site.as('t1');
  const warnings = async () => [
    /another name for 007 \(Alpha Sample, now Beta Sample\).*accept the new names/.test(
      (await instructor.get('/')).text,
    ),
    (await site.running.reports.update(site.running.course.assignments[0])).warnings,
  ];
  await site.idle();
  expect(await warnings()).toEqual([true, [expect.stringContaining('007: this work may be from Alpha Sample')]]);
  await instructor.post('/course/accept-names');
  expect(await warnings()).toEqual([false, []]);
  expect((await instructor.get('/course/people')).text).toContain('t1 007: new name accepted');
});

test('a roster without the column of the ids is refused, but that column may be renamed', async () => {
  const site = await startSite();
  await site.handIn('s1', RIGHT);
  const refused = await readRoster(site, 'name,email\nPupil 1,s1@example.edu\n');
  expect([refused.status, refused.text]).toEqual([
    422,
    expect.stringContaining('the column "id" is missing. The work of s1 is stored under its ids'),
  ]);
  expect((await readRoster(site, 'name,email,RA\nPupil 1,s1@example.edu,s1\n')).status).toBe(303);
  expect(await site.grades()).toEqual({ s1: 10 });
});

test('a column "key" lets a worksheet with only email addresses be filled in, and changes no id', async () => {
  const site = await startSite({ files: { 'class.csv': 'RA,name,email\n170001,Pupil One,one@example.edu\n' } });
  const header = 'Identifier,Full name,Email address,Grade,Maximum Grade,Last modified (grade)';
  writeFiles(site.root, { 'worksheet.csv': `${header}\nParticipant 5,Pupil One,one@example.edu,,10.00,-\n` });
  const fillIn = async () => {
    await aval(['course', 'report', '.', 'lab'], { cwd: site.root });
    return aval(['export', 'moodle', 'reports/lab', 'worksheet.csv', '--out=upload.csv'], { cwd: site.root });
  };
  await site.handIn('170001', RIGHT);
  await site.idle();
  expect((await fillIn()).stderr).toContain('Give the roster a column "key"');
  await readRoster(site, 'RA,name,email,key\n170001,Pupil One,one@example.edu,one@example.edu\n');
  await fillIn();
  expect(readFileSync(join(site.root, 'upload.csv'), 'utf8')).toContain('one@example.edu,10.00,10.00');
  expect(await site.grades()).toEqual({ 170001: 10 });
});
