/** What an export did, and whom it could not serve. With `--json` this is printed, so fields may only be added. */
export interface Account {
  /** How many students the export holds a grade, or sources, for. */
  readonly written: number;
  readonly notes: readonly string[];
  /** The students that it holds nothing for. */
  readonly skipped: readonly Skipped[];
  /** The rows of the LMS's file that are nobody's. */
  readonly unmatchedRows: readonly { readonly line: number; readonly id: string; readonly name?: string }[];
}

export interface Skipped {
  readonly id: string;
  readonly name?: string;
  readonly reason: string;
}
