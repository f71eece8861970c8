import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { choosePrograms } from '../../src/core/upload/choose-programs.js';
import { check, grade, verify } from '../../src/index.js';
import { SUPPORT } from '../../src/node/files/package.js';
import { readUpload } from '../../src/node/uploads/read-upload.js';
import { loadSuite } from '../../src/suite/load.js';
import { pack } from '../../src/workflows/pack.js';
import { replay } from '../../src/workflows/show.js';
import { aval, ROOT } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { gradesEverywhere } from './leftovers.js';

const LAB = join(ROOT, 'examples/exercises');
const DOUBLE = 'print(2 * int(input()))\n';
const SUM = 'print(sum(map(int, input().split())))\n';
const DIGITS = 'print(sum(int(digit) for digit in input() if digit.isdigit()))\n';
const tests = [{ input: '1', output: '2' }];

function labOf(exercises: Record<string, object>, files = {}, listed: object = {}) {
  const suites = Object.entries(exercises).map(([id, own]) => [`${id}/suite.yaml`, JSON.stringify({ tests, ...own })]);
  const lab = { exercises: Object.keys(exercises).map((suite) => ({ suite })), ...listed };
  return folderWith({ 'suite.yaml': JSON.stringify(lab), ...Object.fromEntries(suites), ...files });
}

async function division(lab: string, files: Record<string, string>, chosenByStaff?: string) {
  const suite = await loadSuite(lab);
  const upload = { ...(await readUpload(folderWith(files), suite)), chosenByStaff };
  return choosePrograms(SUPPORT, suite, upload).then(
    (choices) =>
      choices.map(({ exercise, uploadedAs, program }) => `${exercise}=${uploadedAs.get(program.entry)}`).join(' '),
    (error) => error.reason?.kind ?? error,
  );
}

const named = (...paths: string[]) => Object.fromEntries(paths.map((path, at) => [path, `print(${at})\n`]));

test.for<[Record<string, string>, string]>([
  [named('ex1.py', 'ex2.py'), 'ex1=ex1.py ex2=ex2.py'],
  [named('ex1/ex1.py', 'ex1/EX2 (1).py'), 'ex1=ex1/ex1.py ex2=ex1/EX2 (1).py'],
  [named('lab/Exercício 01/main.py', 'lab/ex-2/main.py'), 'ex1=lab/Exercício 01/main.py ex2=lab/ex-2/main.py'],
  [named('exercicio1.py', 'Ex_2.py'), 'ex1=exercicio1.py ex2=Ex_2.py'],
  [{ 'ex1.py': DOUBLE, 'ex2.c': 'int main(){}' }, 'ex1=ex1.py ex2=ex2.c'],
  [named('ex2.py'), 'ex2=ex2.py'],
  [named('ex2.py', 'ex1.in', 'report.txt'), 'ex2=ex2.py'],
  [named('ex2.py', 'ex2_old.py', 'tempCodeRunnerFile.py'), 'ex2=ex2.py'],
  [{ 'ex2.py': 'import tools', 'tools.py': 'x = 1' }, 'ex2=ex2.py'],
  [named('ex1.py', 'ex2.py', 'scratch.py'), 'ex1=ex1.py ex2=ex2.py'],
  [named('ex2.py', 'double.py'), 'unknown-exercise'],
  [{ 'ex2.py': SUM, 'rest.rar': 'Rar!\x1a\x07\x00' }, 'unknown-exercise'],
  [named('lab.py'), 'unknown-exercise'],
  [named('ex2.py', 'ex1.docx'), 'no-source'],
  [named('a/ex1.py', 'b/ex1.py', 'ex2.py'), 'several-programs'],
])('%j is divided as %s', async ([files, expected]) => {
  expect(await division(LAB, files)).toBe(expected);
});

test.for<[Record<string, string>, string]>([
  [named('a/main.py', 'b/main.py'), 'a=a/main.py b=b/main.py'],
  [named('b/main.py'), 'b=b/main.py'],
  [named('main.py', 'b/main.py'), 'a=main.py b=b/main.py'],
  [named('main.py'), 'unknown-exercise'],
  [named('x/main.py', 'y/main.py'), 'unknown-exercise'],
])('when both exercises expect main.py, %j is divided as %s', async ([files, expected]) => {
  expect(await division(labOf({ a: { entry: 'main.py' }, b: { entry: 'main.py' } }), files)).toBe(expected);
});

