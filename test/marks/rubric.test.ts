import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addParts } from '../../src/core/score/score.js';
import { loadSuite } from '../../src/suite/load.js';
import { check } from '../../src/workflows/check.js';
import { grade } from '../../src/workflows/grade.js';
import { aval } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { RIGHT } from '../support/week.js';

const suite = (rubric, more = '') =>
  `points: 10\nentry: lab.py\n${more}tests: [{ input: 2, output: 4 }]\nrubric: ${rubric}\n`;
const DESIGN = '[{ id: design, title: Design, points: 3, levels: { 0: One block, 1.5: Partly } }]';

test.for([
  ['[{ id: a, points: 6 }, { id: b, points: 5 }]', '11 points are not for the tests, but the suite has only 10'],
  ['[{ id: a }]', 'a criterion needs "points"'],
  ['[{ points: 1 }]', 'a criterion needs "id"'],
  ['[{ id: a, points: 0.125 }]', 'at most two decimals'],
  ['[{ id: a-b, points: 1 }, { id: A_b, points: 1 }]', 'already called "A_b"'],
  ['[{ id: comment, points: 1 }]', 'already called "comment"'],
  ['[{ id: no-loops, points: 1 }]', 'another part of the grade is called "no-loops"'],
  ['[{ id: clear names, points: 1 }]', 'cannot be the id of a criterion'],
  ['[{ id: a, points: 1, levels: { 2: Good } }]', '"2" is not a mark from 0 to 1'],
])('the rubric %s is refused', async ([rubric, message]) => {
  const folder = folderWith({ 'suite.yaml': suite(rubric, 'rules: [{ name: no-loops, forbid: loops }]\n') });
  await expect(loadSuite(folder)).rejects.toThrow(message);
});

test('the tests keep their points while a part is unknown', () => {
  const tests = [1, 0, 0].map((credit) => ({ weight: 1, credit }));
  const pointsWith = (points) => {
    const { parts, rawScore } = addParts(10, tests, [{ id: 'a', kind: 'rubric', points, maxPoints: 3 }]);
    return [...parts.map((part) => part.points), rawScore];
  };
  expect([null, 0, 3].map(pointsWith)).toEqual([
    [2.33, null, null],
    [2.33, 0, 2.33],
    [2.33, 3, 5.33],
  ]);
});

test('a bundle keeps the rubric, and check and Gradescope give only the automatic points', async () => {
  const cwd = folderWith({ 'lab/suite.yaml': suite(DESIGN), 'lab.py': RIGHT });
  await aval(['pack', 'lab', '--out=bundle'], { cwd });
  const [own, packed] = await Promise.all(['lab', 'bundle'].map((name) => loadSuite(join(cwd, name))));
  expect(packed.parts).toEqual(own.parts);
  const { stdout, exitCode } = await aval(['check', 'bundle', 'lab.py'], { cwd, env: { COLUMNS: '200' } });
  expect([exitCode, stdout.split('\n').slice(-2)]).toEqual([
    0,
    ['Score before marking: 7 of 7.', 'The teaching staff will read your code and give up to 3 more points: Design.'],
  ]);
  await aval(['export', 'gradescope-results', 'lab', 'lab.py', '--out=results.json'], { cwd });
  expect(JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8'))).toMatchObject({
    score: 7,
    tests: [{ max_score: 7 }],
  });
});

test('a preview names the unmarked students whose automatic points would change', async () => {
  const folder = folderWith({ 'lab/suite.yaml': suite(DESIGN), 'class/s1.py': RIGHT, 'class/s2.py': 'print(0)\n' });
  const run = (...flags: string[]) => aval(['grade', 'lab', 'class', '--isolation=auto', ...flags], { cwd: folder });
  await run();
  expect((await run('--preview')).stderr).not.toContain('automatic points');
  writeFiles(folder, { 'lab/suite.yaml': suite(DESIGN).replace('output: 4', 'output: 5') });
  expect((await run('--preview')).stderr).toContain(
    'the automatic points would change for 1 student whose work is not marked yet: s1 (7 → 0)',
  );
});

test('verify still fails tests that an empty program passes', async () => {
  const text = `points: 10\nreference: ref.py\ntests: [{ input: 2 }]\nrubric: ${DESIGN}\n`;
  const { stdout } = await aval(['verify', folderWith({ 'suite.yaml': text, 'ref.py': 'input()\n' })]);
  expect(stdout).toContain('earns 7 of 7. Add a test that it fails');
});

test("an exercise's marks are scaled with it, and a missing exercise needs none", async () => {
  const cwd = folderWith({
    'lab/suite.yaml': 'exercises: [{ suite: ex1, points: 5 }, { suite: ex2, points: 20 }]\n',
    'lab/ex1/suite.yaml': suite(DESIGN).replace('lab.py', 'one.py'),
    'lab/ex2/suite.yaml': suite(DESIGN).replace('lab.py', 'two.py'),
    ...Object.fromEntries(
      ['s1/one', 's1/two', 's2/one', 's3/one', 's3/two'].map((name) => [`class/${name}.py`, RIGHT]),
    ),
    'marks.csv': 'id,ex1/design,ex2/design\ns1,1.5,1\ns2,3,\ns3,3,\n',
  });
  const [lab, marks, out] = ['lab', 'marks.csv', 'out'].map((name) => join(cwd, name));
  const { submissions } = await grade(lab, [join(cwd, 'class')], { marks, out, isolation: 'auto' });
  expect(submissions.map(({ status, score }) => [status, score])).toEqual([
    ['graded', 3.5 + 0.75 + 14 + 2],
    ['graded', 5],
    ['pending', null],
  ]);
  expect((await check(lab, join(cwd, 'class/s1'))).submissions[0]).toMatchObject({ status: 'pending', maxScore: 25 });
});

test.for([
  ['all', 1, [1 / 3], [2.33, 0.34]],
  ['a third', 1 / 3, [1 / 3], [0.78, 0.33]],
  ['nothing', 0, [2 / 3, 2 / 3], [0, 0.66, 0.67]],
])('tests that earn %s are rounded well beside scaled marks', ([, credit, marks, expected]) => {
  const criteria = marks.map((points, at) => ({ id: `c${at}`, kind: 'rubric', points, maxPoints: credit ? 2 / 3 : 1 }));
  const { parts } = addParts(3, [{ weight: 1, credit }], criteria);
  expect(parts.map(({ points }) => points)).toEqual(expected);
});
