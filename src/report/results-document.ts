import { mapLazily } from '../core/map-lazily.js';
import { sayReason } from '../core/messages/reasons.js';
import { type CompactResult, fullResult } from '../core/model/compact-result.js';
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

/** Small pieces would cost a system call each. */
const PIECE_CHARACTERS = 60_000;

export function resultsDocument(
  { suite, counts, submissions }: Results<SubmissionResult>,
  changes?: readonly GradeChange[],
): ResultsDocument {
  return { format: 1, suite, counts, ...(changes && { changes }), submissions: submissions.map(publishedResult) };
}

export function publishedResult(result: SubmissionResult): PublishedResult {
  const { reason, ...withoutReason } = result;
  return reason ? { ...result, reason: sayReason(reason, result.id) } : withoutReason;
}

/** Writes JSON with one line for each test, so that the file of a whole class stays small and readable. */
export function serializeResults(results: Results<SubmissionResult>, changes?: readonly GradeChange[]): string {
  return [...serializeInPieces(results, results.submissions, changes)].join('');
}

/** The same text in pieces, because that of a large class may not fit in one string. */
export function serializeClass(results: Results<CompactResult>, changes?: readonly GradeChange[]): Iterable<string> {
  return serializeInPieces(results, mapLazily(results.submissions, fullResult), changes);
}

function* serializeInPieces(
  { suite, counts }: Results,
  submissions: Iterable<SubmissionResult>,
  changes: readonly GradeChange[] | undefined,
): Generator<string> {
  const open = (value: object): string => JSON.stringify(value).slice(0, -1);
  let text = open(resultsDocument({ suite, counts, submissions: [] }, changes)).slice(0, -1);
  let separator = '';
  for (const result of submissions) {
    const { tests, ...submission } = publishedResult(result);
    text += `${separator}\n  ${open(submission)},"tests":[${tests.map((test) => `\n    ${JSON.stringify(test)}`).join()}]}`;
    separator = ',';
    if (text.length < PIECE_CHARACTERS) continue;
    yield text;
    text = '';
  }
  yield `${text}\n]}\n`;
}
