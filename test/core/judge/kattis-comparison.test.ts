import { expect, test } from 'vitest';
import { findMismatch } from '../../../src/core/judge/compare.js';
import type { KattisComparison } from '../../../src/core/model/comparison.js';

const SPACES = { exactSpaces: true };
const NEAR = { tolerance: { absolute: 0.1, relative: 0.01 } };

test.for<[string, string, Partial<KattisComparison>, boolean]>([
  ['Yes 1\n', ' yES\r\n\v\f1', {}, true],
  ['Yes', 'yes', { ignoreCase: false }, false],
  ['É', 'é', {}, false],
  ['k', '\u212a', {}, false],
  ['a b', 'a\u00a0b', {}, false],
  ['1', '1.0', {}, false],
  ['1', '1 1', {}, false],
  ['1', '', {}, false],
  ['A  b\n', 'a  B\n', SPACES, true],
  ['a\n', 'a', SPACES, false],
  ['a\n', 'a\r\n', SPACES, false],
  ['a', ' a', SPACES, false],
  ['a', 'a\n', SPACES, false],
  ['1 200', '+.95 2.01e2', NEAR, true],
  ['200', '203', NEAR, false],
  ['1.0', '1.1', NEAR, false],
  ['1', 'nan', NEAR, false],
  ['inf', 'INF', NEAR, true],
  ['1e999', '2e999', NEAR, false],
])('the default validator, on %j and %j with %j, accepts: %s', ([expected, actual, flags, accepts]) => {
  const comparison = { mode: 'kattis', ignoreCase: true, exactSpaces: false, ...flags } as const;
  expect(findMismatch(expected, actual, comparison) === undefined).toBe(accepts);
});
