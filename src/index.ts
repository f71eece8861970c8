/** The library. All that is exported here is kept working from one release to the next. */
export { InputError, JudgeError } from './core/messages/errors.js';

// These add the fields of the kinds to the types of the results.
import './core/kinds/memory/model.js';
import './core/kinds/rubric/model.js';
import './core/kinds/mastermind/model.js';

export type { TestResult } from './core/model/results.js';
export type { Verdict } from './core/model/verdict.js';
export type { HuntResult } from './probe/hunt-result.js';
export type { Verification } from './probe/verify/verification.js';
export type { VerifyOptions } from './probe/verify/verify-suite.js';
export type { PublishedResult as SubmissionResult, ResultsDocument as Results } from './report/results-document.js';
export type { RunOptions } from './suite/run-options.js';
export { type CheckOptions, check } from './workflows/check.js';
export { type GradeOptions, grade } from './workflows/grade.js';
export { type HuntOptions, hunt } from './workflows/hunt.js';
export { verify } from './workflows/verify.js';
