import { expect, test } from 'vitest';
import { checkSolutions } from '../../src/probe/verify/solutions.js';

function statusOf(verdicts: string[], { filedByFirstFailure = false, isWhole = true } = {}) {
  const solution = {
    program: { name: 'a' },
    required: ['wrong-answer'],
    permitted: ['accepted', 'wrong-answer'],
    filedByFirstFailure,
  };
  const judged = verdicts.map((verdict) => ({ test: { id: 't' }, outcome: { verdict, findings: [], evidence: {} } }));
  return checkSolutions({ name: 's' }, [{ solution, judged }], isWhole).at(-1).status;
}

test('a stray verdict fails a solution, unless it was filed by its first failure and that is right', () => {
  expect(statusOf(['wrong-answer', 'time-limit'])).toBe('failed');
  expect(statusOf(['accepted', 'wrong-answer', 'time-limit'], { filedByFirstFailure: true })).toBe('warning');
  expect(statusOf(['time-limit', 'wrong-answer'], { filedByFirstFailure: true })).toBe('failed');
});

test('only the whole suite need catch a wrong solution', () => {
  expect(statusOf(['accepted'])).toBe('failed');
  expect(statusOf(['accepted'], { isWhole: false })).toBe('passed');
});
