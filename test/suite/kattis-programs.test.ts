import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toText } from '../../src/core/text/bytes.js';
import { loadSuite } from '../../src/suite/load.js';
import { check } from '../../src/workflows/check.js';
import { pack } from '../../src/workflows/pack.js';
import { verify } from '../../src/workflows/verify.js';
import { folderWith } from '../support/folder.js';
import { type Files, idsOf, ONE_TEST, problemsOf, refusal } from './loading.js';

const MODERN = 'problem_format_version: 2025-09\nlimits: { time_limit: 5 }\n';
const DATA = {
  'data/sample/1.in': '2\n',
  'data/sample/1.ans': '4\n',
  'data/secret/1.in': '3\n',
  'data/secret/1.ans': '6\n',
};
const DOUBLES = 'print(2 * int(input()))\n';
const javaMain = (name: string) => `class ${name} { public static void main(String[] a) {} }`;
const packageWith = (files: Files, problem = MODERN) => folderWith({ 'problem.yaml': problem, ...DATA, ...files });

test('a program that is ambiguous or unreadable affects only itself', async () => {
  const folder = packageWith({
    'submissions/accepted/good.py': DOUBLES,
    'submissions/accepted/usual/Main.java': javaMain('Main'),
    'submissions/accepted/usual/Other.java': javaMain('Other'),
    'submissions/rejected/two/A.java': javaMain('A'),
    'submissions/rejected/two/B.java': javaMain('B'),
    'input_validators/two/a.py': 'print(1)',
    'input_validators/two/b.py': 'print(2)',
  });
  symlinkSync('nowhere.py', join(folder, 'submissions/accepted/lost.py'));
  const { solutions, warnings } = await loadSuite(folder);
  expect(solutions.map(({ program }) => program.entry)).toEqual(['good.py', 'Main.java']);
  expect(warnings).toEqual([
    expect.stringMatching(/lost\.py: .*cannot be read.*so it is not verified/),
    expect.stringMatching(/rejected.two: .*\(A\.java, B\.java\), so it is not verified/),
    expect.stringMatching(/input_validators.two: .*so inputs are not checked by it/),
  ]);
});

test.for(['v.ctd.template', 'check.o', 'a.out', 'Makefile', 'notes/plan.pdf'])(
  '%s is not a second output validator',
  async (stray) => {
    const files = { [`output_validators/${stray}`]: 'x', 'output_validators/check/check.py3': 'exit(42)' };
    const { defaults } = await loadSuite(packageWith(files, 'validation: custom'));
    expect(defaults.task).toMatchObject({ compare: { checker: { program: { entry: 'check.py3' } } } });
  },
);

test('.py3 is Python and .C is C++', async () => {
  const folder = packageWith({ 'submissions/accepted/a.py3': DOUBLES, 'submissions/accepted/b.C': 'int main() {}' });
  expect((await loadSuite(folder)).solutions.map(({ program }) => program.language.id)).toEqual(['python', 'cpp']);
  expect(await check(folder, join(folder, 'submissions/accepted/a.py3'))).toMatchObject({
    submissions: [{ score: 100 }],
  });
});

test('a large array with an initial value builds', async () => {
  const source = `#include <stdio.h>
int table[36000000] = {2};
int main(void) { int n; scanf("%d", &n); table[n] = n; printf("%d\\n", table[0] * table[n]); }`;
  expect(await check(packageWith({}), join(folderWith({ 'a.c': source }), 'a.c'))).toMatchObject({
    submissions: [{ score: 100 }],
  });
});

test("a language's included files are laid over the default ones, and other languages stay allowed", async () => {
  const { solutions, warnings } = await loadSuite(
    packageWith({
      'include/README.md': '',
      'include/default/table.txt': 'default',
      'include/python3/table.txt': 'python',
      'include/cpp/table.h': 'cpp',
      'include/kotlin/Table.kt': '',
      'submissions/accepted/a.py': 'own',
      'submissions/accepted/b.cpp': 'own',
      'submissions/accepted/c.js': 'own',
    }),
  );
  expect(solutions.map(({ program }) => program.files.map(({ content }) => toText(content)))).toEqual([
    ['own', 'python'],
    ['own', 'default', 'cpp'],
    ['own', 'default'],
  ]);
  expect(warnings).toEqual([]);
});

test('each language has its own driver, in the package and in its bundle', async () => {
  const folder = packageWith({
    'include/python3/__main__.py': 'from work import twice\nprint(twice(int(input())))\n',
    'include/c/main.c':
      '#include <stdio.h>\nint twice(int);\nint main() { int n; scanf("%d", &n); printf("%d", twice(n)); }',
    'submissions/accepted/work.py': 'def twice(n): return 2 * n\n',
    'submissions/accepted/work.c': 'int twice(int n) { return 2 * n; }\n',
  });
  expect((await verify([folder])).ok).toBe(true);
  const { path: bundle } = await pack(folder, join(folderWith(), 'bundle.zip'));
  for (const name of ['work.py', 'work.c'])
    expect(await check(bundle, join(folder, 'submissions/accepted', name))).toMatchObject({
      submissions: [{ score: 100 }],
    });
  await expect(check(bundle, folderWith({ 'work.js': '' }))).rejects.toThrow('JavaScript');
  await expect(check(bundle, folderWith({ 'a.py': 'x = 1', 'b.c': 'int main() {}' }))).rejects.toThrow('a.py');
});

test('perLanguage names only languages of the suite', async () => {
  expect(await problemsOf(`perLanguage: { python3: { entry: a.py } }\n${ONE_TEST}`)).toEqual([
    '1: "python3" is not a language of this suite',
  ]);
});

test.for<[string, Files]>([
  ['', {}],
  ['problem.yaml', {}],
  ['', { 'attachments/1.in': '', 'attachments/1.ans': '' }],
])('a package without data is refused by name, given as "%s" with %j', async ([path, files]) => {
  const folder = folderWith({ 'problem.yaml': MODERN, 'submissions/accepted/a.py': '', ...files });
  expect(await refusal(loadSuite(join(folder, path)))).toContain('has no folder called "data"');
});

test('a package without secret tests gets a warning, and other suites may still have a problem.yaml', async () => {
  const samples = folderWith({ 'problem.yaml': MODERN, 'data/sample/1.in': '', 'data/sample/1.ans': '' });
  expect((await loadSuite(join(samples, 'problem.yaml'))).warnings).toEqual([expect.stringContaining('samples alone')]);
  expect(idsOf(await loadSuite(folderWith({ 'problem.yaml': '', 't/1.in': '', 't/1.out': '1' })))).toEqual(['t/1']);
  const own = folderWith({ 'problem.yaml': ONE_TEST, 'submissions/accepted/a.py': '' });
  expect(idsOf(await loadSuite(join(own, 'problem.yaml')))).toEqual(['1']);
});
