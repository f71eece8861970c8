import { InputError } from '../../core/messages/errors.js';
import { type TermGradebook, termGradebook } from '../../lms/gradebooks/term.js';
import type { TermEntry } from '../../lms/gradebooks/term-people.js';
import type { CourseContext } from '../context.js';
import { stateOf } from '../data/assignments.js';
import type { Assignment } from '../model.js';
import { studentsOf } from '../people.js';
import { studentsWithTime } from '../standing.js';
import { windowAt } from '../window.js';
import type { ClassReports } from './class-reports.js';

/** An assignment is in the gradebook when its deadline has passed. One with no deadline is there once it is released. */
export function finishedAssignments({ course, data, now }: CourseContext): Assignment[] {
  return course.assignments.filter((assignment) => {
    const { state } = windowAt(now(), assignment, stateOf(data.db, assignment.id).release);
    return state === 'late' || state === 'closed';
  });
}

export interface Gradebook extends TermGradebook {
  /** The assignments, in the order of their columns. */
  readonly entries: readonly TermEntry[];
}

/** The same rows as `aval export gradebook` writes. */
export async function gradebookOf(context: CourseContext, reports: ClassReports): Promise<Gradebook> {
  const entries: TermEntry[] = [];
  const enrolled = new Set(studentsOf(context).map(({ id }) => id));
  for (const assignment of finishedAssignments(context)) {
    const { id: name, weight } = assignment;
    const { results } = await reports.update(assignment);
    const hasTime = new Set(studentsWithTime(context, assignment));
    const submissions = results
      .filter(({ id }) => enrolled.has(id))
      .map((result) =>
        result.status === 'missing' && hasTime.has(result.id) ? { ...result, status: 'pending' as const } : result,
      );
    entries.push({ report: name, weight, results: { suite: { name }, submissions } });
  }
  if (entries.length === 0) throw new InputError('no assignment has passed its deadline yet');
  return { ...(await termGradebook(entries, {})), entries };
}
