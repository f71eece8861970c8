import type { Mastermind } from '../../model/suite.js';

/** How many secrets a strategy with the least total finds in each number of guesses. Known only for the course's game. */
export function bestHistogram({ length, digits, rule }: Mastermind): Record<string, number> | undefined {
  return length === 4 && digits === 6 && rule === 'course' ? { 1: 1, 2: 4, 3: 108, 4: 777, 5: 397, 6: 9 } : undefined;
}
