import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeOutput, LINES } from '../../support/plain.js';

const EXACT = { mode: 'exact' } as const;
const TOKENS = { mode: 'tokens', ignoreCase: false } as const;
const within = (absolute: number, relative = 0) => ({ ...TOKENS, tolerance: { absolute, relative } });
const MODES = [EXACT, LINES, TOKENS, { ...LINES, ignoreCase: true }, within(1e-6, 1e-6)];
const passes = (...args: Parameters<typeof judgeOutput>) => judgeOutput(...args).verdict === 'accepted';

describe.each(MODES)('in the mode %j', (mode) => {
  test.each(['15\n', '-5\n', '5\n6\n', '', '\n', '5\0\n', '5\u00a0\n', '\ufeff5\n'])('%j is not 5', (actual) => {
    expect(passes('5\n', actual, mode)).toBe(false);
  });

  test('bytes that are not UTF-8 are told apart', () => {
    expect(passes(Buffer.from([0xe8, 10]), Buffer.from([0xe9, 10]), mode)).toBe(false);
    expect(passes('\ufffd\n', Buffer.from([0xe9, 10]), mode)).toBe(false);
  });

  test('CRLF is LF, unless bytes are compared', () => {
    expect(passes('1\n2\n', '1\r\n2\r\n', mode)).toBe(mode !== EXACT);
    expect(passes('1\r\n2\r\n', '1\n2\n', mode)).toBe(mode !== EXACT);
  });
});

test.each([
  ['a\nb\n', 'a  \t\nb', true],
  ['a\n', 'a\n\n \n', true],
  ['', '\n', true],
  ['a\n', ' a\n', false],
  ['a\n', '\na\n', false],
  ['a\n\nb\n', 'a\nb\n', false],
  ['a\n\nb\n', 'a\n', false],
  ['a b\n', 'a  b\n', false],
  ['a\n', 'A\n', false],
])('lines: %j against %j passes: %s', (expected, actual, right) => {
  expect(passes(expected, actual)).toBe(right);
});

test('tokens ignore layout, and nothing else', () => {
  expect(passes('1 2\n3\n', ' 1\n\n2\t3', TOKENS)).toBe(true);
  expect(passes('1 2\n', '12\n', TOKENS)).toBe(false);
  expect(passes('1\n', '1.0\n', TOKENS)).toBe(false);
});

test('ignoreCase knows accented letters', () => {
  expect(passes('NÃO\n', 'não\n', { ...LINES, ignoreCase: true })).toBe(true);
  expect(passes('NÃO\n', 'nao\n', { ...LINES, ignoreCase: true })).toBe(false);
});

test.each([
  ['inf', '0'],
  ['0', 'inf'],
  ['1', 'nan'],
  ['1', 'NaN'],
  ['-5.5', '5.5'],
  ['3', '3abc'],
  ['16', '0x10'],
  ['0', '.'],
  ['0', '-'],
  ['1e308', '1e999'],
  ['1000', '1_000'],
  ['1.5', '1,5'],
])('with a tolerance, %s is not matched by %s', (expected, actual) => {
  expect(passes(expected, actual, within(1e-6, 1e-6))).toBe(false);
});

test.each([
  ['1.0', '1.1', within(0.1), true],
  ['1.0', '1.1000000000000001', within(0.1), false],
  ['200', '202', within(0, 0.01), true],
  ['200', '202.01', within(0, 0.01), false],
  ['0.5', '+.5e0', within(0), true],
  ['0', '-0.0', within(0), true],
  ['9007199254740992', '9007199254740993', within(1e-6), false],
])('%s against %s with %j passes: %s', (expected, actual, mode, right) => {
  expect(passes(expected, actual, mode)).toBe(right);
});

test('lines agrees with a plain reading of its rule', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\n', '\r\n', '\t'), maxLength: 6 });
  const plain = (each: string) =>
    each
      .split('\n')
      .map((line) => line.trimEnd())
      .join('\n')
      .trimEnd();
  fc.assert(
    fc.property(text, text, (a, b) => passes(a, b) === (plain(a) === plain(b))),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  [
    '50,000 lines that all differ',
    Array.from({ length: 50_000 }, (_, n) => `a${n}\n`).join(''),
    Array.from({ length: 50_000 }, (_, n) => `b${n}\n`).join(''),
  ],
  ['a line of 1 MB', `${'x'.repeat(2 ** 20)}a`, `${'x'.repeat(2 ** 20)}b`],
  ['a line of spaces', '1 2', `1${' '.repeat(900_000)}3`],
  ['a pile of accents', 'a', `a${'\u0301'.repeat(200_000)}${'\u0316'.repeat(200_000)}`],
  ['a line of digits', '1', '9'.repeat(900_000)],
  ['a flood of blank lines', '1\n2', `1${'\n'.repeat(900_000)}3`],
])('%s leaves small evidence', (_, expected, actual) => {
  const outcome = judgeOutput(expected, actual, LINES, 'grid');
  expect(outcome.verdict).toBe('wrong-answer');
  expect(JSON.stringify(outcome).length).toBeLessThan(20_000);
});
