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
