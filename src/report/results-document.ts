import { sayReason } from '../core/messages/reasons.js';
import type { Results, SubmissionResult } from '../core/model/results.js';
import type { GradeChange } from './changes.js';

/** What `--json` prints, `results.json` contains and the library returns. Fields may be added, but never changed. */
export interface ResultsDocument extends Omit<Results, 'submissions'> {
  readonly format: 1;
  /** How the grades differ from the folder's previous grading. Absent when there is none. */
  readonly changes?: readonly GradeChange[];
  readonly submissions: readonly PublishedResult[];
}

export interface PublishedResult extends Omit<SubmissionResult, 'reason'> {
  /** Why it is not graded, in English. */
  readonly reason?: string;
}

export function resultsDocument(
  { suite, counts, submissions }: Results,
  changes?: readonly GradeChange[],
): ResultsDocument {
  return { format: 1, suite, counts, ...(changes && { changes }), submissions: submissions.map(publishedResult) };
}

export function publishedResult(result: SubmissionResult): PublishedResult {
  const { reason, ...withoutReason } = result;
  return reason ? { ...result, reason: sayReason(reason, result.id) } : withoutReason;
}

/** Writes JSON with one line for each test, so that the file of a whole class stays small and readable. */
export function serializeResults(results: Results, changes?: readonly GradeChange[]): string {
  const { submissions, ...head } = resultsDocument(results, changes);
  const open = (value: object): string => JSON.stringify(value).slice(0, -1);
  const serialize = ({ tests, ...submission }: PublishedResult): string =>
    `\n  ${open(submission)},"tests":[${tests.map((test) => `\n    ${JSON.stringify(test)}`).join()}]}`;
  return `${open(head)},"submissions":[${submissions.map(serialize).join()}\n]}\n`;
}
