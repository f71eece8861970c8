import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describePartChecks } from '../../../../src/core/describe.js';
import { proveSanitizers } from '../../../../src/core/kinds/memory/sanitizers.js';
import { LANGUAGES } from '../../../../src/core/languages/table.js';
import { localExecutor } from '../../../../src/core/run/run-units.js';
import { withHost } from '../../../../src/node/host.js';
import { gradescopeResults } from '../../../../src/report/platforms/gradescope.js';
import { plainScreen } from '../../../../src/report/terminal/screen.js';
import { check } from '../../../../src/workflows/check.js';
import { gradeForPlatform } from '../../../../src/workflows/export-results.js';
import { gradeAndPublish } from '../../../../src/workflows/grade.js';
import { verify } from '../../../../src/workflows/verify.js';
import { folderWith } from '../../../support/folder.js';
import { judge } from '../../../support/judge.js';
import { needsPrograms } from '../../../support/needs.js';
import { programOf, suiteWith, testWith } from '../../../support/plain.js';
import { BLOCK, CHECKED, checked, doubling } from './programs.js';

test.for<[string, string, string]>([
  ['a write past a block', doubling(BLOCK, 'p[n] = 1; free(p);'), '80 out-of-bounds:8'],
  [
    'a second free, which ends the ordinary run',
    doubling(`${BLOCK} free(p);`, 'free(*(int *volatile *)&p);'),
    '80 bad-free:8',
  ],
  ['a leak before _exit', doubling(`${BLOCK} p = 0;`, 'fflush(stdout); _exit(0);'), '80 leak:6'],
])('%s costs the penalty', async ([, source, expected], context) => {
  needsPrograms(context, 'gcc');
  expect(await checked({ 'lab (1).c': source })).toBe(expected);
});

test("results are stored, a waiver runs nothing, and a hidden test's error stays with the staff", async (context) => {
  needsPrograms(context, 'gcc');
  const tests = [
    { name: 'open', input: '21', output: '42' },
    { name: 'secret-name', input: '4', output: '8', hidden: true },
  ];
  const suite = suiteWith({ ...CHECKED, tests });
  const root = folderWith({
    'class/s1.c': doubling(BLOCK, 'free(p);'),
    'class/s2.c': doubling(BLOCK, 'if (n != 4) free(p);'),
    'class/s3.py': 'print(2 * int(input()))',
    'policy.yaml': 'students: { s2: { waive: memory } }',
  });
  const options = { out: join(root, 'out'), isolation: 'auto' } as const;
  const run = async (more = {}) =>
    (await gradeAndPublish(suite, [join(root, 'class')], { ...options, ...more })).grading.results;
  const { submissions } = await run();
  expect(submissions.map(({ parts }) => parts[1])).toMatchObject([
    { id: 'memory', kind: 'memory', points: 0, maxPoints: 0, memory: 'clean' },
    { points: -20, memory: 'errors' },
    { points: 0, memory: 'other-language' },
  ]);
  expect(submissions[1]?.tests[1]?.memory?.errors).toMatchObject([{ fault: 'leak', place: { line: 6 } }]);
  const pages = join(options.out, 'feedback');
  const page = readFileSync(join(pages, readdirSync(pages).find((name) => name.startsWith('s2')) ?? ''), 'utf8');
  expect(page).toContain('A hidden test has a memory error');
  expect(page).not.toMatch(/secret-name|memory leaks|line 6/);
  expect(JSON.stringify(await check(suite, join(root, 'class/s2.c'), { hidden: true }))).not.toMatch(
    /secret-name|"leak"/,
  );
  expect(await run({ policy: join(root, 'policy.yaml') })).toMatchObject({
    counts: { ran: 0 },
    submissions: [{ score: 100 }, { score: 100 }, { score: 100 }],
  });
});

async function onGradescope(source: string) {
  const tests = [
    { input: '21', output: '42' },
    { input: '4', output: '8', hidden: true },
  ];
  const report = await gradeForPlatform(suiteWith({ ...CHECKED, tests }), folderWith({ 'a.c': source }), {});
  return JSON.parse(gradescopeResults(plainScreen('en'), report, 'after_published'));
}

test('a check that cannot be made gives no grade on Gradescope, and not a zero', async (context) => {
  needsPrograms(context, 'gcc');
  const results = await onGradescope(
    doubling('if (__asan_init) exit(0);', '', 'void __asan_init(void) __attribute__((weak));'),
  );
  expect(results.output).toContain('sanitizers');
  expect(results.score).toBeUndefined();
});

test.for([
  ['an open', 21, 'visible'],
  ['a hidden', 4, 'after_published'],
] as const)('on Gradescope, an error in %s test has the visibility of that test', async ([, n, when], context) => {
  needsPrograms(context, 'gcc');
  const { tests } = await onGradescope(doubling(BLOCK, `if (n != ${n}) free(p);`));
  expect(tests.at(-1)).toMatchObject({ name: 'memory: Memory check', score: -20, visibility: when });
});

test("an access in a call is not blamed on the student's line that allocated the memory", async (context) => {
  needsPrograms(context, 'gcc');
  const suite = suiteWith({ ...CHECKED, tests: [{ call: 'int *p = make(); p[1] = 0; free(p); 1', returns: 1 }] });
  const upload = folderWith({ 'a.c': '#include <stdlib.h>\nint *make(void) { return malloc(4); }' });
  const [part] = describePartChecks((await judge(suite, upload)).grade.result, 'en');
  expect(part?.details).toMatchObject([
    { text: expect.stringMatching(/test's own code.*here:$/), places: [{ line: 2 }] },
  ]);
});

test('verify fails a reference that leaks', async (context) => {
  needsPrograms(context, 'gcc');
  const { suites } = await verify([suiteWith({ ...CHECKED, reference: 'r.c' }, { 'r.c': doubling(BLOCK) })]);
  expect(suites[0]?.checks.filter(({ kind }) => kind === 'part')).toMatchObject([
    { status: 'failed', detail: expect.stringMatching(/memory leaks.*r\.c, line 6/s) },
  ]);
});

test('a machine that cannot build with the sanitizers gives a judge error', async (context) => {
  needsPrograms(context, 'gcc');
  const program = await programOf({ 'a.c': doubling() });
  const unit = [testWith({ input: Buffer.from('21'), expected: Buffer.from('42') })];
  await withHost({}, [], async (working) => {
    const failing = Buffer.from('#!/bin/sh\necho "cannot find libasan" >&2\nexit 1\n');
    const host = {
      ...working,
      supportFile: (name: string) => (name.endsWith('compile.sh') ? failing : working.supportFile(name)),
    };
    const language = { ...program.language, memoryCheck: 'all' } as const;
    expect(await localExecutor(host).run({ ...program, language }, [unit], {})).toMatchObject([
      [
        {
          verdict: 'judge-error',
          findings: [{ detail: expect.stringMatching(/cannot run on this machine.*libasan/s) }],
        },
      ],
    ]);
    await expect(proveSanitizers(working, LANGUAGES[1])).resolves.toBeUndefined();
  });
});
