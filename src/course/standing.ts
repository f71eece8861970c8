import { DateTime } from 'luxon';
import { once } from '../core/once.js';
import type { CourseContext } from './context.js';
import { type AssignmentState, stateOf } from './data/assignments.js';
import { type Attempt, attemptsOf } from './data/attempts.js';
import { type HistoryEntry, historyOf, type Override } from './data/history.js';
import type { Assignment } from './model.js';
import { studentsOf } from './people.js';
import { type Window, windowAt } from './window.js';

type Context = Pick<CourseContext, 'course' | 'data' | 'now'>;

/** What the staff have decided for one student on one assignment. */
export interface OwnDecisions {
  readonly extension?: DateTime;
  readonly extraAttempts: number;
  readonly countingAttempt?: number;
  /** The file of that attempt to run. */
  readonly entry?: string;
  readonly override: Override;
  /** The entries that these come from. */
  readonly entries: readonly HistoryEntry[];
}

/** Where one student stands on one assignment. */
export interface Standing extends AssignmentState {
  readonly student: string;
  /** Oldest first. */
  readonly attempts: readonly Attempt[];
  readonly decisions: OwnDecisions;
  readonly window: Window;
  /** Absent when there is no limit. */
  readonly attemptsLeft?: number;
  /** A student who can still hand in does not see a released grade, since it shows the hidden tests' verdicts. */
  readonly seesGrade: boolean;
}

export function standingOf(context: Context, assignment: Assignment, student: string, at = context.now()): Standing {
  const { db } = context.data;
  const own = { attempts: attemptsOf(db, assignment.id, student), history: historyOf(db, assignment.id, student) };
  return standingFrom(context, assignment, stateOf(db, assignment.id), { student, ...own }, at);
}

/** For each of `students`, and for anyone else who has handed in. */
export function classStandings(context: Context, assignment: Assignment, students: Iterable<string>): Standing[] {
  const { db } = context.data;
  const records = new Map<string, { student: string; attempts: Attempt[]; history: HistoryEntry[] }>();
  const recordOf = (student: string) => once(records, student, () => ({ student, attempts: [], history: [] }));
  for (const student of students) recordOf(student);
  for (const attempt of attemptsOf(db, assignment.id)) recordOf(attempt.student).attempts.push(attempt);
  for (const entry of historyOf(db, assignment.id)) records.get(entry.student ?? '')?.history.push(entry);
  const [state, at] = [stateOf(db, assignment.id), context.now()];
  return [...records.values()].map((record) => standingFrom(context, assignment, state, record, at));
}

/** Those who can still hand in, late or with an extension. Their missing work must not count as 0. */
export function studentsWithTime(context: Context, assignment: Assignment): string[] {
  const ids = studentsOf(context).map(({ id }) => id);
  return classStandings(context, assignment, ids).flatMap(({ student, window }) =>
    window.state === 'closed' ? [] : student,
  );
}

function standingFrom(
  { course }: Context,
  assignment: Assignment,
  state: AssignmentState,
  { student, attempts, history }: Pick<Standing, 'student' | 'attempts'> & { history: readonly HistoryEntry[] },
  at: number,
): Standing {
  const decisions = decisionsIn(history, course.timeZone);
  const window = windowAt(at, assignment, state.release, decisions.extension);
  const used = attempts.filter(({ isFree }) => !isFree).length;
  const attemptsLeft = assignment.attempts && Math.max(0, assignment.attempts + decisions.extraAttempts - used);
  const seesGrade = state.release === 'shown' && window.state === 'closed';
  return { ...state, student, attempts, decisions, window, attemptsLeft, seesGrade };
}

function decisionsIn(history: readonly HistoryEntry[], zone: string): OwnDecisions {
  const entries = [...new Map(history.map((entry) => [entry.action.kind, entry])).values()];
  let decisions: OwnDecisions = { extraAttempts: 0, override: {}, entries };
  for (const { action } of entries) {
    if (action.kind === 'extension' && action.until !== undefined)
      decisions = { ...decisions, extension: DateTime.fromMillis(action.until, { zone }) };
    if (action.kind === 'extra-attempts') decisions = { ...decisions, extraAttempts: action.count };
    if (action.kind === 'counting-attempt')
      decisions = { ...decisions, countingAttempt: action.number, entry: action.entry };
    if (action.kind === 'override') decisions = { ...decisions, override: action };
  }
  return decisions;
}