test('the policy settles a file that fits no exercise, either way', async () => {
  const files = named('ex2.py', 'double.py');
  expect(await division(LAB, files, 'double.py')).toBe('ex1=double.py ex2=ex2.py');
  expect(await division(LAB, files, 'ex2.py')).toBe('ex2=ex2.py');
});

test.for<[string, Record<string, string>, number | 'review']>([
  ['both right', { 'ex1.py': DOUBLE, 'ex2.py': SUM }, 10],
  ['one missing', { 'ex2.py': SUM }, 7],
  ['one that does not compile', { 'ex1.py': 'print(', 'ex2.py': SUM }, 7],
  ['one wrong', { 'ex1.py': DOUBLE, 'ex2.py': 'print(input() * 2)' }, 3],
  [
    'one that imports the other',
    {
      'ex1.py': 'def add(v): return sum(v)\nif __name__ == "__main__": print(add([int(input())] * 2))',
      'ex2.py': 'from ex1 import add\nprint(add(map(int, input().split())))',
    },
    10,
  ],
  ['a file of no exercise', { 'first.py': DOUBLE, 'ex2.py': SUM }, 'review'],
])('every command gives the same for %s', async ([, files, expected]) => {
  expect(await gradesEverywhere(LAB, files)).toEqual({ check: expected, grade: expected, gradescope: expected });
});

test('a class gets one grade each, with a part for each exercise, and a regrade runs only what changed', async () => {
  const root = folderWith({
    ...{ 'class/s1/ex1.py': DOUBLE, 'class/s1/ex2.py': DIGITS, 'class/s2/ex2.py': SUM },
    'class/s3/ex1.py': `${DOUBLE}exit(1)`,
    'policy.yaml': 'tests: { ex1/example: credit }\nstudents: { s2: { adjust: -1, reason: late } }',
  });
  const out = join(root, 'out');
  const warnings: string[] = [];
  const options = { out, isolation: 'auto', onWarning: (text: string) => warnings.push(text) } as const;
  const first = await grade(LAB, [join(root, 'class')], options);
  expect(first.submissions).toMatchObject([
    {
      score: 7.67,
      maxScore: 10,
      parts: [
        { id: 'ex1', kind: 'tests', points: 3, maxPoints: 3 },
        { id: 'ex2', points: 4.67 },
      ],
    },
    {
      score: 7,
      exercises: [
        { id: 'ex1', status: 'missing' },
        { id: 'ex2', status: 'graded', entry: 'ex2.py' },
      ],
    },
    { score: 0 },
  ]);
  expect(warnings).toContainEqual(expect.stringContaining('s3: in ex1, the output is right'));
  const page = readFileSync(join(out, 'feedback/s2.html'), 'utf8');
  expect(page).toContain('Double (not handed in)');
  expect(page).toContain('ex2/hidden-1');
  expect(page).not.toContain('large');
  expect((await replay(out, 's1', 'ex2/large', { isolation: 'auto' })).replayed.result.verdict).toBe('wrong-answer');

  writeFiles(root, { 'class/s1/ex2.py': SUM });
  const second = await grade(LAB, [join(root, 'class')], { ...options, policy: join(root, 'policy.yaml') });
  expect(second.submissions.map(({ score }) => score)).toEqual([10, 6, 1.5]);
  expect(second.counts).toEqual({ ran: 3, reused: 7 });
});

test('a bundle has every exercise, and nothing hidden', async () => {
  const root = folderWith({ 'work/ex1.py': DOUBLE, 'work/ex2.py': SUM });
  const { files, hiddenTests } = await pack(LAB, join(root, 'lab'));
  expect(hiddenTests).toBe(2);
  expect(files.map((path) => readFileSync(join(root, 'lab', path), 'utf8')).join()).not.toMatch(
    /large|3000|negative|print/,
  );
  await pack(LAB, join(root, 'lab.zip'));
  const [{ tests }] = (await check(join(root, 'lab.zip'), join(root, 'work'))).submissions;
  expect(tests.map(({ id, verdict }) => `${id} ${verdict}`)).toEqual(
    ['ex1/example', 'ex2/example', 'ex2/one-number'].map((id) => `${id} accepted`),
  );
});

