import { expect, test } from 'vitest';
import { sayFinding } from '../../../src/core/describe.js';
import { compareContains, compareUnordered } from '../../../src/core/judge/find-lines.js';
import { comparePattern } from '../../../src/core/judge/pattern.js';
import { LOCALES } from '../../../src/core/messages/catalogue.js';
import { CommonFindingSchema } from '../../../src/core/model/finding.js';

const COMPARE = { unordered: compareUnordered, contains: compareContains, regex: comparePattern };

type Case = [keyof typeof COMPARE, string, string];

test.for<Case>([
  ['unordered', 'a\nb\nb\n', 'b \r\na\r\nb\r\n\r\n'],
  ['unordered', '', '\n'],
  ['contains', '5\n\nvalid\n', 'The sum is 5.\nIt is valid!\n'],
  ['contains', '5\n5\n', '15, 5 and 5kg'],
  ['contains', '答案', '这个答案是5'],
  ['contains', '$5', 'a$5'],
  ['regex', 'Sum: \\d+\nin .* ms\n', 'Sum: 12  \r\nin 0.4 ms\r\n'],
  ['regex', '(\\d+\\n)+', '1\n2'],
  ['regex', '(\\d+ )+', '1 2 \n'],
  ['regex', '^a$\n^é.$', 'a\né😀\n'],
])('%s: %j accepts %j', ([mode, expected, actual]) => {
  expect(COMPARE[mode](expected, actual, false)).toBeUndefined();
});

test.for<[...Case, object]>([
  ['unordered', 'a\nb\nb', 'b\na\na', { missing: { count: 1, first: 'b' }, extra: { count: 1, first: 'a' } }],
  ['unordered', 'a', 'a\nx\ny', { missing: undefined, extra: { count: 2, first: 'x' } }],
  ['unordered', 'a b', 'b a', { missing: { first: 'a b' } }],
  ['contains', '5', '15 -5 2.5 5.5 50', { text: '5' }],
  ['contains', 'valid', 'invalid validé', { text: 'valid' }],
  ['contains', 'a\nb', 'b a', { text: 'b', after: 'a' }],
  ['contains', 'a\na', 'a', { text: 'a', after: 'a' }],
  ['regex', '\\d+', '\\d+', { part: '\\d+', line: { number: 1, text: '\\d+' } }],
  ['regex', 'a|b', 'ab', { part: 'a|b' }],
  ['regex', 'a\n\\d+\nc', 'a\n1x\nc', { part: '\\d+', line: { number: 2, text: '1x' } }],
  ['regex', 'a\nb', 'a\n', { part: 'b' }],
  ['regex', 'a.*', 'a\nb\n', { line: { number: 2, text: 'b' } }],
  ['regex', 'a\n(b\n)+c', 'a\nb\nd', { part: '(b\n)+c', line: { number: 2 } }],
])('%s: %j rejects %j', ([mode, expected, actual, finding]) => {
  const failure = COMPARE[mode](expected, actual, false);
  expect(failure).toMatchObject(finding);
  for (const locale of LOCALES)
    expect(sayFinding(CommonFindingSchema.parse(failure), locale)).not.toContain('undefined');
});

test.for(Object.entries(COMPARE))('%s ignores case only when asked', ([, compare]) => {
  expect([true, false].map((ignoreCase) => compare('Não', 'NÃO', ignoreCase) === undefined)).toEqual([true, false]);
});

test('a pattern on which a backtracking engine would never finish gets a verdict', () => {
  expect(comparePattern('(a+)+(b|c*)*d', `${'a'.repeat(50_000)}!d`, false)).toMatchObject({
    kind: 'pattern-not-matched',
  });
});

test('a large pattern with a long output is a judge error, and is not tried', () => {
  expect(() => comparePattern('[ab]*a[ab]{1000}', 'ab'.repeat(500_000), false)).toThrow('too long');
});
