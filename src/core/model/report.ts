import type { Excerpt, Outcome } from './outcome.js';
import type { SubmissionResult, TestResult } from './results.js';
import type { Hint } from './suite.js';

/** A submission's result with the evidence behind it: what every detailed output is rendered from. */
export interface SubmissionReport {
  readonly result: SubmissionResult;
  /** In the order of `result.tests`. */
  readonly tests: readonly TestReport[];
}

export interface TestReport {
  readonly result: TestResult;
  readonly preview: TestPreview;
  readonly outcome: Outcome;
}

/** What can be shown of a test itself. */
export interface TestPreview {
  readonly input?: Excerpt;
  readonly expected?: Excerpt;
  readonly args?: readonly string[];
  readonly hint?: Hint;
}
