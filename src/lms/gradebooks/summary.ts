import { reasonOf } from '../../core/messages/reasons.js';
import { statusNames } from '../../core/messages/verdicts.js';
import type { SubmissionScore } from '../../core/model/results.js';
import { listed } from '../../core/text/listed.js';
import { isOwnerInDoubt } from '../submission.js';

/** A summary of an export. `--json` prints it, so fields may be added but not changed or removed. */
export interface ExportSummary {
  /** The number of students whose grade or sources were exported. */
  readonly written: number;
  readonly notes: readonly string[];
  /** The students for whom nothing was exported. */
  readonly skipped: readonly Skipped[];
  /** The rows of the LMS's file, or of the sheets of marks, that match no student. */
  readonly unmatchedRows: readonly UnmatchedRow[];
}

interface UnmatchedRow {
  /** Only for a sheet of marks. */
  readonly path?: string;
  readonly line: number;
  readonly id: string;
  readonly name?: string;
}

export interface Skipped {
  readonly id: string;
  readonly name?: string;
  readonly reason: string;
}

/** A doubt about whose work it is gets its full reason, because the wrong student could get that grade. */
export function whyNoGrade(result: SubmissionScore): string {
  const status = statusNames.en[result.status];
  const unmarked = result.parts.flatMap(({ id, points }) => (points === null ? id : []));
  if (result.status === 'pending') return `${status}: no mark yet for ${listed(unmarked)}`;
  return isOwnerInDoubt(result) ? `${status}: ${reasonOf(result)?.slice(`${result.id}: `.length)}` : status;
}
