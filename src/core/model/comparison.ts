import * as z from 'zod';
import { ProgramSchema } from './program.js';
import { boolean, type Data, number, strings } from './schema.js';

/** A number passes when it is within either of these. */
const ToleranceSchema = z.object({ absolute: number, relative: number });
const numbers = {
  tolerance: ToleranceSchema.optional(),
  /** The tolerance does not apply where the expected number is written as an integer. */
  exactIntegers: boolean.optional(),
};

/** The suite's checker or interactor. */
export const EvaluatorSchema = z.object({
  program: ProgramSchema,
  /** The convention for its arguments and its exit status. */
  protocol: z.enum(['kattis', 'testlib']),
  args: strings,
  /** The score that is worth the whole test. With 0, any score that it gives is ignored. */
  fullScore: number,
  /** The time that it may take on one test, when the suite sets it. */
  timeMs: number.optional(),
});

export const ComparisonSchema = z.discriminatedUnion('mode', [
  z.object({ mode: z.literal('exact') }),
  z.object({ mode: z.literal('lines'), ignoreCase: boolean }),
  z.object({ mode: z.literal('tokens'), ignoreCase: boolean, ...numbers }),
  // Kattis's default validator compares tokens. It knows upper and lower case only in ASCII, and reads numbers as doubles.
  z.object({ mode: z.literal('kattis'), ignoreCase: boolean, exactSpaces: boolean, ...numbers }),
  z.object({ mode: z.enum(['unordered', 'contains', 'regex']), ignoreCase: boolean }),
  z.object({ mode: z.literal('checker'), checker: EvaluatorSchema }),
]);

export type Tolerance = Data<typeof ToleranceSchema>;
export type Evaluator = Data<typeof EvaluatorSchema>;
export type Comparison = Data<typeof ComparisonSchema>;
/** These search the output for the expected text, so a failure has no first place where the two differ. */
export type SearchComparison = Extract<Comparison, { mode: 'unordered' | 'contains' | 'regex' }>;
export type TextComparison = Exclude<Comparison, { mode: 'checker' } | SearchComparison>;
export type KattisComparison = Extract<Comparison, { mode: 'kattis' }>;

export function isSearch(comparison: Comparison): comparison is SearchComparison {
  return comparison.mode === 'unordered' || comparison.mode === 'contains' || comparison.mode === 'regex';
}
