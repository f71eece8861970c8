/** What the command hands to the class page's script. Both come from one build, so this may change freely. */

import type { SubmissionFields } from '../../core/model/extensions.js';
import type { Outcome } from '../../core/model/outcome.js';
import type { Status, SubmissionResult, TestPolicy, TestPreview, TestReport } from '../../core/model/results.js';
import type { Insights } from '../../insights/insights.js';
import type { GradeArithmetic } from '../arithmetic.js';

export interface ClassData {
  readonly title: string;
  readonly at: string;
  readonly maxScore: number;
  /** The students' pages show the hidden tests. */
  readonly revealed: boolean;
  /** The globs of `--test`, when the grades cover only those. */
  readonly chosen?: readonly string[];
  readonly tests: readonly {
    readonly id: string;
    readonly hidden: boolean;
    readonly preview: TestPreview;
    readonly policy?: TestPolicy;
  }[];
  readonly rows: readonly Row[];
  readonly insights: Insights;
  /** Students who passed every test, though an input was found on which they fail. */
  readonly wrongDespiteFullMarks: readonly string[];
}

export interface Row extends SubmissionFields {
  readonly id: string;
  readonly name?: string;
  readonly section?: string;
  readonly status: Status;
  readonly reason?: string;
  readonly score: number | null;
  readonly passed: number;
  readonly counted: number;
  /** The sign of each test's verdict. Empty when nothing was run. */
  readonly signs: string;
  /** File names, under `feedback/` and `evidence/`. */
  readonly page: string;
  readonly evidence: string;
}

/** One student's evidence, which is loaded when it is asked for. */
export interface StudentEvidence {
  readonly result: SubmissionResult;
  readonly arithmetic?: GradeArithmetic;
  readonly outcomes: readonly Outcome[];
  /** The findings of each outcome, in words. */
  readonly explanations: readonly (readonly string[])[];
  readonly files: readonly SourceFile[];
  readonly counterexample?: { readonly test: TestReport; readonly explanations: readonly string[] };
}

export interface SourceFile {
  readonly path: string;
  readonly bytes: number;
  /** Absent when it is not text, or is too long. */
  readonly text?: string;
}
