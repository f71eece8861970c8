/** Which of a student's attempts gives the grade. */
import type { DateTime } from 'luxon';
import { addPoints } from '../core/score/points.js';
import { latePenalty } from '../core/score/score.js';
import { type Attempt, resultOf } from './data/attempts.js';
import type { Assignment } from './model.js';
import { latenessOf } from './window.js';

type Rules = Pick<Assignment, 'counts' | 'deadline' | 'grace' | 'penalty'>;
type Counted = Pick<Attempt, 'number' | 'arrivedAt' | 'isFree' | 'results'>;

interface Own {
  readonly extension?: DateTime;
  /** The number of the attempt that the staff chose. */
  readonly countingAttempt?: number;
}

/** The attempts that could count, oldest first. */
export function candidatesOf<Each extends Counted>(attempts: readonly Each[], { counts }: Rules, own: Own): Each[] {
  const chosen = attempts.find(({ number }) => number === own.countingAttempt);
  if (chosen) return [chosen];
  if (counts === 'last') return attempts.slice(-1);
  // The student was told that such files cannot be graded, and has replaced them.
  const isReplaced = (attempt: Each): boolean =>
    attempt !== attempts.at(-1) && attempt.isFree && attempt.results[0]?.summary.open.status === 'needs-review';
  return attempts.filter((attempt) => !isReplaced(attempt));
}

/**
 * The best attempt has the most points after its late penalty. Of equal ones, it is the latest. An attempt whose points
 * are not known is taken if it could be better. The student then has no grade, which is safer than one that is too low.
 */
export function countingAttempt<Each extends Counted>(
  attempts: readonly Each[],
  rules: Rules,
  own: Own,
  suiteVersion: string,
): Each | undefined {
  const ranked = candidatesOf(attempts, rules, own).map((attempt) => {
    const result = resultOf(attempt, suiteVersion);
    if (!result?.isFinal) return { attempt, value: Number.MAX_VALUE, isKnown: 0 };
    const { points, maxPoints, maxScore } = result.summary;
    const lateness = latenessOf(attempt.arrivedAt, rules, own.extension);
    const value = addPoints(points ?? maxPoints, -latePenalty({ penalty: rules.penalty, lateness }, maxScore));
    return { attempt, value, isKnown: Number(points !== null) };
  });
  return ranked.sort((a, b) => a.value - b.value || a.isKnown - b.isKnown).at(-1)?.attempt;
}