test('an exercise with only hidden tests keeps its place in a bundle', async () => {
  const lab = labOf({ a: {}, b: { tests: [{ ...tests[0], hidden: true }] } });
  const root = folderWith({ 'work/a.py': DOUBLE, 'work/b.py': DOUBLE });
  await pack(lab, join(root, 'bundle'));
  expect((await check(join(root, 'bundle'), join(root, 'work'))).submissions[0].tests).toMatchObject([{ id: 'a/1' }]);
});

test('check takes the file of one exercise, and names a missing one', async () => {
  const cwd = folderWith({ 'ex2.py': SUM });
  const one = await aval(['check', LAB, 'ex2.py'], { cwd });
  expect([one.exitCode, one.stdout]).toEqual([0, expect.stringContaining('Passed 2 of 2 open tests')]);
  const all = await aval(['check', LAB, '--locale', 'pt-BR'], { cwd });
  expect([all.exitCode, all.stdout]).toEqual([1, expect.stringContaining('Double: faltando. Não há ex1.py')]);
});

test('groups, drivers and bundled suites work as exercises', async () => {
  const groups = { first: {}, second: { requires: 'first' } };
  const grouped = [
    { input: '1', output: '3', group: 'first' },
    { ...tests[0], group: 'second' },
  ];
  const lab = labOf(
    { a: { groups, tests: grouped }, b: { groups, entry: 'run.py', provide: 'run.py', starter: 'twice.py' } },
    { 'b/run.py': 'import twice\nprint(twice.of(int(input())))', 'b/twice.py': '# write here\n' },
    {
      exercises: [
        { suite: 'a', points: 1 },
        { suite: 'b', points: 2 },
        { suite: 'fit', points: 4 },
      ],
    },
  );
  const work = folderWith({ 'a.py': DOUBLE, 'twice.py': 'def of(n): return 2 * n' });
  const [result] = (await check(lab, work, { hidden: true })).submissions;
  expect(result.parts.map(({ id, points }) => [id, points])).toEqual([
    ['a', 0],
    ['b', 2],
    ['fit', 0],
  ]);
  expect((await check(lab, join(work, 'twice.py'))).submissions[0]).toMatchObject({ score: 2, maxScore: 2 });
});

test('verify checks each exercise', async () => {
  expect(await verify([LAB])).toMatchObject({ ok: true, suites: [{ name: 'ex1' }, { name: 'ex2' }] });
});

test("verify measures a constant output against the exercise's own points", async () => {
  const lab = folderWith({
    'suite.yaml': 'exercises: [{ suite: a, points: 4 }]',
    'a/suite.yaml': 'tests: [{ input: 1, output: x, weight: 3 }, { input: 2, output: y }]',
  });
  const constant = (await verify([lab])).suites[0]?.checks.find(({ kind }) => kind === 'constant');
  expect(constant).toMatchObject({ status: 'warning', detail: expect.stringContaining('earns 3 of 4') });
});

test.for<[object, string]>([
  [{ points: 5 }, 'the full grade is the sum'],
  [{ limits: { time: '1s' } }, '"limits" cannot be used with "exercises"'],
  [{ exercises: [{ suite: 'a' }, { suite: 'a' }] }, 'two exercises have the id "a"'],
  [{ exercises: [{ suite: 'b' }] }, 'no such file or folder'],
  [{ exercises: [{ points: 1 }] }, 'an exercise needs "suite"'],
  [{ exercises: [{ suite: '.' }] }, 'cannot be in the suite of an exercise'],
  [{ exercises: [{ suite: 'a', name: 'x/y' }] }, 'cannot be the name of a folder'],
  [{ exercises: [{ suite: 'mastermind' }, { suite: 'mastermind', name: 'again' }] }, 'only one exercise can be'],
  [{ exercises: [] }, 'exercises'],
])('%j is refused', async ([listed, message]) => {
  await expect(loadSuite(labOf({ a: {} }, {}, listed))).rejects.toThrow(message);
});
