import type { TestResult } from '../core/model/results.js';

/** Of the tests that count: one that the policy drops does not, and one that it credits is passed. */
export function countPassed(tests: readonly TestResult[]): { passed: number; counted: number } {
  const counted = tests.filter(({ policy }) => policy !== 'dropped');
  const passed = counted.filter(({ verdict, policy }) => verdict === 'accepted' || policy === 'credited');
  return { passed: passed.length, counted: counted.length };
}
