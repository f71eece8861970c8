/** The work that is left. It is worked out from the database, so a crash loses none of it. */
import { candidatesOf } from '../counting.js';
import { type Attempt, resultOf } from '../data/attempts.js';
import type { Assignment } from '../model.js';
import type { Standing } from '../standing.js';

/**
 * - `upload`: an attempt that has no result. Its student is waiting.
 * - `regrade`: an attempt that may count, on a version of the suite that it has not been run on.
 * - `confirm`: such an attempt, whose result has a judge error or a doubtful timeout. Those tests are run again.
 */
export interface Step {
  readonly kind: 'upload' | 'regrade' | 'confirm';
  readonly attempt: Attempt;
  readonly suiteVersion: string;
  /** The file that the staff chose to run. */
  readonly entry?: string;
}

export function stepsOf(assignment: Assignment, { attempts, decisions, suiteVersion, nextVersion }: Standing): Step[] {
  const candidates = candidatesOf(attempts, assignment, decisions);
  return attempts.flatMap((attempt): Step[] => {
    const entry = entryOf(attempt, decisions);
    if (attempt.results.length === 0) return [{ kind: 'upload', attempt, suiteVersion, entry }];
    if (!candidates.includes(attempt)) return [];
    return [suiteVersion, ...(nextVersion ? [nextVersion] : [])].flatMap((version): Step[] => {
      const result = resultOf(attempt, version);
      return result?.isFinal ? [] : [{ kind: result ? 'confirm' : 'regrade', attempt, suiteVersion: version, entry }];
    });
  });
}

export function entryOf({ number }: Attempt, { countingAttempt, entry }: Standing['decisions']): string | undefined {
  return number === countingAttempt ? entry : undefined;
}
