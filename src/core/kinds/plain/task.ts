import * as z from 'zod';
import { ComparisonSchema } from '../../model/comparison.js';
import { type Data, number, variant } from '../../model/schema.js';

/** The program reads the test's input, and its output is compared with the expected one. */
export const PlainTaskSchema = variant('plain', {
  compare: ComparisonSchema,
  view: z.enum(['text', 'grid']),
  /** The status that the program must end with. Without it, 0. */
  exit: z.union([number, z.literal('any')]).optional(),
  stdin: z.literal('typed').optional(),
  /** Only with typed input. The test's expected output then holds only the answers. */
  prompts: z.literal('ignore').optional(),
  /** Only with typed input, and never with ignored prompts. */
  echo: z.literal(true).optional(),
});

export type PlainTask = Data<typeof PlainTaskSchema>;

export const DEFAULT_TASK = {
  kind: 'plain',
  compare: { mode: 'lines', ignoreCase: false },
  view: 'text',
} as const satisfies PlainTask;
