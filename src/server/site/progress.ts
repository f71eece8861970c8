import type { Locale } from '../../core/messages/catalogue.js';
import { stateOf } from '../../course/data/assignments.js';
import { type Attempt, type AttemptResult, resultOf } from '../../course/data/attempts.js';
import type { RunningCourse } from '../../course/running-course.js';
import { studentMessages } from './messages/student.js';

/** The page's script shows `text`, asks again after `nextMs`, and loads the page again when `state` changes. */
export interface Progress {
  readonly state: 'waiting' | 'confirming' | 'done';
  readonly text: string;
  readonly nextMs: number;
}

/**
 * The result on the suite in use, or else the first one. A result on a changed suite that has not been applied is never
 * shown.
 */
export function shownResult(attempt: Attempt, suiteVersion: string): AttemptResult | undefined {
  return resultOf(attempt, suiteVersion) ?? attempt.results[0];
}

export function progressOf({ data, grader }: RunningCourse, attempt: Attempt, locale: Locale): Progress {
  const m = studentMessages[locale];
  if (attempt.results.length === 0) {
    const place = grader.placeOf(attempt.id);
    const text = grader.failure ? m.gradingPaused : place === undefined ? m.running : m.waiting(place);
    // In a long queue, the questions of all the pages would slow the grading.
    return { state: 'waiting', text, nextMs: grader.failure ? 10_000 : Math.min(10_000, 700 + 50 * (place ?? 0)) };
  }
  const { suiteVersion } = stateOf(data.db, attempt.assignment);
  const isConfirming =
    resultOf(attempt, suiteVersion)?.summary.open.isDoubtful &&
    grader.steps.some((step) => step.attempt.id === attempt.id && step.suiteVersion === suiteVersion);
  return isConfirming
    ? { state: 'confirming', text: m.confirming, nextMs: 3000 }
    : { state: 'done', text: '', nextMs: 0 };
}
