/** Faults of the machine and of the suite's files, with real programs. `second-runs.test.ts` has the rules for reruns. */
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { buildFault } from '../../../src/core/run/machine-faults.js';
import { toBytes } from '../../../src/core/text/bytes.js';
import { folderWith } from '../../support/folder.js';
import { fixture, judge } from '../../support/judge.js';
import { needsPrograms } from '../../support/needs.js';
import { suiteWith } from '../../support/plain.js';
import { useRunner } from '../../support/runners.js';

const disk = vi.hoisted(() => ({ changes: {} }));
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, statfsSync: (path) => ({ ...fs.statfsSync(path), ...disk.changes }) };
});

const fileWith = (name: string, text: string) => join(folderWith({ [name]: text }), name);

describe.for(['portable', 'sandbox'] as const)('output that Node.js has not written yet, %s', (runner) => {
  const lines = Array.from({ length: 100_000 }, (_, at) => at).join('\n');
  const make = 'Array.from({ length: 100000 }, (_, at) => at)';

  test.for([
    ['a.js', `console.log(${make}.join('\\n')); process.exit(0);`, {}],
    [
      'a.mjs',
      `import { stdout, exit } from 'node:process'; for (const n of ${make}) stdout.write(n + '\\n'); exit();`,
      {},
    ],
    ['a.js', `process.stdout.write(''); require('fs').writeFileSync(1, ${make}.join('\\n'));`, {}],
    [
      'a.es',
      `console.log(${make}.join('\\n')); process.exit(0);`,
      { languages: { es: { extensions: '.es', run: 'node {entry}' } } },
    ],
  ])('is not lost: %s %s', async ([name, source, settings], context) => {
    const suite = suiteWith({ tests: [{ input: '', output: lines }], ...settings });
    expect((await judge(suite, fileWith(name, source), await useRunner(context, runner))).verdicts).toEqual([
      'accepted',
    ]);
  });
});

describe.for(['portable', 'none'] as const)('the temporary disk, %s', (runner) => {
  const MB = 2 ** 20;

  test.for([
    ['full', { bsize: 1, bavail: MB }, 'doubles.py', 'judge-error'],
    ['out of files', { files: 1000, ffree: 3 }, 'doubles.py', 'judge-error'],
    ['low', { bsize: 1, bavail: 20 * MB }, 'doubles.py', 'accepted'],
    ['low', { bsize: 1, bavail: 20 * MB }, 'reads-too-much.py', 'judge-error'],
    ['free', {}, 'reads-too-much.py', 'runtime-error'],
  ])('is %s: %j, %s', async ([, changes, program, verdict], context) => {
    disk.changes = changes;
    context.onTestFinished(() => {
      disk.changes = {};
    });
    const { outcomes } = await judge(suiteWith(), fixture(`plain/${program}`), await useRunner(context, runner));
    expect(outcomes[0].verdict).toBe(verdict);
    if (verdict === 'judge-error') expect(outcomes[0].findings[0].detail).toContain('set TMPDIR');
  });
});

test.each([
  ['gcc: fatal error: Killed signal terminated program cc1', true],
  ['g++: internal compiler error: Killed (program cc1plus)', true],
  ['collect2: fatal error: ld terminated with signal 9 [Killed]', true],
  ["gcc: fatal error: cannot execute 'cc1': vfork: Resource temporarily unavailable", true],
  ['make: *** [Makefile:2: lab] Killed', true],
  ['lab.c:1:2: error: #error Killed signal terminated program', false],
  ["lab.c:3:5: error: 'fork' undeclared", false],
  ['collect2: error: ld returned 1 exit status', false],
])('a build that prints "%s" was spoiled by the machine: %s', (log, spoiled) => {
  const facts = { ending: { kind: 'exit', status: 1 }, usage: {}, stderr: toBytes(`${log}\ncompilation terminated.`) };
  expect(buildFault(facts, { name: 'lab.c', files: [] }) !== undefined).toBe(spoiled);
});

describe('a syntax error in a provided file', () => {
  const C_DRIVER = '#include <stdio.h>\n#include "lab.h"\nint main(void) {\n  printf("%d\\n", twice(21));\n}\n';
  const JAVA_DRIVER =
    'class Main {\n  public static void main(String[] a) {\n    System.out.println(Lab.twice(21));\n  }\n}\n';
  const C_WORK = { 'lab.h': 'int twice(int n);\n', 'lab.c': 'int twice(int n) { return 2 * n; }\n' };
  const PYTHON_WORK = { 'lab.py': 'def twice(n):\n    return 2 * n\n' };

  test.for([
    ['a Python driver', { 'main.py': 'import lab\nprint(lab.twice(21)\n' }, PYTHON_WORK, 'judge-error'],
    [
      'a module that the driver imports',
      { 'main.py': 'import lab, aid\n', 'aid.py': 'def f(:\n' },
      PYTHON_WORK,
      'judge-error',
    ],
    ['a JavaScript driver', { 'main.js': "console.log(require('./lab.js')(21);" }, { 'lab.js': '' }, 'judge-error'],
    ['a C driver', { 'main.c': C_DRIVER.replace('));', '))') }, C_WORK, 'judge-error'],
    ['a Java driver', { 'Main.java': JAVA_DRIVER.replace('));', ');') }, { 'Lab.java': 'class Lab {}' }, 'judge-error'],
    ["the student's module", { 'main.py': 'import lab\n' }, { 'lab.py': 'def f(:\n' }, /compile-error|runtime-error/],
    ["the student's header", { 'main.c': C_DRIVER }, { ...C_WORK, 'lab.h': 'struct s { int a; }\n' }, 'compile-error'],
    ['a class without the method', { 'Main.java': JAVA_DRIVER }, { 'Lab.java': 'class Lab {}' }, 'compile-error'],
  ])('%s', async ([, provided, work, verdict], context) => {
    const [entry] = Object.keys(provided);
    needsPrograms(context, ...({ c: ['gcc'], java: ['javac'] }[entry.split('.')[1]] ?? []));
    const suite = suiteWith({ entry, provide: Object.keys(provided) }, provided);
    expect((await judge(suite, folderWith(work))).verdicts[0]).toMatch(verdict);
  });
});
