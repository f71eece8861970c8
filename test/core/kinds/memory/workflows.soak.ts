import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gradescopeResults } from '../../../../src/report/platforms/gradescope.js';
import { plainScreen } from '../../../../src/report/terminal/screen.js';
import { check } from '../../../../src/workflows/check.js';
import { gradeForPlatform } from '../../../../src/workflows/export-results.js';
import { grade } from '../../../../src/workflows/grade.js';
import { cluster } from '../../../queue/cluster.js';
import { aval } from '../../../support/aval.js';
import { folderWith } from '../../../support/folder.js';
import { needsPrograms } from '../../../support/needs.js';
import { suiteWith } from '../../../support/plain.js';
import { BLOCK, CHECKED, checked, doubling } from './programs.js';

const LEAKS = doubling(BLOCK);
const tests = [
  { name: 'open', input: '21', output: '42' },
  { name: 'secret-name', input: '4', output: '8', hidden: true },
];
const NOTEBOOK = JSON.stringify({ cells: [{ cell_type: 'code', source: 'n = int(input())\nprint(168 // (n - 17))' }] });

const FUNCTIONS = `#include <stdlib.h>
#include <string.h>
int *make(int n) { return (int *)calloc(n, sizeof(int)); }
void drop(int *a) { free(a); }
char *copy(const char *s) { return strcpy((char *)malloc(strlen(s) + 1), s); }
`;
const calls = [
  { call: 'int *a = make(2); int first = a[0]; drop(a); first', returns: 0 },
  { call: 'ARRAY(make(2), 2)', returns: [0, 0] },
  { call: 'copy("abc")', returns: 'abc', hidden: true },
];

test.for([
  ['lab.c', FUNCTIONS, '100 passed'],
  ['lab.cpp', FUNCTIONS, '100 passed'],
  ['lab.c', FUNCTIONS.replace('free(a);', '').replace(' + 1', ''), '80 leak:3 out-of-bounds:5'],
])('calls to %s are checked (%#)', async ([name = '', source = '', expected], context) => {
  needsPrograms(context, 'gcc', 'g++');
  expect(await checked({ [name]: source }, { tests: calls })).toBe(expected);
});

test('a bundle keeps the check', async (context) => {
  needsPrograms(context, 'gcc');
  const root = folderWith({ 'a.c': LEAKS });
  await aval(['pack', suiteWith({ ...CHECKED, tests }), '--out', join(root, 'bundle.zip')]);
  const { stdout, exitCode } = await aval(['check', join(root, 'bundle.zip'), join(root, 'a.c')]);
  expect([stdout, exitCode]).toEqual([expect.stringMatching(/costs 20 points.*a\.c, line 6/s), 1]);
});

test("Gradescope shows the penalty, and not a hidden test's error", async (context) => {
  needsPrograms(context, 'gcc');
  const upload = folderWith({ 'a.c': doubling(BLOCK, 'if (n != 4) free(p);') });
  const report = await gradeForPlatform(suiteWith({ ...CHECKED, tests }), upload, {});
  const text = gradescopeResults(plainScreen('en'), report, 'after_due_date');
  expect(JSON.parse(text).score).toBe(80);
  expect(JSON.parse(text).tests.at(-1)).toMatchObject({ score: -20, visibility: 'after_due_date' });
  expect(text).not.toMatch(/secret-name|memory leaks|line 6/);
});

test('one exercise may have the check, and another a notebook', async (context) => {
  needsPrograms(context, 'gcc');
  const suite = folderWith({
    'suite.yaml': 'exercises: [{ suite: ex1, points: 5 }, { suite: ex2, points: 4 }]',
    'ex1/suite.yaml': JSON.stringify({ ...CHECKED, entry: 'ex1.c', tests }),
    'ex2/suite.yaml': JSON.stringify({ entry: 'ex2.py', tests }),
  });
  const { submissions } = await check(suite, folderWith({ 'ex1.c': LEAKS, 'Ex2.ipynb': NOTEBOOK }), { hidden: true });
  expect(submissions[0]).toMatchObject({ score: 6, parts: [{}, { id: 'ex1/memory', points: -1 }, { points: 2 }] });
});

test('grade warns of a reference that leaks', async (context) => {
  needsPrograms(context, 'gcc');
  const root = folderWith({ 'class/s1.c': doubling() });
  const warnings: string[] = [];
  const options = { out: join(root, 'out'), isolation: 'auto', onWarning: (text) => warnings.push(text) } as const;
  await grade(suiteWith({ ...CHECKED, reference: 'r.c' }, { 'r.c': LEAKS }), [join(root, 'class')], options);
  expect(warnings).toContainEqual(expect.stringContaining('its own reference loses points to memory'));
});

test('a worker makes the check, and runs a notebook', async (context) => {
  needsPrograms(context, 'gcc');
  const site = await cluster(context);
  site.write({
    'suite/suite.yaml': JSON.stringify({ ...CHECKED, tests }),
    'class/a.c': LEAKS,
    'class/b.ipynb': NOTEBOOK,
  });
  await site.worker('one', [], { PATH: process.env.PATH });
  const { results } = await site.grade([]).ended;
  expect(results().submissions).toMatchObject([
    { score: 80, tests: [{ worker: 'one', memory: { errors: [{ fault: 'leak', place: { line: 6 } }] } }, {}] },
    { score: 50 },
  ]);
});
