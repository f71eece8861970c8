/** All that decides the grades of one assignment, apart from the marks. Another process can grade the class from it. */
import * as z from 'zod';
import { LOCALES } from '../../core/messages/catalogue.js';
import { BaseSubmissionResultSchema } from '../../core/model/results.js';
import { boolean, type Data, number, string, strings } from '../../core/model/schema.js';
import { compareText } from '../../core/text/natural-order.js';
import type { CourseContext } from '../context.js';
import { countingAttempt } from '../counting.js';
import { copyOf, stateOf } from '../data/assignments.js';
import { resultOf, UploadedFileSchema } from '../data/attempts.js';
import { OverrideSchema } from '../data/history.js';
import { changedNames } from '../known-ids.js';
import type { Assignment } from '../model.js';
import { peopleOf, studentsOf } from '../people.js';
import { classStandings, studentsWithTime } from '../standing.js';

const AmountSchema = z.object({ value: number, unit: z.enum(['points', 'percent']) });

/** `runs` is a hash. It is absent while the attempt has no final result. */
const CountedAttemptSchema = z.object({
  number,
  arrivedAt: number,
  files: z.array(UploadedFileSchema),
  entry: string.optional(),
  runs: string.optional(),
});

const StudentSchema = z.object({
  id: string,
  student: BaseSubmissionResultSchema.shape.student,
  /** The id may have been another person's. */
  earlierName: string.optional(),
  attempt: CountedAttemptSchema.optional(),
  extension: number.optional(),
  override: OverrideSchema,
  reason: string,
});

/** Times are in milliseconds. */
export const SnapshotSchema = z.object({
  data: string,
  assignment: string,
  title: string.optional(),
  /** A changed suite waits for an instructor. */
  awaitsRegrade: boolean,
  /** The hash of the suite's copy. */
  suiteCopy: string,
  locale: z.enum(LOCALES),
  timeZone: string,
  deadline: number.optional(),
  grace: z.object({ days: number.optional(), minutes: number.optional() }).optional(),
  penalty: z.object({ perDay: AmountSchema, cap: AmountSchema.optional() }).optional(),
  students: z.array(StudentSchema),
  /** Only for the exports. The site's own reports leave it out, because it changes with the time. */
  canStillHandIn: strings.optional(),
  /** Only for the exports: those who handed in, and are not students any more. */
  notEnrolled: strings.optional(),
});

export type Snapshot = Data<typeof SnapshotSchema>;

/** `suite` is a version. By default it is the one in use. */
export function snapshotOf(
  context: Pick<CourseContext, 'course' | 'data' | 'now'>,
  assignment: Assignment,
  suiteVersion = stateOf(context.data.db, assignment.id).suiteVersion,
): Snapshot {
  const { course, data } = context;
  const people = peopleOf(context);
  const earlierNames = changedNames(course, data.db);
  const standings = classStandings(
    context,
    assignment,
    studentsOf(context).map(({ id }) => id),
  );
  const students = standings.map(({ student: id, attempts, decisions }) => {
    const { name, section, key } = people.get(id) ?? {};
    const counted = countingAttempt(attempts, assignment, decisions, suiteVersion);
    const result = counted && resultOf(counted, suiteVersion);
    return {
      id,
      student: { name, section, key },
      earlierName: earlierNames.get(id),
      attempt: counted && {
        number: counted.number,
        arrivedAt: counted.arrivedAt,
        files: counted.files,
        entry: decisions.entry,
        runs: result?.isFinal ? result.runs : undefined,
      },
      extension: decisions.extension?.toMillis(),
      override: OverrideSchema.parse(decisions.override),
      reason: decisions.entries.map(({ staff, reason }) => `${reason} (${staff})`).join('\n'),
    };
  });
  return {
    data: data.path,
    assignment: assignment.id,
    title: assignment.title,
    awaitsRegrade: stateOf(data.db, assignment.id).nextVersion !== undefined,
    suiteCopy: copyOf(data.db, suiteVersion),
    locale: course.locale,
    timeZone: course.timeZone,
    deadline: assignment.deadline?.toMillis(),
    grace: assignment.grace,
    penalty: assignment.penalty,
    students: students.sort((a, b) => compareText(a.id, b.id)),
  };
}

export function snapshotToExport(
  context: Pick<CourseContext, 'course' | 'data' | 'now'>,
  assignment: Assignment,
): Snapshot {
  const snapshot = snapshotOf(context, assignment);
  const enrolled = new Set(studentsOf(context).map(({ id }) => id));
  const notEnrolled = snapshot.students.flatMap(({ id }) => (enrolled.has(id) ? [] : id));
  const canStillHandIn = studentsWithTime(context, assignment).filter((id) => enrolled.has(id));
  return { ...snapshot, canStillHandIn, notEnrolled };
}

export function beingGradedIn({ students }: Snapshot): string[] {
  return students.flatMap(({ id, attempt }) => (attempt && attempt.runs === undefined ? id : []));
}
