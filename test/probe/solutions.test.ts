import { expect, test } from 'vitest';
import { checkSolutions } from '../../src/probe/verify/solutions.js';

function statusOf(verdicts: string[], { onlyFirstFailureCounts = false, isWhole = true } = {}) {
  const solution = {
    program: { name: 'a' },
    required: ['wrong-answer'],
    permitted: ['accepted', 'wrong-answer'],
    onlyFirstFailureCounts,
  };
  const runs = verdicts.map((verdict) => ({ test: { id: 't' }, outcome: { verdict, findings: [], evidence: {} } }));
  return checkSolutions({ name: 's' }, [{ solution, runs }], isWhole).at(-1).status;
}

test('a verdict that is not permitted fails a solution, unless only its first failure counts and that one is expected', () => {
  expect(statusOf(['wrong-answer', 'time-limit'])).toBe('failed');
  expect(statusOf(['accepted', 'wrong-answer', 'time-limit'], { onlyFirstFailureCounts: true })).toBe('warning');
  expect(statusOf(['time-limit', 'wrong-answer'], { onlyFirstFailureCounts: true })).toBe('failed');
});

test('a wrong solution may pass when only some of the tests are run', () => {
  expect(statusOf(['accepted'])).toBe('failed');
  expect(statusOf(['accepted'], { isWhole: false })).toBe('passed');
});
