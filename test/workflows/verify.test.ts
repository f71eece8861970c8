import { expect, test } from 'vitest';
import type { VerifyCheck } from '../../src/probe/verify/verification.js';
import { verify } from '../../src/workflows/verify.js';
import { largest, RIGHT, TOOLS } from '../probe/largest.js';

async function verified(yaml: string, files = {}, mutate = false) {
  const { ok, suites } = await verify([largest(yaml, files)], { mutate });
  const check = (kind: VerifyCheck['kind']) => suites[0]?.checks.find((each) => each.kind === kind);
  return { ok, check, mutation: suites[0]?.mutation };
}

const saying = (status: VerifyCheck['status'], words: string) => ({ status, detail: expect.stringContaining(words) });

test('an illegal input, a wrong written output and a starter that passes all fail', async () => {
  const tests = '  - { name: short, input: "3\\n1 2" }\n  - { name: typo, input: "1\\n5", output: 6, weight: 0 }\n';
  const { ok, check } = await verified(`${TOOLS}starter: start.py\ntests:\n${tests}`, { 'start.py': RIGHT });
  expect(ok).toBe(false);
  expect(check('inputs')).toMatchObject(saying('failed', 'short is illegal: expected N numbers'));
  expect(check('reference')).toMatchObject(saying('failed', 'line 1: expected "6", got "5"'));
  expect(check('starter')?.status).toBe('failed');
});

test('duplicates and a constant output that earns many points give only warnings', async () => {
  const tests = ['a, input: "1\\n5"', 'b, input: "1\\n5"', 'c, input: "2\\n5 1"', 'd, input: "1\\n7"'];
  const { ok, check } = await verified(`${TOOLS}tests:\n${tests.map((each) => `  - { name: ${each} }\n`).join('')}`);
  expect(ok).toBe(true);
  expect(check('duplicates')).toMatchObject(saying('warning', 'a, b'));
  expect(check('constant')).toMatchObject(saying('warning', 'earns 75 of 100'));
  expect(check('time')?.detail).toMatch(/Suggested limit: \d+s/);
});

test('a reference that varies fails, even within the tolerance', async () => {
  const yaml = 'reference: right.py\ncompare: { tolerance: 2 }\ntests:\n  - { input: x, output: 1 }\n';
  const { check } = await verified(yaml, { 'right.py': 'import random\nprint(random.SystemRandom().random())' });
  expect([check('reference')?.status, check('determinism')?.status]).toEqual(['passed', 'failed']);
});

test('a reference that does not build is reported once, for all of its tests', async () => {
  const { check } = await verified('reference: right.py\ntests: [{ input: 1 }, { input: 2 }]\n', { 'right.py': '(' });
  expect(check('tests')).toMatchObject({ subject: '1, 2', ...saying('judge-error', 'does not build') });
});

test('a suite that an empty program passes fails, and needs no reference for that', async () => {
  const { check } = await verified('tests:\n  - { input: x, output: "" }\n');
  expect([check('reference')?.status, check('empty')?.status]).toEqual(['warning', 'failed']);
});

test('a mutant that survives comes with a test that catches it', async () => {
  const yaml = `${TOOLS}tests:\n  - input: "1\\n5"\n`;
  // Of the two mutants, `min` survives, and the one that changes the `*` does not build.
  const { ok, mutation } = await verified(
    yaml,
    { 'right.py': 'from math import *\ninput()\nprint(max(map(int, input().split())))' },
    true,
  );
  expect(ok).toBe(false);
  expect(mutation).toMatchObject({
    mutants: 1,
    caught: 0,
    survivors: [{ line: 3, from: 'max', to: 'min', test: { input: expect.stringMatching(/^2\n(0 -?1|-?1 0)\n$/) } }],
  });
});

test.for([
  ['regex', '0\\..*|.*e-.*', 'print(random.SystemRandom().random())'],
  ['unordered', [...Array(30).keys()].join('\n'), 'print(*random.SystemRandom().sample(range(30), 30), sep="\\n")'],
])('under %s, a reference that varies gives only a warning', async ([compare, output, code]) => {
  const yaml = JSON.stringify({ reference: 'right.py', compare, tests: [{ input: 'x', output }] });
  const { ok, check } = await verified(yaml, { 'right.py': `import random\n${code}` });
  expect([ok, check('determinism')?.status]).toEqual([true, 'warning']);
});
