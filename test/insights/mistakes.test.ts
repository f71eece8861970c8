import { expect, test } from 'vitest';
import type { Finding } from '../../src/core/model/finding.js';
import { type Outcome, withoutRun } from '../../src/core/model/outcome.js';
import { judgeOutput } from '../support/plain.js';
import { groupsOf } from './measure-groups.js';

/** What a program does on the test whose input is `n`. The right output is its double, then its square. */
type Program = (n: number) => string | Outcome;

const INPUTS = [3, 4, 5, 6, 7, 8, 9, 10];
const print = (double: number, square: number) => `double: ${double}\nsquare: ${square}\n`;
const right: Program = (n) => print(2 * n, n * n);
const stops = (verdict: 'runtime-error' | 'compile-error', finding: Finding): Outcome => ({
  ...withoutRun('skipped', finding),
  verdict,
});
const raises = (name: string, message: string, code: string) =>
  stops('runtime-error', { kind: 'exception', name, message, place: { file: 'a.py', line: 1, code } });
const indexError = (code = 'x = v[i]') => raises('IndexError', 'list index out of range', code);
const syntaxError = (code: string, message: string): Program => {
  const log = `  File "a.py", line 2\n    ${code}\n    ^\nSyntaxError: ${message}\n`;
  return () => stops('compile-error', { kind: 'build-failed', log });
};
const on =
  (inputs: readonly number[], failure: Outcome): Program =>
  (n) =>
    inputs.includes(n) ? failure : right(n);

const addsTwo = (n: number) => print(n + 2, n * n);
const cubes = (n: number) => print(2 * n, n ** 3);

test.each<[string, Record<string, Program>, string[]]>([
  [
    'a student with two bugs is in both groups',
    { a: addsTwo, b: addsTwo, c: cubes, d: cubes, e: (n) => print(n + 2, n ** 3) },
    ['a b e', 'c d e'],
  ],
  [
    'a second bug that nobody shares does not hide the first',
    { a: addsTwo, b: addsTwo, c: (n) => print(n + 2, -n), d: (n) => (n > 8 ? indexError() : addsTwo(n)) },
    ['a b c d'],
  ],
  ['formatting is ignored', { a: addsTwo, b: (n) => addsTwo(n).toUpperCase().replaceAll(': ', '=') }, ['a b']],
  ['one equal answer among many is chance', { a: addsTwo, b: (n) => print(n === 3 ? 5 : 1 + 2 * n, n * n) }, []],
  [
    'the same exception is one mistake on the same tests, and not on others',
    { a: on([3, 4], indexError()), b: on([3, 4], indexError('print(w[0])')), c: on([4, 9], indexError()) },
    ['a b'],
  ],
  [
    'the same exception on every test needs a similar line of code',
    { a: () => indexError('n = row[2]'), b: () => indexError('k=words[2]'), c: () => indexError('print(v[i + 1])') },
    ['a b'],
  ],
  [
    'a message that names the cause is enough',
    {
      a: () => raises('NameError', "name 'raw_input' is not defined", 'n = raw_input()'),
      b: () => raises('NameError', "name 'raw_input' is not defined", 'print(int(raw_input()))'),
      c: () => raises('NameError', "name 'total' is not defined", 'n = total()'),
    },
    ['a b'],
  ],
  [
    'unrelated syntax errors are not one mistake',
    {
      a: syntaxError('if n > 0', "expected ':'"),
      b: syntaxError('if size>0', "expected ':'"),
      c: syntaxError('print(n', "'(' was never closed"),
      d: syntaxError('n = = 2', 'invalid syntax'),
      e: syntaxError('else if n:', 'invalid syntax'),
    },
    ['a b'],
  ],
  [
    'a crash on every test, with no place, tells nothing',
    Object.fromEntries(
      ['a', 'b'].map((id) => [id, () => stops('runtime-error', { kind: 'signal', signal: 'SIGSEGV' })]),
    ),
    [],
  ],
])('%s', async (_, programs, groups) => {
  expect(await membersOf(programs)).toEqual(groups);
});

test("a team's mistake is shared only if someone outside the team has it too", async () => {
  const programs = { a: addsTwo, b: addsTwo, c: cubes, d: cubes, e: cubes };
  expect(await membersOf(programs, { a: 'red', b: 'red', c: 'blue', d: 'blue' })).toEqual(['c d e']);
});

async function membersOf(programs: Record<string, Program>, teams: Record<string, string> = {}): Promise<string[]> {
  const grades = Object.entries(programs).map(async ([id, program]) => {
    const tests = INPUTS.map(async (n) => {
      const done = program(n);
      return { outcome: typeof done === 'string' ? await judgeOutput(print(2 * n, n * n), done) : done };
    });
    return { result: { id, team: teams[id] && { id: teams[id] } }, tests: await Promise.all(tests) };
  });
  return groupsOf(await Promise.all(grades))
    .map(({ ids }) => ids.join(' '))
    .sort();
}
