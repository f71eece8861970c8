/** The results of grading. `results.json` publishes these fields, so they may be added to but never changed. */
import * as z from 'zod';
import { ISOLATIONS } from '../runner.js';
import { ExcerptSchema } from './evidence.js';
import type { PartFields, SubmissionFields, TestFields } from './extensions.js';
import { type Outcome, type Usage, UsageSchema } from './outcome.js';
import { ReasonSchema } from './reason.js';
import { boolean, type Data, number, rarelyUsed, string, strings } from './schema.js';
import { HintSchema } from './test.js';
import { VERDICTS } from './verdict.js';

/** Who a submission is from. `key` stays the same from one assignment to the next, which an LMS's id may not. */
const StudentSchema = z.object({ name: string.optional(), section: string.optional(), key: string.optional() });

/** Students who handed in one piece of work together. `id` is the one that the download or the roster gives it. */
const TeamSchema = z.object({ id: string, name: string.optional() });

/** Times are ISO 8601, with the offset of the policy's time zone. */
const LatenessSchema = z.discriminatedUnion('state', [
  z.object({ state: z.enum(['on-time', 'late']), days: number, submittedAt: string, deadline: string }),
  z.object({ state: z.literal('unknown'), markedLate: boolean.optional() }),
]);

/** One source of points, such as the tests. `points` is null while it is not known. */
export const BasePartSchema = z.object({
  id: string,
  kind: string,
  points: number.nullable(),
  maxPoints: number,
  exercise: string.optional(),
});

/** One of the exercises of a submission. `language` and `entry` are absent when it is missing. */
const ExerciseResultSchema = z.object({
  id: string,
  title: string.optional(),
  status: z.enum(['graded', 'pending', 'missing', 'judge-error']),
  language: string.optional(),
  entry: string.optional(),
  unusedPrograms: strings.optional(),
});

/** `late` is a penalty. With `adjust` the instructor added or took points, and with `set` gave the whole grade. */
const AdjustmentSchema = z.object({ kind: z.enum(['late', 'adjust', 'set']), points: number });

/** A line of the student's source. `code` is its text when the comment was written, which finds the line if it moves. */
export const CommentedLineSchema = z.object({ file: string, line: z.number().int().min(1), code: string });

/** Points that a comment takes from the mark for a criterion. */
export const DeductionSchema = z.object({ criterion: string, points: z.number().positive() });

/** What a marker wrote to the student. With no `place`, it is about the whole work. */
const MarkerCommentSchema = z.object({
  text: string,
  place: CommentedLineSchema.optional(),
  /** A comment that a student gets several times takes its points only the first time. The others are `repeated`. */
  deduction: DeductionSchema.extend({ repeated: boolean.optional() }).optional(),
});

export const BaseTestResultSchema = UsageSchema.extend({
  id: string,
  verdict: z.enum(VERDICTS),
  hidden: boolean,
  weight: number,
  /** From 0 to 1, after the scoring of its group. */
  credit: number,
  group: string.optional(),
  exercise: string.optional(),
  /** Whatever its verdict, a dropped test has no weight and a credited one counts as passed. */
  policy: z.enum(['dropped', 'credited']).optional(),
  /** The name of the worker that ran the test, when it went through a queue. */
  worker: string.optional(),
});

export const BaseSubmissionResultSchema = z.object({
  id: string,
  student: StudentSchema.optional(),
  team: TeamSchema.optional(),
  /** `pending`: its tests have been run, and a criterion of its rubric is not marked yet. */
  status: z.enum(['graded', 'pending', 'missing', 'excused', 'needs-review', 'judge-error']),
  /** Why it is not graded. */
  reason: rarelyUsed(ReasonSchema).optional(),
  /** Null when nothing was run. */
  isolation: z.enum(ISOLATIONS).nullable(),
  language: string.optional(),
  /** The file that was run. */
  entry: string.optional(),
  /** The student's other source files that could be a program, and were not run. Absent when there are none. */
  unusedPrograms: strings.optional(),
  /** In a suite with several exercises, these replace the three fields above. */
  exercises: z.array(ExerciseResultSchema).optional(),
  /** The sum of the parts, and at least 0. */
  rawScore: number.nullable(),
  adjustments: z.array(AdjustmentSchema),
  /** The final grade: null unless graded or overridden. */
  score: number.nullable(),
  maxScore: number,
  /** Present when work was handed in, and the policy has a deadline or the LMS marks the work late. */
  lateness: LatenessSchema.optional(),
  /** The instructor's comment to the student. */
  comment: string.optional(),
  markerComments: z.array(MarkerCommentSchema).optional(),
  /** Some marks were given for other files than those graded now. They count, but need another look. */
  outdatedMarks: boolean.optional(),
  /** From `--hunt`: a small input on which the program fails. It changes no grade. */
  counterexample: z.object({ input: string, despiteFullMarks: boolean }).optional(),
});

