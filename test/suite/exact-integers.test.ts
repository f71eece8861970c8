import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findMismatch } from '../../src/core/judge/compare.js';
import { check } from '../../src/workflows/check.js';
import { pack } from '../../src/workflows/pack.js';
import { verify } from '../../src/workflows/verify.js';
import { folderWith } from '../support/folder.js';
import { ONE_TEST, problemsOf } from './loading.js';

test.for<[string, string, boolean]>([
  ['1000000', '1000001', false],
  ['-1000000', '-1000000.5', false],
  ['0', '0.0000001', false],
  ['9007199254740993', '9007199254740992', false],
  ['1000000', '1000000.0', true],
  ['1000000', '1e6', true],
  ['0', '-0', true],
  ['1000000.0', '1000001', true],
  ['1e6', '1000001', true],
])('with exactIntegers, %s against %s passes: %s', ([expected, actual, passes]) => {
  const settings = { ignoreCase: false, tolerance: { absolute: 1e-6, relative: 1e-6 }, exactIntegers: true };
  expect(!findMismatch(expected, actual, { mode: 'tokens', ...settings })).toBe(passes);
  expect(!findMismatch(expected, actual, { mode: 'kattis', exactSpaces: false, ...settings })).toBe(passes);
});

const suiteWith = (more: string, output = 1000000) =>
  folderWith({
    'suite.yaml': `compare: { tolerance: 1e-6${more} }\ntests: [{ input: 1, output: ${output} }]`,
    'a.py': 'print(1000001)',
  });

test('the default allows the tolerance, and a bundle keeps the setting', async () => {
  const program = join(suiteWith(''), 'a.py');
  expect(await check(suiteWith(''), program)).toMatchObject({ submissions: [{ score: 100 }] });
  const { path } = await pack(suiteWith(', exactIntegers: true'), join(folderWith(), 'bundle'));
  expect(await check(path, program)).toMatchObject({ submissions: [{ score: 0 }] });
});

test('verify warns only when a wrong integer passes and the suite has not decided', async () => {
  const { suites } = await verify([suiteWith(''), suiteWith('', 5), suiteWith(', exactIntegers: false')]);
  expect(suites.map(({ checks }) => checks.find(({ kind }) => kind === 'integers')?.detail)).toEqual([
    expect.stringContaining('1 accepts 1000001 for 1000000'),
    undefined,
    undefined,
  ]);
});

test.for([
  ['mode: tokens', 'without a tolerance'],
  ['checker: ref.py', 'with a checker'],
])('exactIntegers beside "%s" is an error', async ([other, why]) => {
  expect(await problemsOf(`compare: { ${other}, exactIntegers: true }\n${ONE_TEST}`)).toEqual([
    `1: "exactIntegers" has no effect ${why}`,
  ]);
});
