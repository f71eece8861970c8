/** The library. All that is exported here is kept working from one release to the next. */
export { InputError, JudgeError } from './messages/errors.js';
export type { HuntResult } from './model/hunt.js';
export type { Results, SubmissionResult, TestResult } from './model/results.js';
export type { Verdict } from './model/verdict.js';
export type { Verification } from './model/verification.js';
export { type CheckOptions, check } from './workflows/check.js';
export { type GradeOptions, grade } from './workflows/grade.js';
export { type HuntOptions, hunt } from './workflows/hunt.js';
export type { RunOptions } from './workflows/options.js';
export { type VerifyOptions, verify } from './workflows/verify.js';