/** What can be shown of a test itself. */
export const TestPreviewSchema = z.object({
  input: ExcerptSchema.optional(),
  expected: ExcerptSchema.optional(),
  args: strings.optional(),
  hint: HintSchema.optional(),
});

export type Student = Data<typeof StudentSchema>;
export type Team = Data<typeof TeamSchema>;
export type Lateness = Data<typeof LatenessSchema>;
export type ExerciseResult = Data<typeof ExerciseResultSchema>;
export type Adjustment = Data<typeof AdjustmentSchema>;
export type CommentedLine = Data<typeof CommentedLineSchema>;
export type MarkerComment = Data<typeof MarkerCommentSchema>;
export type TestPreview = Data<typeof TestPreviewSchema>;
export type Status = SubmissionScore['status'];
export type TestPolicy = NonNullable<TestResult['policy']>;

export interface Part extends Data<typeof BasePartSchema>, PartFields {}

/** One test after scoring, without its evidence. */
export interface TestResult extends Data<typeof BaseTestResultSchema>, TestFields {}

/** A test's result without the time and memory that the run used. */
export type TestScore = Omit<TestResult, keyof Usage>;

/** A submission's result without the time and memory of its runs. Code that deals with a whole class takes this. */
export interface SubmissionScore extends Data<typeof BaseSubmissionResultSchema>, SubmissionFields {
  /** Empty when nothing was run. */
  readonly parts: readonly Part[];
  readonly tests: readonly TestScore[];
}

export interface SubmissionResult extends SubmissionScore {
  readonly tests: readonly TestResult[];
}

/** The results of a class. `report/results-document.ts` turns this into `results.json`. */
export interface Results<Submission extends SubmissionScore = SubmissionScore> {
  readonly suite: { readonly name: string; readonly title?: string };
  /** How many test results were run, and how many came from the store. */
  readonly counts: { readonly ran: number; readonly reused: number };
  /** In order of id. */
  readonly submissions: readonly Submission[];
}

/** One test with all that is needed to explain it. */
export interface TestReport {
  readonly result: TestResult;
  readonly preview: TestPreview;
  readonly outcome: Outcome;
}

/** A submission's result with its evidence. Every detailed output is made from this. */
export interface Grade {
  readonly result: SubmissionResult;
  /** In the order of `result.tests`. */
  readonly tests: readonly TestReport[];
}

/** What the staff have decided for one submission, in a policy (`policy/decisions.ts`) or by marking (`marks/`). */
export interface Decisions {
  /** By test id. */
  readonly tests?: ReadonlyMap<string, TestPolicy>;
  readonly lateness?: Lateness;
  readonly penalty?: { readonly perDay: Amount; readonly cap?: Amount };
  /** The ids of the parts, such as rules, that cost this student nothing. An exercise's are `EXERCISE/ID`. */
  readonly waived?: readonly string[];
  readonly excused?: boolean;
  /** Replaces the whole grade. */
  readonly score?: number;
  /** Points to add, or to take away if negative. */
  readonly adjust?: number;
  readonly comment?: string;
  /** By the id of each criterion that is marked. `deducted` is the sum of the comments' deductions. */
  readonly marks?: ReadonlyMap<string, { readonly mark: number; readonly deducted: number }>;
  readonly markerComments?: readonly MarkerComment[];
  readonly outdatedMarks?: boolean;
}

/** `value` is points, or a percentage of the full grade. */
export interface Amount {
  readonly value: number;
  readonly unit: 'points' | 'percent';
}
