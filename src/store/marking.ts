import * as z from 'zod';
import { CriterionSchema } from '../core/kinds/rubric/model.js';
import { type Data, string, strings } from '../core/model/schema.js';

/** One student's work, or one team's. `files` is a hash of its files, and is absent when there are none to mark. */
const WorkSchema = z.object({ ids: strings, files: string.optional() });

/**
 * A row of a sheet that does not say which files it is for. `row` is a hash of its marks, and `files` are those that the
 * student had when aval first read it.
 */
const SheetRowSchema = z.object({ id: string, row: string, files: string });

/** What a grading keeps for marking. The marks themselves stay in the markers' files. */
export const MarkingSchema = z.object({
  rubric: z.array(CriterionSchema),
  /** Every student is in one. */
  works: z.array(WorkSchema),
  sheetRows: z.array(SheetRowSchema),
  /** A hash of each file of marks that was read. */
  inputs: strings,
});

export type Work = Data<typeof WorkSchema>;
export type SheetRow = Data<typeof SheetRowSchema>;
export type Marking = Data<typeof MarkingSchema>;
