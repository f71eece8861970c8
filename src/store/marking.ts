import * as z from 'zod';
import { CriterionSchema } from '../core/kinds/rubric/model.js';
import { type Data, string, strings } from '../core/model/schema.js';

/** One student's work, or one team's. */
const WorkSchema = z.object({
  ids: strings,
  /** A hash of its files. Absent when there are none to mark. */
  files: string.optional(),
  /** The other hashes that it had in earlier gradings, oldest first. */
  earlierFiles: strings.optional(),
});

/**
 * A row of a sheet that does not say which files it is for. `row` is a hash of its marks, and `files` are those that the
 * student had when aval first read it, or the empty string if there were none.
 */
const SheetRowSchema = z.object({ id: string, row: string, files: string });

/** What a grading keeps for marking. The marks themselves stay in the markers' files. */
export const MarkingSchema = z.object({
  rubric: z.array(CriterionSchema),
  /** The ids of the criteria that had other points in an earlier grading. */
  rescaled: strings.optional(),
  /** Every student is in one. */
  works: z.array(WorkSchema),
  sheetRows: z.array(SheetRowSchema),
  /** A hash of each file of marks that was read. */
  inputs: strings,
});

export type Work = Data<typeof WorkSchema>;
export type SheetRow = Data<typeof SheetRowSchema>;
export type Marking = Data<typeof MarkingSchema>;
