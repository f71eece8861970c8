import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { grade, gradeAndPublish } from '../../src/workflows/grade.js';
import { folderWith } from '../support/folder.js';
import { judge } from '../support/judge.js';
import { needsPrograms } from '../support/needs.js';
import { suiteWith } from '../support/plain.js';
import { gradesEverywhere } from './leftovers.js';

const RIGHT = 'print(2 * int(input()))\n';
const HALF = 'input()\nprint(42)\n';
const SAMPLE = 'print("Hi, new project")\n';
const USES_CALC = 'from calc import twice\nprint(twice(int(input())))\n';
const calc = (value: string) => `def twice(n):\n    return ${value}\n`;
const NOTEBOOK = JSON.stringify({ cells: [{ cell_type: 'code', source: RIGHT }], nbformat: 4, metadata: {} });
const tests = [
  { name: 'one', input: '21', output: '42' },
  { name: 'two', input: '4', output: '8' },
];

test.for<[string, Record<string, string>, number | 'review']>([
  ["an IDE's sample beside the work", { 'main.py': SAMPLE, 'double.py': RIGHT }, 'review'],
  ['a draft beside the finished work', { 'main.py': HALF, 'final.py': RIGHT }, 'review'],
  ['a right program beside a sample', { 'main.py': RIGHT, 'hello.py': SAMPLE }, 100],
  ['a partly right program beside a sample', { 'main.py': HALF, 'hello.py': SAMPLE }, 50],
  [
    'a wrong program with a module and a test',
    { 'main.py': 'import util\nprint(0)', 'util.py': 'input()', 'test_main.py': 'import main' },
    0,
  ],
  ['work that is named like a test', { 'main.py': SAMPLE, 'teste_lab.py': RIGHT }, 'review'],
  [
    'a module that the real program calls',
    { 'main.py': 'import os\nos.getcwd()', 'run.py': `import main\n${RIGHT}` },
    'review',
  ],
  [
    'a second version of a module',
    { 'main.py': USES_CALC, 'calc.py': calc('42'), 'calc_v2.py': calc('2 * n') },
    'review',
  ],
  [
    'a module in the folder of an IDE',
    { 'src/main.py': USES_CALC.replace('calc', 'src.calc'), 'src/calc.py': calc('2 * n') },
    100,
  ],
  ['a notebook beside a sample', { 'main.py': SAMPLE, 'main.ipynb': NOTEBOOK }, 'review'],
  ['a notebook beside its partly right export', { 'main.py': HALF, 'main.ipynb': NOTEBOOK }, 50],
  ['work in a text file beside the starter', { 'main.py': '# write here\n', 'main.txt': RIGHT }, 'review'],
  ['work with no extension beside the starter', { 'main.py': '# write here\n', main: RIGHT }, 'review'],
  ['work in a .py.txt file beside the starter', { 'main.py': '# write here\n', 'sum.py.txt': RIGHT }, 'review'],
  ['an input beside a wrong program', { 'main.py': SAMPLE, 'main.txt': '21\n' }, 0],
  ['work beside the untouched starter', { 'main.py': '# write here\n', 'main (1).py': RIGHT }, 100],
])('every command gives the same for %s', async ([, files, expected]) => {
  const suite = suiteWith({ entry: 'main.py', starter: ['main.py'], tests }, { 'main.py': '# write here\n' });
  expect(await gradesEverywhere(suite, files)).toEqual({ check: expected, grade: expected, gradescope: expected });
});

test.for<[string, Record<string, string>]>([
  ['a second version of the module', { 'calc.py': calc('42'), 'calc_final.py': calc('2 * n') }],
  ["work in the student's copy of the driver", { 'calc.py': calc('0'), 'run.py': RIGHT }],
])('with a driver, %s needs review', async ([, files]) => {
  const settings = { entry: 'run.py', provide: 'run.py', starter: 'calc.py', tests };
  const suite = suiteWith(settings, { 'run.py': USES_CALC, 'calc.py': calc('0') });
  expect(await gradesEverywhere(suite, files)).toEqual({ check: 'review', grade: 'review', gradescope: 'review' });
});

test("the policy's entry may be a file that calls the suite's entry", async () => {
  const root = folderWith({
    ...{ 'class/s1/calc.py': calc('2 * n'), 'class/s1/run.py': USES_CALC },
    'policy.yaml': 'students: { s1: { entry: run.py } }',
  });
  const options = { out: join(root, 'out'), isolation: 'auto', policy: join(root, 'policy.yaml') } as const;
  const { submissions } = await grade(suiteWith({ entry: 'calc.py' }), [join(root, 'class')], options);
  expect(submissions).toMatchObject([{ score: 100, entry: 'run.py' }]);
});

