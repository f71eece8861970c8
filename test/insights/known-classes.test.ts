import { expect, test } from 'vitest';
import { needsPrograms } from '../support/needs.js';
import { expectThresholds, measureKnownClass } from './measure-groups.js';

test('the groups of a small class match its known bugs, and format 1 still gives groups', async (context) => {
  needsPrograms(context, 'gcc');
  const { figures, inFormat1 } = await measureKnownClass('marks', 7, 24);
  expectThresholds(figures);
  expect(inFormat1.precision.hits / inFormat1.precision.of).toBeGreaterThanOrEqual(0.95);
  expect(inFormat1.recall.hits / inFormat1.recall.of).toBeGreaterThanOrEqual(0.6);
});
