import type { Status, Student } from '../../core/model/results.js';
import type { Unread } from '../../insights/similarity/model.js';
import type { Grading } from '../../store/grading.js';
import { readSubmission } from '../../store/gradings.js';
import { type Code, codeIn } from './code.js';

/** One submission, as a source gives it. */
export interface Entry extends Code {
  readonly id: string;
  readonly student?: Student;
  readonly group?: string;
}

/** The code that was graded. It reads one submission at a time, and leaves out the students who handed in nothing. */
export function* storedEntries(out: string, grading: Grading): Generator<Entry> {
  const stored = new Set(grading.records.map(({ id }) => id));
  for (const result of grading.results.submissions) {
    const { id, student, team, status } = result;
    if (!stored.has(id) && handedInNothing(status)) continue;
    const { files } = readSubmission(out, grading, result);
    const cause = stored.has(id) ? 'its stored files are damaged' : 'it was not graded, so its files are not stored';
    yield { id, student, group: team?.id, ...(files.length > 0 ? codeIn(files) : { files: [], reasons: [cause] }) };
  }
}

export function unreadIn(entries: readonly Entry[]): Unread[] {
  return entries.flatMap(({ id, reasons }) => reasons.map((reason) => ({ id, reason })));
}

/** This holds only for a student who has no stored files. */
export function handedInNothing(status: Status): boolean {
  return status === 'missing' || status === 'excused';
}
