import * as z from 'zod';
import { type Data, number, string } from '../../model/schema.js';

declare module '../../model/extensions.js' {
  interface PartFields {
    readonly rubric?: CriterionResult;
  }
}

/** One thing that a person marks, from 0 to `points`. `levels` name some of those marks, lowest first. */
export const CriterionSchema = z.object({
  id: string,
  title: string,
  points: number,
  levels: z.array(z.object({ points: number, title: string })),
});

/**
 * `mark` and `deducted` are out of `outOf`, the criterion's points as the suite states them. The points of the part differ
 * from those when its exercise is scaled. `mark` is absent until the criterion is marked.
 */
export const CriterionResultSchema = z.object({
  title: string,
  outOf: number,
  mark: number.optional(),
  level: string.optional(),
  deducted: number.optional(),
});

export type Criterion = Data<typeof CriterionSchema>;
export type CriterionResult = Data<typeof CriterionResultSchema>;

export interface RubricPart {
  readonly kind: 'rubric';
  readonly criterion: Criterion;
}
