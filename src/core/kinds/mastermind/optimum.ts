import type { GameSummary, Mastermind } from './model.js';

/** The lowest totals of guesses over the 1296 secrets of four digits from 1 to 6, found by exhaustive search. */
const BEST_TOTALS = { course: 5480, classic: 5625 };

/** How many secrets a strategy with the lowest total finds in each number of guesses, under the course's rule. */
const BEST_HISTOGRAM = { 1: 1, 2: 4, 3: 108, 4: 777, 5: 397, 6: 9 };

export function bestMeanOf({
  length,
  digits,
  rule,
}: Pick<Mastermind, 'length' | 'digits' | 'rule'>): number | undefined {
  return length === 4 && digits === 6 ? Number((BEST_TOTALS[rule] / 1296).toFixed(3)) : undefined;
}

/** It is known only for the course's game. */
export function bestHistogram({ bestMean }: Pick<GameSummary, 'bestMean'>): GameSummary['histogram'] | undefined {
  return bestMean === bestMeanOf({ length: 4, digits: 6, rule: 'course' }) ? BEST_HISTOGRAM : undefined;
}
