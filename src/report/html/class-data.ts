/**
 * The data that the class page's script reads. The data and the script come from one build, so this may change freely.
 */

import type { PartCheck } from '../../core/describe.js';
import type { SubmissionFields } from '../../core/model/extensions.js';
import type { Outcome } from '../../core/model/outcome.js';
import type {
  Status,
  Student,
  SubmissionResult,
  TestPolicy,
  TestPreview,
  TestReport,
} from '../../core/model/results.js';
import type { Insights } from '../../insights/insights.js';
import type { GradeArithmetic } from '../arithmetic.js';
import type { ShownComment } from '../marker-comments.js';
import type { PairedCode } from '../similarity/paired-code.js';
import type { SimilaritySummary } from '../similarity/summary.js';

export interface ClassData {
  readonly title: string;
  readonly at: string;
  readonly maxScore: number;
  /** Whether the students' pages show the hidden tests. */
  readonly revealed: boolean;
  /** The globs of `--test`, when only the matching tests were graded. */
  readonly chosen?: readonly string[];
  readonly tests: readonly {
    readonly id: string;
    readonly hidden: boolean;
    readonly preview: TestPreview;
    readonly policy?: TestPolicy;
  }[];
  /** The rules and the memory check, each with the students who failed it. */
  readonly checks: readonly ClassCheck[];
  /** For each exercise, the students who handed in other exercises but not this one. */
  readonly exercises: readonly { readonly id: string; readonly missing: readonly string[] }[];
  readonly rows: readonly Row[];
  readonly insights: Insights;
  /** A text says why the code was not compared. When this is absent, the page has no such section. */
  readonly similarity?: SimilaritySummary | string;
  /** Students who passed every test, though an input was found on which they fail. */
  readonly wrongDespiteFullMarks: readonly string[];
}

/** The data of the page that `aval similar --out` writes. It holds all the code that it shows. */
export interface SimilarPageData {
  readonly title: string;
  readonly summary: SimilaritySummary;
  readonly names: readonly (readonly [id: string, name: string])[];
  readonly code: readonly (readonly [id: string, code: PairedCode])[];
}

export interface ClassCheck extends Pick<PartCheck, 'id' | 'title'> {
  readonly failed: readonly string[];
  /** How many students passed or failed it. For the others it was waived, or could not be made. */
  readonly checked: number;
}

export interface Row extends SubmissionFields {
  readonly id: string;
  /** The name to show. It is the id if there is no name, and includes the id and the key if a classmate has it too. */
  readonly name: string;
  readonly student: Student;
  readonly status: Status;
  readonly reason?: string;
  /** Times, lateness, and the policy's private reason and comment, each with its label. */
  readonly facts: readonly (readonly [string, string])[];
  readonly score: number | null;
  /** The student's files changed after they were marked. */
  readonly outdatedMarks?: boolean;
  readonly passed: number;
  readonly counted: number;
  /** One character from `SIGNS` for each test's verdict. Empty when nothing was run. */
  readonly signs: string;
  /** The indexes of the tests that lost credit only because of their group. */
  readonly lost: readonly number[];
  /** File names, under `feedback/` and `evidence/`. */
  readonly page: string;
  readonly evidence: string;
}

/** The class page loads this when the instructor opens a student. */
export interface StudentEvidence {
  readonly result: SubmissionResult;
  readonly arithmetic?: GradeArithmetic;
  readonly checks: readonly PartCheck[];
  readonly outcomes: readonly Outcome[];
  /** The findings of each outcome, in words. */
  readonly explanations: readonly (readonly string[])[];
  readonly files: readonly SourceFile[];
  readonly comments: readonly ShownComment[];
  readonly counterexample?: { readonly test: TestReport; readonly explanations: readonly string[] };
}

export interface SourceFile {
  readonly path: string;
  readonly bytes: number;
  /** Absent when the file is not text, or is too long. */
  readonly text?: string;
}
