import * as z from 'zod';
import { MemoryFaultSchema, SourcePlaceSchema } from '../../model/finding.js';
import type { Language } from '../../model/program.js';
import type { Amount } from '../../model/results.js';
import { boolean, type Data, string } from '../../model/schema.js';

declare module '../../model/extensions.js' {
  interface TestFields {
    /** Absent when the test was not run with the sanitizers, or failed in the same way with them. */
    readonly memory?: MemoryRun;
  }
  interface PartFields {
    readonly memory?: MemoryState;
  }
}

export interface MemoryCheck {
  readonly kind: 'memory';
  readonly id: 'memory';
  readonly penalty?: Amount;
  readonly scope: NonNullable<Language['memoryCheck']>;
}

/** `text` is the sanitizer's own name for the error. */
const MemoryErrorSchema = z.object({
  fault: MemoryFaultSchema.optional(),
  text: string,
  place: SourcePlaceSchema.optional(),
  /** The access was in the suite's own code, so `place` is the student's line that allocated or freed the memory. */
  inSuiteCode: boolean.optional(),
});

/**
 * What the sanitizers found on one test. With them, a right program may pass a limit (`over-limit`), give another result
 * (`differs`), or fail to build (`not-built`).
 */
export const MemoryRunSchema = z.object({
  state: z.enum(['clean', 'errors', 'over-limit', 'differs', 'not-built']),
  errors: z.array(MemoryErrorSchema).optional(),
});

/** The part holds no errors. They stay with their tests, so those of a hidden test are hidden with it. */
export const MemoryStateSchema = z.enum(['clean', 'errors', 'waived', 'unchecked', 'other-language']);

export type MemoryError = Data<typeof MemoryErrorSchema>;
export type MemoryRun = Data<typeof MemoryRunSchema>;
export type MemoryState = Data<typeof MemoryStateSchema>;
