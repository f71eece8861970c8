import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCourse } from '../../src/course/file/read.js';
import { ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

const HEAD = 'timeZone: America/Sao_Paulo\nroster: class.csv\nstaff: { t001: instructor }\n';
const LTI =
  'issuer: a, clientId: b, deploymentId: 1, authUrl: https://a.example/, tokenUrl: https://a.example/, keysUrl: https://a.example/';
const withAssignment = (keys: string) => `${HEAD}assignments:\n  - { suite: fit, ${keys} }\n`;

function read(text: string, roster = 'id,name\ns1,Pupil 1\n') {
  return readCourse(
    folderWith({ 'course.yaml': text, 'class.csv': roster, 'labs/lab 1/suite.yaml': '', 'lab2.yaml': '' }),
  );
}

test('the example course has its dates, limits and people', async () => {
  const course = await readCourse(join(ROOT, 'examples/course'));
  const [fit, terrain, last] = course.assignments;
  expect([fit.id, fit.opens.toISO(), fit.deadline.toISO()]).toEqual([
    'fit',
    '2026-11-09T00:00:00.000-03:00',
    '2026-11-20T23:59:59.999-03:00',
  ]);
  expect(fit).toMatchObject({
    attempts: 20,
    counts: 'last',
    weight: 3,
    suitePath: join(ROOT, 'suites/fit/suite.yaml'),
  });
  expect(terrain).toMatchObject({ weight: 1, penalty: { perDay: { value: 10, unit: 'percent' }, cap: { value: 30 } } });
  expect(last).toMatchObject({ counts: 'best', deadline: undefined, attempts: undefined });
  expect(course.people.get('s005')).toMatchObject({ role: 'student', name: 'Student 005', section: 'B' });
  expect(course.people.get('t002').role).toBe('marker');
});

test.each([
  ['suite: lab2.yaml', 'lab2'],
  ['suite: labs/lab 1/suite.yaml, id: laboratório-1', 'laboratório-1'],
  ['suite: mastermind', 'mastermind'],
])('{ %s } has the id %s', async (keys, id) => {
  expect((await read(`${HEAD}assignments: [{ ${keys} }]`)).assignments[0].id).toBe(id);
});

test.each([
  ['', /needs "timeZone".*needs "assignments".*needs "roster".*needs "staff"/s],
  [`format: 2\n${withAssignment('')}`, /course\.yaml:1:9/],
  [withAssignment('dedline: 2026-11-20'), /course\.yaml:5:\d+ .*"dedline".*did you mean "deadline"/s],
  [withAssignment('deadline: 03/04/2026'), /could be 3 April or 4 March/],
  [withAssignment('deadline: 2018-11-04 00:30'), /the clocks of America\/Sao_Paulo skip/],
  [withAssignment('deadline: 2018-02-17 23:30'), /pass "2018-02-17 23:30" twice/],
  [withAssignment('opens: 2026-11-21, deadline: 2026-11-20'), /this is before "opens"/],
  [withAssignment('deadline: 2026-11-20, closes: 2026-11-19'), /this is before "deadline"/],
  [withAssignment('penalty: { perDay: 10% }'), /this needs a "deadline"/],
  [withAssignment('attempts: 0'), /at least 1/],
  [withAssignment('counts: first'), /last.*best/],
  [withAssignment('id: ../up'), /cannot be an assignment's id/],
  [`${withAssignment('')}  - { suite: terrain, id: FIT }`, /two assignments have the id "FIT"/],
  [`${HEAD}assignments: [{ suite: labs/lab 1 }]`, /"lab 1" cannot be an assignment's id/],
  [`${HEAD}assignments: [{ suite: fitt }]`, /there is no suite at.*did you mean fit\?/s],
  [`${HEAD}assignments: [{ deadline: 2026-11-20 }]`, /suite/],
  [withAssignment('').replace('instructor', 'teacher'), /instructor/],
  [withAssignment('').replace('t001', 'a/b'), /this cannot be an id/],
  [withAssignment('').replace('class.csv', 'klass.csv'), /klass\.csv/],
  [`url: http://course.example.edu\n${withAssignment('')}`, /is not an https address/],
  [`url: https://example.edu/course\n${withAssignment('')}`, /a host name of its own/],
  [`maxUpload: 1GB\n${withAssignment('')}`, /at most 32MB/],
  [`lti: { ${LTI} }\n${withAssignment('')}`, /say which of the LMS's fields/],
  [`oidc: { issuer: https://a.example }\n${withAssignment('')}`, /clientId/],
])('a mistake is named: %j', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test.each([
  ['\ufeffRA;Nome;E-mail\r\n0042;Aluna 42;A42@example.edu\r\n;;\r\n', '0042', ['0042', 'a42@example.edu']],
  ['Nome;E-mail;RA\nAluna 42;;0042\n', '0042', ['0042']],
  ['Identifier,Full name,Email address\nParticipant 7,Pupil 7,p7@example.edu\n', 'p7@example.edu', ['p7@example.edu']],
  [
    'Student,ID,SIS User ID,SIS Login ID\nPoints Possible,,,\n"7, Pupil",1007,A7,pupil7\n',
    '1007',
    ['1007', 'a7', 'pupil7'],
  ],
])('the roster %j gives the id %s', async (roster, id, identifiers) => {
  const { people } = await read(withAssignment(''), roster);
  expect([...people.values()].filter(({ role }) => role === 'student')).toMatchObject([{ id, identifiers }]);
});

test('a roster needs ids, and a member of the staff on it is not a student', async () => {
  await expect(read(withAssignment(''), 'name\nPupil 1\n')).rejects.toThrow("no column has the students' ids");
  const { people, warnings } = await read(withAssignment(''), 'id\ns1\nt001\n');
  expect([people.get('t001').role, warnings]).toEqual([
    'instructor',
    [expect.stringContaining('t001 is on the staff')],
  ]);
});
