import * as z from 'zod';
import { LOCALES } from '../core/messages/catalogue.js';
import type { CompactResult } from '../core/model/compact-result.js';
import { SourcePlaceSchema } from '../core/model/finding.js';
import { ReasonSchema } from '../core/model/reason.js';
import { type Results, TestPreviewSchema } from '../core/model/results.js';
import { boolean, type Data, number, rarelyUsed, string, strings } from '../core/model/schema.js';
import { OutcomeSchema, TestResultSchema } from '../core/schemas.js';
import { MarkingSchema } from './marking.js';
import { StoredResultsSchema } from './stored-results.js';

/** The arguments of `aval grade`. Paths are absolute. */
export const GradeArgumentsSchema = z.object({
  sources: strings,
  roster: string.optional(),
  /** Format 1 has only one path. Read it with `policiesOf`. */
  policy: z.union([string, strings]).optional(),
  /** The files and folders of `--marks`. */
  marks: strings.optional(),
  pattern: string.optional(),
  timeMs: number.optional(),
  /** The globs of `--test`. */
  tests: strings.optional(),
  /** The names of the download layouts that were recognised. */
  layouts: strings.optional(),
});

const GradedTestSchema = z.object({
  id: string,
  /** The id that students see. */
  publicId: string,
  hidden: boolean,
  exercise: string.optional(),
  preview: TestPreviewSchema,
  /** Where its outcome is in a record: the key of its unit, and its position in that unit. */
  unit: string,
  index: number,
});

/** `name` is the record's file name, and `files` is a hash of the student's own files. */
export const GradedRecordSchema = z.object({
  id: string,
  exercise: string.optional(),
  name: string,
  files: string.optional(),
});

/** An input on which a student's program fails. It is not a hidden test, so the student may see `test`. */
const CounterexampleSchema = z.object({
  id: string,
  test: z.object({ result: TestResultSchema, preview: TestPreviewSchema, outcome: OutcomeSchema }),
  despiteFullMarks: boolean,
});

/** Students whose programs behave like some of the suite's wrong solutions on every test. */
const LookalikeSchema = z.object({ ids: strings, solutions: strings });

/** A program that seems to have the answers of some open tests written in its source. */
const HardCodedProgramSchema = z.object({
  id: string,
  exercise: string.optional(),
  /** With `for-input`, the source also has the input, or a part of it. */
  how: z.enum(['for-input', 'answer-only']),
  tests: strings,
  /** Some of the lines that show it, with the clearest first. */
  places: z.array(SourcePlaceSchema),
});

/** In ISO 8601. `deadline` is that of the class, and `extension` is the student's own later one. */
const SubmissionTimesSchema = z.object({
  id: string,
  deadline: string.optional(),
  extension: string.optional(),
  submittedAt: string.optional(),
});

export const StoredGradingSchema = z.object({
  /** When it finished, in ISO 8601. */
  at: string,
  /** The absolute path of the suite. */
  suitePath: string,
  results: StoredResultsSchema,
  /** In the suite's order. */
  tests: z.array(GradedTestSchema),
  /** One for each program that was run. */
  records: z.array(GradedRecordSchema),
  given: GradeArgumentsSchema.optional(),
  /** The reasons that the policy gives for its overrides. Only the staff may see them, so they are not in `results`. */
  reasons: z.array(z.object({ id: string, reason: string })).optional(),
  /** Unlike a result's `lateness`, these exist without a deadline, and for work that is missing or excused. */
  times: z.array(SubmissionTimesSchema).optional(),
  /** Present when the suite has a rubric. */
  marking: MarkingSchema.optional(),
  /** How the students' pages are written. By default, in English and without the hidden tests. */
  feedback: z.object({ locale: z.enum(LOCALES).optional(), reveal: boolean.optional() }).optional(),
  /** Why the suite itself may be wrong. */
  doubts: z.array(rarelyUsed(ReasonSchema)).optional(),
  lookalikes: z.array(LookalikeSchema).optional(),
  /** Only the staff may see these. `key` is a hash of all that was searched. */
  hardCoded: z.object({ key: string, programs: z.array(HardCodedProgramSchema) }).optional(),
  /** From `--hunt`. */
  counterexamples: z.array(rarelyUsed(CounterexampleSchema)).optional(),
  /** The number of the grading that this one restored. */
  restoredFrom: number.optional(),
});

/** One finished `aval grade`: its results, and where their evidence is. */
export interface Grading extends Omit<Data<typeof StoredGradingSchema>, 'results'> {
  readonly results: Results<CompactResult>;
}

export type GradeArguments = Data<typeof GradeArgumentsSchema>;
export type GradedRecord = Data<typeof GradedRecordSchema>;
export type Counterexample = Data<typeof CounterexampleSchema>;
export type SubmissionTimes = Data<typeof SubmissionTimesSchema>;
export type HardCodedProgram = Data<typeof HardCodedProgramSchema>;
export type Lookalike = Data<typeof LookalikeSchema>;

/** The paths of the policy's files, from stored arguments or from options. */
export function policiesOf({ policy }: { readonly policy?: string | readonly string[] | false } = {}): string[] {
  return policy ? [policy].flat() : [];
}

/** The paths of the marks, from stored arguments or from options. */
export function marksOf({ marks }: { readonly marks?: string | readonly string[] | false } = {}): string[] {
  return marks ? [marks].flat() : [];
}