test("a review after the run is announced, and the policy's entry settles it either way", async () => {
  const suite = suiteWith({ entry: 'main.py', tests });
  const root = folderWith({
    ...{ 'class/s1/main.py': SAMPLE, 'class/s1/double.py': RIGHT },
    ...{ 'class/s2/main.py': SAMPLE, 'class/s2/double.py': RIGHT },
    'policy.yaml': 'students:\n  s1: { entry: double.py }\n  s2: { entry: main.py }\n',
  });
  const warnings: string[] = [];
  const options = { out: join(root, 'out'), isolation: 'auto', onWarning: (text) => warnings.push(text) } as const;
  await grade(suite, [join(root, 'class')], options);
  expect(warnings).toContainEqual(expect.stringMatching(/needs review: s1: main.py was run and fails.*double.py/));
  expect((await grade(suite, [join(root, 'class')], options)).counts).toEqual({ ran: 0, reused: 0 });
  const { submissions } = await grade(suite, [join(root, 'class')], { ...options, policy: join(root, 'policy.yaml') });
  expect(submissions).toMatchObject([{ score: 100 }, { score: 0, unusedPrograms: ['double.py'] }]);
});

test('a submission that is deleted during a run or a hunt costs nobody else a grade', async () => {
  const suite = suiteWith(
    { reference: 'right.py', generator: 'make.py' },
    { 'right.py': RIGHT, 'make.py': 'print(3)' },
  );
  const root = folderWith({ 'class/s1/a.py': RIGHT, 'class/s2/a.py': RIGHT, 'class/s3/a.py': RIGHT });
  const remove = (id: string) => rmSync(join(root, 'class', id), { recursive: true, force: true });
  // The hunt counts the two programs that were graded.
  const onProgress = (_: number, total: number) => total === 2 && remove('s3');
  const options = { out: join(root, 'out'), isolation: 'auto', hunt: true, onProgress } as const;
  const { grading } = await gradeAndPublish(suite, [join(root, 'class')], options, { onStart: () => remove('s2') });
  expect(grading.results.submissions).toMatchObject([
    { score: 100 },
    { status: 'needs-review', score: null, reason: { text: expect.stringContaining('a.py') } },
    { score: 100 },
  ]);
});

const times = (factor: number) =>
  `#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", ${factor} * n); }\n`;
const MAKEFILE = 'lab: lab.o\n\tgcc -o lab lab.o\n';

test.for<[number, number, string]>([
  [2, 3, 'wrong-answer'],
  [3, 2, 'accepted'],
])('make builds the source, not what was built before (%i, then %i)', async ([before, now, verdict], context) => {
  needsPrograms(context, 'make', 'gcc');
  const old = folderWith({ 'lab.c': times(before), Makefile: MAKEFILE });
  await execa('make', { cwd: old });
  const built = Object.fromEntries(['lab', 'lab.o'].map((name) => [name, readFileSync(join(old, name))]));
  const upload = folderWith({ ...built, 'lab.c': times(now), Makefile: MAKEFILE });
  const suite = suiteWith({ languages: { c: { build: 'make', run: './lab' } } });
  expect((await judge(suite, upload)).verdicts).toEqual([verdict]);
});

test.for<[string, Record<string, string>, string, string]>([
  ['sources in a folder', { 'p/src/x.c': times(2), 'p/Makefile': 'x:\n\tgcc -o x src/x.c\n' }, '', 'accepted'],
  ['a file that is named', { 'lab.c': times(2), Makefile: MAKEFILE }, 'lab.c', 'accepted'],
  [
    'a generated source that is out of date',
    {
      'lab.c': '#include "n.h"',
      'a.in': times(2),
      'n.h': times(3),
      Makefile: `${MAKEFILE}lab.o: n.h\nn.h: a.in\n\tcp a.in n.h\n`,
    },
    '',
    'accepted',
  ],
  [
    'a folder that held only build products',
    { 'lab.c': times(2), 'obj/lab.o': '\0', Makefile: 'x:\n\tgcc -c -o obj/lab.o lab.c\n\tgcc -o bin/x obj/lab.o\n' },
    '',
    'accepted',
  ],
  [
    'a rule that makes a folder',
    { 'lab.c': times(2), 'obj/a.txt': '', Makefile: 'x: | obj\n\tgcc -o x lab.c\nobj:\n\tmkdir obj\n' },
    '',
    'accepted',
  ],
  [
    'a program and its tests',
    { 'lab.c': times(2), Makefile: 'all:\n\tgcc -o a lab.c\n\tcp a tests\n' },
    '',
    'accepted',
  ],
])('"build: make" needs no "run": %s', async ([, files, name, verdict], context) => {
  needsPrograms(context, 'make', 'gcc');
  const suite = suiteWith({ entry: 'lab.c', languages: { c: { build: 'make' } } });
  expect((await judge(suite, join(folderWith(files), name))).verdicts).toEqual([verdict]);
});

