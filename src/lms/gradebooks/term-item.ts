import type { SubmissionScore } from '../../core/model/results.js';

/** A student's points in one item, or why there are none. `pending` comes only from a sheet of marks. */
export type Mark = number | SubmissionScore['status'] | 'pending';

/** One column of a term's gradebook: a report, or a column of a sheet of marks. */
export interface TermItem {
  readonly label: string;
  /** The report's folder, or the sheet's path. */
  readonly source: string;
  readonly weight: number;
  readonly maximum: number;
  /** By the student's key. A student who is not here is `missing`. */
  readonly marks: ReadonlyMap<string, Mark>;
}
