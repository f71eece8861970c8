import * as z from 'zod';
import { BaseSubmissionResultSchema, type Status, type Student } from '../../core/model/results.js';
import type { Data } from '../../core/model/schema.js';
import type { Unread } from '../../insights/similarity/model.js';
import { GradedRecordSchema, type Grading } from '../../store/grading.js';
import { readSubmissionFiles } from '../../store/gradings.js';
import { type Code, codeIn } from './code.js';

/** One submission, as a source gives it. */
export interface Entry extends Code {
  readonly id: string;
  readonly student?: Student;
  readonly group?: string;
}

export const StoredClassSchema = z.object({
  people: z.array(BaseSubmissionResultSchema.pick({ id: true, student: true, team: true, status: true })),
  records: z.array(GradedRecordSchema),
});

/** What is needed of a grading in order to read its code. */
export type StoredClass = Data<typeof StoredClassSchema>;

export function storedClassOf({ results, records }: Grading): StoredClass {
  return {
    people: results.submissions.map(({ id, student, team, status }) => ({ id, student, team, status })),
    records,
  };
}

/** The code that was graded. It reads one submission at a time, and leaves out the students who handed in nothing. */
export function* storedEntries(out: string, { people, records }: StoredClass): Generator<Entry> {
  const stored = new Set(records.map(({ id }) => id));
  for (const { id, student, team, status } of people) {
    if (!stored.has(id) && handedInNothing(status)) continue;
    const files = readSubmissionFiles(out, records, id);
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
