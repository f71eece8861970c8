/** When a student may hand in. Times are compared as instants, so a change of the clocks moves no deadline. */
import { DateTime } from 'luxon';
import type { Lateness } from '../core/model/results.js';
import { latenessAt } from '../policy/decisions.js';
import type { Release } from './data/assignments.js';
import type { Assignment } from './model.js';

type Schedule = Pick<Assignment, 'opens' | 'deadline' | 'grace' | 'penalty' | 'closes'>;

export interface Window {
  /** With `late`, an upload is accepted and counts as late. */
  readonly state: 'not-open' | 'open' | 'late' | 'closed';
  /** The student's own deadline, without the grace period. */
  readonly due?: DateTime;
}

/**
 * Late work is accepted only if the assignment has a `penalty` or `closes`. Releasing the grades ends that, because they
 * show the hidden tests' verdicts. It does not shorten anyone's time before their own deadline.
 */
export function windowAt(now: number, schedule: Schedule, release: Release, extension?: DateTime): Window {
  const { opens, deadline, grace = {}, penalty, closes } = schedule;
  const due = deadline && extension && extension > deadline ? extension : deadline;
  if (opens && now < opens.toMillis()) return { state: 'not-open', due };
  if (!due) return { state: release === 'none' ? 'open' : 'closed' };
  if (now <= due.plus(grace).toMillis()) return { state: 'open', due };
  const acceptsLate = closes ? now <= closes.toMillis() : penalty !== undefined;
  return { state: acceptsLate && release === 'none' ? 'late' : 'closed', due };
}

/** Undefined when there is no deadline. */
export function latenessOf(at: number, { deadline, grace }: Schedule, extension?: DateTime): Lateness | undefined {
  return deadline && latenessAt(DateTime.fromMillis(at), { deadline, grace }, extension);
}