test.for<[string, string, string?]>([
  ['two programs', 'all:\n\tgcc -o a lab.c\n\tcp a b\n'],
  ['no program', `clean:\n\trm -f lab\n${MAKEFILE}`],
  ['a program of another name', 'x:\n\tgcc -o x lab.c\n', './lab'],
])("a student's Makefile that builds %s needs review", async ([, Makefile, run], context) => {
  needsPrograms(context, 'make', 'gcc');
  const suite = suiteWith({ languages: { c: { build: 'make', run } } });
  const grades = await gradesEverywhere(suite, { 'lab.c': times(2), Makefile });
  expect(grades).toEqual({ check: 'review', grade: 'review', gradescope: 'review' });
});

const CALC_H = 'int twice(int n);\n';
const CALC_C = '#include "calc.h"\nint twice(int n) { return 2 * n; }\n';
const MAIN_C = `#include "calc.h"\n${times(2).replace('2 * n', 'twice(n)')}`;
const inC = { 'main.c': MAIN_C, 'calc.h': CALC_H, 'calc.c': CALC_C };
const inCpp = { 'main.cpp': MAIN_C, 'calc.h': CALC_H, 'calc.cpp': CALC_C };

test.for<[string, Record<string, string>, string]>([
  [
    'a test that includes a module',
    { ...inC, 'test_calc.c': '#include "calc.c"\nint main() { return twice(0); }' },
    'accepted',
  ],
  ['a module that another one includes', { ...inC, 'calc.c': '#include "inner.c"', 'inner.c': CALC_C }, 'accepted'],
  ['notes that include the header', { ...inC, 'notes.c': '#include "calc.h"\nfor (;;) x++;' }, 'accepted'],
  ['notes with the name of a variable', { ...inC, 'notes.c': 'int n = 1;\nint f() { return }' }, 'accepted'],
  [
    'a GoogleTest file',
    { ...inCpp, 'tests/a.cpp': '#include <gtest/gtest.h>\n#include "../calc.h"\nTEST(A, B) {}' },
    'accepted',
  ],
  ['a module that does not compile', { ...inC, 'calc.c': `${CALC_C}}` }, 'compile-error'],
  [
    "the student's own abs, which does not compile",
    { 'main.c': times(2).replace('* n', '* abs(n)'), 'a.c': 'int abs(int n) { return m; }' },
    'compile-error',
  ],
  [
    'C++ in a .C file',
    { 'main.C': '#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }' },
    'accepted',
  ],
])('a build with %s', async ([, files, verdict], context) => {
  needsPrograms(context, 'gcc', 'g++');
  expect((await judge(suiteWith(), folderWith(files))).verdicts).toEqual([verdict]);
});

test('a second version of a header needs review', async (context) => {
  needsPrograms(context, 'gcc');
  const header = (factor: number) => `static int twice(int n) { return ${factor} * n; }`;
  const files = { 'main.c': MAIN_C, 'calc.h': header(3), 'calc (1).h': header(2) };
  expect((await gradesEverywhere(suiteWith(), files)).grade).toBe('review');
});

test('a broken Java class of the same name in another package is not compiled', async (context) => {
  needsPrograms(context, 'javac');
  const upload = folderWith({
    'src/lab0/Calc.java': 'package lab0;\npublic class Calc { int x = }',
    'src/lab1/Calc.java': 'package lab1;\npublic class Calc { static int answer = tools.Half.value * 2; }',
    'src/tools/Half.java': 'package tools;\npublic class Half { public static int value = 21; }',
    'src/lab1/Main.java':
      'package lab1;\npublic class Main { public static void main(String[] a) { System.out.println(Calc.answer); } }',
  });
  expect((await judge(suiteWith(), upload)).verdicts).toEqual(['accepted']);
});

test('a tool that starts the built program finds it', async (context) => {
  needsPrograms(context, 'gcc', 'env');
  const suite = suiteWith({ languages: { c: { run: 'env {binary}' } } });
  expect((await judge(suite, folderWith({ 'lab.c': times(2) }))).verdicts).toEqual(['accepted']);
});

test('C from an old textbook, written on Windows, builds with any version of gcc', async (context) => {
  needsPrograms(context, 'gcc');
  const upload = folderWith({
    'lab.c': '#include "Bool.h"\nmain() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }\n',
    'bool.h': 'typedef enum { false, true } bool;\n',
  });
  expect((await judge(suiteWith({ languages: { c: { flags: ['-O1'] } } }), join(upload, 'lab.c'))).verdicts).toEqual([
    'accepted',
  ]);
});
