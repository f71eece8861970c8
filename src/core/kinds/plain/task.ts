import * as z from 'zod';
import { ComparisonSchema } from '../../model/comparison.js';
import { type Data, variant } from '../../model/schema.js';

/** The program reads the test's input, and its output is compared with the expected one. */
export const PlainTaskSchema = variant('plain', { compare: ComparisonSchema, view: z.enum(['text', 'grid']) });

export type PlainTask = Data<typeof PlainTaskSchema>;

export const DEFAULT_TASK = {
  kind: 'plain',
  compare: { mode: 'lines', ignoreCase: false },
  view: 'text',
} as const satisfies PlainTask;
