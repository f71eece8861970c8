/** What the staff need in order to answer a question about a grade. The private reason must not reach a student. */
import { count } from '../core/messages/catalogue.js';
import type { Lateness, SubmissionScore } from '../core/model/results.js';
import type { SubmissionTimes } from '../store/grading.js';
import { sayTime } from './terminal/gradings.js';

export interface StaffFacts {
  /** Absent in a grading of the store's format 1. */
  readonly times?: SubmissionTimes;
  /** The policy's private reason. */
  readonly reason?: string;
}

/** Pairs of a label and a text. */
export function sayStaffFacts(result: SubmissionScore, facts: StaffFacts): [string, string][] {
  const { team, lateness, comment, parts, outdatedMarks } = result;
  const times: Omit<SubmissionTimes, 'id'> = facts.times ?? (lateness?.state === 'unknown' ? {} : { ...lateness });
  const { submittedAt, deadline, extension } = times;
  return Object.entries({
    team: team && (team.name ?? team.id),
    deadline: deadline && sayTime(deadline),
    extension: extension && `until ${sayTime(extension)}`,
    'handed in': submittedAt && sayTime(submittedAt),
    lateness: lateness && sayLateness(lateness),
    reason: facts.reason && `${facts.reason.trim()} (for the staff only)`,
    comment,
    'to mark': parts.flatMap(({ id, rubric }) => (rubric && rubric.mark === undefined ? id : [])).join(', '),
    marks: outdatedMarks && 'given for other files, and in need of another look',
  }).flatMap(([label, text]) => (text ? [[label, text]] : []));
}

function sayLateness(lateness: Lateness): string {
  if (lateness.state === 'unknown') return lateness.markedLate ? 'unknown, but the LMS marks it late' : 'unknown';
  if (lateness.state === 'late') return `${count(lateness.days, 'day')} late`;
  return Date.parse(lateness.submittedAt) > Date.parse(lateness.deadline) ? 'on time, in the grace period' : 'on time';
}
