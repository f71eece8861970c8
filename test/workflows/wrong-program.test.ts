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
    { 'main.py': 'import util\nprint(0)', 'util.py': 'input()', 'test_main.py': RIGHT },
    0,
  ],
  ['work beside the untouched starter', { 'main.py': '# write here\n', 'main (1).py': RIGHT }, 100],
])('every command gives the same for %s', async ([, files, expected]) => {
  const suite = suiteWith({ entry: 'main.py', starter: ['main.py'], tests }, { 'main.py': '# write here\n' });
  expect(await gradesEverywhere(suite, files)).toEqual({ check: expected, grade: expected, gradescope: expected });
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
  ['two programs', { 'lab.c': times(2), Makefile: 'all:\n\tgcc -o a lab.c\n\tcp a b\n' }, '', 'judge-error'],
])('"build: make" needs no "run": %s', async ([, files, name, verdict], context) => {
  needsPrograms(context, 'make', 'gcc');
  const suite = suiteWith({ entry: 'lab.c', languages: { c: { build: 'make' } } });
  expect((await judge(suite, join(folderWith(files), name))).verdicts).toEqual([verdict]);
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
