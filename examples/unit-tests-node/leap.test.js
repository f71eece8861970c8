import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { isLeap } from './leap.js';

test('2024', () => assert.equal(isLeap(2024), true));

describe('centuries', () => {
  test('1900', () => assert.equal(isLeap(1900), false));
  test('2000', () => assert.equal(isLeap(2000), true));
});
