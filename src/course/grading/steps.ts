/** The work that is left. It is worked out from the database, so a crash loses none of it. */
import { candidatesOf } from '../counting.js';
import { type Attempt, resultOf } from '../data/attempts.js';
import type { Assignment } from '../model.js';
import type { Standing } from '../standing.js';

/**
 * - `upload`: an attempt that has no result. Its student is waiting.
 * - `regrade`: an attempt that may count, on a version of the suite that it has not been run on.
 * - `confirm`: a result with a judge error or a doubtful timeout. Those tests are run again.
 */
export interface Step {
  readonly kind: 'upload' | 'regrade' | 'confirm';
  readonly attempt: Attempt;
  /** A version. */
  readonly suite: string;
}

export function stepsOf(assignment: Assignment, { attempts, decisions, suite, nextSuite }: Standing): Step[] {
  const candidates = candidatesOf(attempts, assignment, decisions);
  return attempts.flatMap((attempt): Step[] => {
    if (attempt.results.length === 0) return [{ kind: 'upload', attempt, suite }];
    const mayCount = candidates.includes(attempt);
    return [suite, ...(mayCount && nextSuite ? [nextSuite] : [])].flatMap((version): Step[] => {
      const result = resultOf(attempt, version);
      if (result) return result.isFinal ? [] : [{ kind: 'confirm', attempt, suite: version }];
      return mayCount ? [{ kind: 'regrade', attempt, suite: version }] : [];
    });
  });
}
