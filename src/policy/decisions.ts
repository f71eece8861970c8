import { DateTime } from 'luxon';
import type { Decisions, Lateness } from '../core/model/results.js';
import type { Submission } from '../lms/submission.js';
import type { SubmissionTimes } from '../store/grading.js';
import type { Policy } from './read.js';
import type { StudentPolicy } from './students.js';

/** Builds the `Decisions` for one submission. `core/score` applies them to the grade. */
export function decisionsFor(policy: Policy, submission: Submission): Decisions {
  const own = policy.students.get(submission.id) ?? {};
  const { excused, score, adjust, comment, waive: waived } = own;
  const lateness = submission.state === 'missing' ? undefined : latenessOf(policy, own, submission);
  return { tests: policy.tests, penalty: policy.penalty, lateness, waived, excused, score, adjust, comment };
}

/** The times that the staff see beside a grade. Undefined when none is known. */
export function timesOf({ deadline, students }: Policy, work: Submission): SubmissionTimes | undefined {
  const { submitted, extension } = students.get(work.id) ?? {};
  const at = submitted ?? (deadline && DateTime.fromISO(work.submittedAt ?? '', { zone: deadline.zone }));
  const submittedAt = at?.isValid ? format(at.setZone(deadline?.zone ?? at.zone)) : work.submittedAt;
  if (!deadline && !submittedAt) return undefined;
  const own = deadline && extension && extension > deadline ? format(extension) : undefined;
  return { id: work.id, deadline: deadline && format(deadline), extension: own, submittedAt };
}

function format(time: DateTime): string {
  return time.toFormat("yyyy-MM-dd'T'HH:mm:ssZZ", { locale: 'en' });
}

function latenessOf({ deadline, grace }: Policy, own: StudentPolicy, work: Submission): Lateness | undefined {
  const submitted = deadline && (own.submitted ?? DateTime.fromISO(work.submittedAt ?? '', { zone: deadline.zone }));
  if (!deadline || !submitted?.isValid) {
    if (work.markedLate) return { state: 'unknown', markedLate: true };
    return deadline && { state: 'unknown' };
  }
  return latenessAt(submitted, { deadline, grace }, own.extension);
}

/** `extension` is the student's own deadline. It is used only if it is the later one. */
export function latenessAt(
  submitted: DateTime,
  { deadline, grace = {} }: Pick<Policy, 'grace'> & { readonly deadline: DateTime },
  extension?: DateTime,
): Lateness {
  const due = extension && extension > deadline ? extension : deadline;
  const at = submitted.setZone(deadline.zone);
  const days = Math.max(0, Math.ceil(at.diff(due.plus(grace), 'days').days));
  return { state: days > 0 ? 'late' : 'on-time', days, submittedAt: format(at), deadline: format(due) };
}
