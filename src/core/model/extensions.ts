/**
 * What a kind of test or of part adds to the results. A kind extends these interfaces from its own folder, with
 * `declare module`, so the model needs no list of kinds.
 */

/** By the name of the kind: the union of its own findings. */
// biome-ignore lint/suspicious/noEmptyInterface: kinds extend it
export interface KindFindings {}

/** Fields that a kind adds to the outcome of a test. They are copied to the test's result. */
// biome-ignore lint/suspicious/noEmptyInterface: kinds extend it
export interface TestFields {}

/** Fields that a kind adds to the result of a submission. */
// biome-ignore lint/suspicious/noEmptyInterface: kinds extend it
export interface SubmissionFields {}

/** Fields that a kind of part adds to its own parts. */
// biome-ignore lint/suspicious/noEmptyInterface: kinds extend it
export interface PartFields {}
