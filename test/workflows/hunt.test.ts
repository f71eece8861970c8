import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade, gradeAndPublish } from '../../src/workflows/grade.js';
import { huntProgram } from '../../src/workflows/hunt.js';
import { FROM_ZERO, largest, RIGHT, TOOLS } from '../probe/largest.js';
import { aval, ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

const TESTS = 'tests:\n  - input: "2\\n4 9"\n';
const LONG_BUDGET = { budgetMs: 80_000 };

test('hunt prints the smallest input, saves it once, and leaves no tried inputs in the cache', async () => {
  const cwd = largest(TOOLS + TESTS);
  const env = { AVAL_CACHE_DIR: folderWith() };
  const args = ['hunt', '.', 'wrong.py', '--json', '--budget', '80s', '--save', 'found/negative'];
  const { exitCode, stdout } = await aval(args, { cwd, env });
  expect(exitCode).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({ found: true, input: '1\n-1\n', expected: '-1\n', actual: '0\n' });
  expect(readFileSync(join(cwd, 'found/negative.out'), 'utf8')).toBe('-1\n');
  // The builds of the generator, the validator and the reference.
  expect(readdirSync(env.AVAL_CACHE_DIR)).toHaveLength(3);
  await expect(huntProgram(cwd, join(cwd, 'wrong.py'), { save: join(cwd, 'found/negative') })).rejects.toThrow(
    'already exists',
  );
});

test('a correct program has no failing input, and the result counts the tries', async () => {
  const folder = largest(TOOLS + TESTS);
  const { result } = await huntProgram(folder, join(folder, 'right.py'), { budgetMs: 1 });
  expect(result).toMatchObject({ found: false, input: null, tries: 1 });
});

test("with no validator, the input is one of the generator's own", async () => {
  const folder = largest(`reference: right.py\ngenerator: generate.py\n${TESTS}`, { 'zero.py': 'print("none")' });
  const { result, shrunk } = await huntProgram(folder, join(folder, 'zero.py'), LONG_BUDGET);
  expect(shrunk).toBe('no-validator');
  expect(result.input).toMatch(/^1\n-?\d+\n$/);
});

test('a fast-check arbitrary shrinks with no validator', async () => {
  const suite = join(ROOT, 'examples/fast-check');
  const folder = folderWith({ 'silent.py': '' });
  expect(await huntProgram(suite, join(folder, 'silent.py'), LONG_BUDGET)).toMatchObject({
    result: { input: '0\n' },
    shrunk: 'fully',
  });
});

test('in Mastermind it finds a secret', async () => {
  const { result } = await huntProgram(
    'mastermind',
    join(ROOT, 'reference/mastermind/protocol-violation/digits-from-zero.py'),
  );
  expect(result).toMatchObject({
    found: true,
    input: expect.stringMatching(/^[1-6]{4}$/),
    verdict: 'protocol-violation',
  });
});

test.each([
  ['a program that does not build', { 'wrong.py': 'print(' }, /does not build/],
  ['a reference that fails', { 'right.py': 'raise SystemExit(4)' }, /With seed \d+ and size \d+, the reference/],
  ['a suite with no generator', { 'suite.yaml': `reference: right.py\n${TESTS}` }, /has no generator/],
])('%s gives an error, not a failing input', async (_, files, message) => {
  const folder = largest(TOOLS + TESTS, files);
  await expect(huntProgram(folder, join(folder, 'wrong.py'), LONG_BUDGET)).rejects.toThrow(message);
});

test('a class hunt flags full marks, and never shows a hidden test, even one that --test left out', async () => {
  const suite = largest(`${TOOLS}${TESTS}  - { name: closed, hidden: true, input: "1\\n-1" }\n`);
  const work = folderWith({
    'class/a.py': FROM_ZERO,
    'class/b.py': FROM_ZERO,
    'class/c.py': 'print(',
    'class/d.py': `${RIGHT}print(1)`,
  });
  const options = { out: join(work, 'out'), isolation: 'none', hunt: true, tests: ['1'] } as const;
  const { results, counterexamples = [] } = (await gradeAndPublish(suite, [join(work, 'class')], options)).grading;
  expect(results.submissions.map(({ score }) => score)).toEqual([100, 100, 0, 0]);
  expect(counterexamples.map(({ id, despiteFullMarks }) => [id, despiteFullMarks])).toEqual([
    ['a', true],
    ['b', true],
    ['d', false],
  ]);
  expect(counterexamples.map(({ test }) => test.preview.input?.text)).not.toContain('1\n-1\n');
  const regraded = await grade(suite, [join(work, 'class')], { ...options, hunt: false });
  expect(regraded.submissions.map(({ counterexample }) => counterexample?.despiteFullMarks)).toEqual([
    true,
    true,
    undefined,
    false,
  ]);
});
