import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSuite } from '../../../../src/suite/load.js';
import { pack } from '../../../../src/workflows/pack.js';
import { folderWith } from '../../../support/folder.js';
import { judge } from '../../../support/judge.js';
import { suiteWith } from '../../../support/plain.js';
import { shown } from '../../../support/screen.js';

const python = (source: string) => join(folderWith({ 'a.py': source }), 'a.py');
const RUNS_ITS_INPUT = 'exec(input())';

test('the status is judged as `exit` says, and a crash never passes', async () => {
  const cases = [
    [1, 'print(42); exit(1)', 'accepted'],
    [1, 'print(42); exit("Usage: a KEY")', 'accepted'],
    [1, 'print(42)', 'wrong-answer'],
    [1, 'print(42); exit(2)', 'wrong-answer'],
    [1, 'print(7); exit(1)', 'wrong-answer'],
    [1, 'print(42); 1 / 0', 'runtime-error'],
    [1, 'print(42); raise MemoryError', 'memory-limit'],
    [0, 'print(42); exit(3)', 'runtime-error'],
    [undefined, 'print(42); exit(3)', 'accepted'],
    [undefined, 'print(42)', 'accepted'],
    [undefined, 'exit(3)', 'wrong-answer'],
    [undefined, 'print(42); input()', 'runtime-error'],
    [undefined, 'import os; print(42, flush=True); os.abort()', 'runtime-error'],
  ];
  const suite = suiteWith({ exit: 'any', tests: cases.map(([exit, input]) => ({ exit, input, output: 42 })) });
  const bundle = join(folderWith(), 'bundle');
  await pack(suite, bundle);
  const { verdicts, outcomes } = await judge(bundle, python(RUNS_ITS_INPUT));
  expect(verdicts).toEqual(cases.map(([, , verdict]) => verdict));
  expect(shown(outcomes[2])).toMatch(/status 0\. In this test it must end with\s+status 1/);
});

test('only the staff are pointed to `exit`', async () => {
  const shownTo = async (reveal: boolean) =>
    shown((await judge(suiteWith(), python('print(42); exit(3)'), { reveal })).outcomes[0]);
  expect(await shownTo(true)).toMatch(/exit:\s+any/);
  expect(await shownTo(false)).not.toContain('exit:');
});

test('the reference must end as the test says, and a checker still judges the output', async () => {
  const files = { 'ref.py': 'print(42); exit(1)', 'no.py': 'exit(43)' };
  const tests = [{ input: '', exit: 1 }, { input: '' }, { input: '', exit: 1, compare: { checker: 'no.py' } }];
  const { verdicts, outcomes } = await judge(suiteWith({ reference: 'ref.py', tests }, files), python(files['ref.py']));
  expect(verdicts).toEqual(['accepted', 'judge-error', 'wrong-answer']);
  expect(shown(outcomes[1])).toMatch(/exit:\s+1/);
});

test('a bundle keeps the comparisons, and printing the pattern earns nothing', async () => {
  const cases = [
    ['unordered', 'a\nb', 'print("b\\na")', 'accepted'],
    ['contains', '42', 'print("It is 42.")', 'accepted'],
    ['contains', '42', 'pass', 'wrong-answer'],
    [{ mode: 'regex', ignoreCase: true }, 'a[0-9]', 'print("A4")', 'accepted'],
    ['regex', 'a[0-9]', 'print("a[0-9]")', 'wrong-answer'],
  ];
  const bundle = join(folderWith(), 'bundle');
  await pack(suiteWith({ tests: cases.map(([compare, output, input]) => ({ compare, output, input })) }), bundle);
  expect((await judge(bundle, python(RUNS_ITS_INPUT))).verdicts).toEqual(cases.map(([, , , verdict]) => verdict));
});

test.for<[object, RegExp]>([
  [{ compare: 'regex', output: 'f(1' }, /not valid: missing closing \)/],
  [{ compare: 'regex' }, /has no pattern/],
  [{ compare: { mode: 'contains', tolerance: 1 } }, /no effect in the mode contains/],
  [{ exit: 256 }, /255/],
  [{ exit: 'all' }, /any/],
])('the suite is refused for %j', async ([entry, message]) => {
  const suite = suiteWith({ reference: 'ref.py', tests: [{ input: '1', ...entry }] }, { 'ref.py': 'print(1)' });
  await expect(loadSuite(suite)).rejects.toThrow(message);
});
