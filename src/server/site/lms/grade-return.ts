/** Sends released grades to the LMS's gradebook. A grade is sent again whenever it differs from what the LMS last got. */
import { setTimeout } from 'node:timers/promises';
import { describeError } from '../../../core/messages/errors.js';
import { stateOf } from '../../../course/data/assignments.js';
import { lmsColumns, lmsMembers, type SentScore, saveSentScore, sentScores } from '../../../course/data/lms.js';
import type { Assignment } from '../../../course/model.js';
import type { RunningCourse } from '../../../course/running-course.js';
import { classStandings } from '../../../course/standing.js';
import { ServiceError } from '../../identity/errors.js';
import type { LtiTool } from '../../identity/lti/tool.js';

/** These are about one student, so the others are still sent. */
const ABOUT_ONE_STUDENT = [400, 404, 409, 422];
/** Moodle compares the times of two scores in whole seconds. */
const MIN_GAP_MS = 1000;

export interface ReturnPlan {
  readonly columns: number;
  /** `sentAt` is that of the score which this one replaces. */
  readonly unsent: readonly (SentScore & { readonly url: string; readonly student: string })[];
  readonly sent: number;
  /** The students who have a grade, and no known account in the LMS. */
  readonly unmatched: readonly string[];
}

/** Only a grade that its student can see on the site is sent. */
export function planReturn(running: RunningCourse, assignment: Assignment): ReturnPlan {
  const { db } = running.data;
  const columns = lmsColumns(db, assignment.id);
  const { results = [], beingGraded = [] } = running.reports.latest(assignment.id).summary ?? {};
  const isWanted = columns.length > 0 && stateOf(db, assignment.id).release === 'shown';
  const standings = isWanted
    ? classStandings(
        running,
        assignment,
        results.map(({ id }) => id),
      )
    : [];
  const seeing = new Set(standings.flatMap(({ student, seesGrade }) => (seesGrade ? student : [])));
  // A grade that is only being worked out again is not taken back.
  const grades = results.filter(
    ({ id, score, maxScore }) => seeing.has(id) && maxScore > 0 && (score !== null || !beingGraded.includes(id)),
  );
  const accounts = new Map(lmsMembers(db).flatMap(({ person, userId, role }) => (role ? [[person, userId]] : [])));
  const scores = columns.flatMap((url) => {
    const earlier = new Map(sentScores(db, url).map((sent) => [sent.userId, sent]));
    return grades.flatMap(({ id: student, score, maxScore }) => {
      const userId = accounts.get(student);
      const last = earlier.get(userId ?? '');
      if (userId === undefined || (score === null && !last)) return [];
      const isSent = last?.score === score && last.maxScore === maxScore;
      return { url, student, userId, score, maxScore, sentAt: last?.sentAt ?? 0, isSent };
    });
  });
  return {
    columns: columns.length,
    unsent: scores.filter(({ isSent }) => !isSent),
    sent: scores.filter(({ isSent, score }) => isSent && score !== null).length,
    unmatched: grades.flatMap(({ id, score }) => (score !== null && !accounts.has(id) ? id : [])),
  };
}

/** Returns the first failure. What was not sent stays in the plan. */
export async function returnGrades(
  running: RunningCourse,
  tool: LtiTool,
  assignment: Assignment,
): Promise<string | undefined> {
  const { db } = running.data;
  const brokenColumns = new Set<string>();
  let failure: string | undefined;
  for (const { url, student, userId, score, maxScore, sentAt: last } of planReturn(running, assignment).unsent) {
    if (stateOf(db, assignment.id).release !== 'shown') break;
    if (brokenColumns.has(url)) continue;
    if (Date.now() - last < MIN_GAP_MS) await setTimeout(MIN_GAP_MS);
    const at = new Date();
    // If no reply comes, the LMS may have either score. So this one is sent again, even if the grade changes back.
    saveSentScore(db, url, { userId, score: null, maxScore: 0, sentAt: at.getTime() });
    try {
      await tool.sendScore(url, { userId, given: score, maximum: maxScore, at });
      saveSentScore(db, url, { userId, score, maxScore, sentAt: at.getTime() });
    } catch (error) {
      failure ??= `${student}: ${describeError(error)}`;
      if (!(error instanceof ServiceError && ABOUT_ONE_STUDENT.includes(error.status ?? 0))) brokenColumns.add(url);
    }
  }
  return failure;
}
