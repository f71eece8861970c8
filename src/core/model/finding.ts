import * as z from 'zod';
import type { KindFindings } from './extensions.js';
import { LIMITS } from './limits.js';
import { boolean, type Data, number, string, variant } from './schema.js';

const AspectSchema = z.enum(['spaces', 'line-breaks', 'case', 'accents', 'separators', 'invisible']);
const SourcePlaceSchema = z.object({ file: string, line: number, code: string });

export const MissingToolSchema = variant('missing-tool', { tool: string, install: string.optional() });
export const JudgeErrorSchema = variant('judge-error', { detail: string });

export const CommonFindingSchema = z.discriminatedUnion('kind', [
  // About the output
  variant('no-output', {}),
  variant('only-form', { aspects: z.array(AspectSchema) }),
  variant('number-format', { expected: string, actual: string }),
  // `alone` is true when the output is right without the prompt.
  variant('prompt', { text: string, alone: boolean }),
  variant('stray-lines', { count: number, line: number, text: string }),
  variant('extra-lines', { count: number }),
  variant('missing-lines', { count: number }),
  variant('line-order', {}),
  variant('transposed', {}),
  variant('missing-file', { path: string }),
  // About the run
  variant('build-failed', { log: string }),
  variant('exception', { name: string, message: string, place: SourcePlaceSchema.optional() }),
  variant('input-exhausted', {}),
  variant('signal', { signal: string }),
  variant('exit-status', { status: number }),
  // `amount` is in the unit of that limit: ms, KB or bytes.
  variant('limit', { limit: z.enum(LIMITS), amount: number }),
  variant('endless-loop', {}),
  variant('idle', {}),
  // A time limit that other work on the machine may have caused. Such an outcome is never reused.
  variant('busy-machine', {}),
  // About a dialogue
  variant('deadlock', {}),
  variant('left-early', {}),
  // The interactor reached one of its own limits, after the program had written this many lines.
  variant('long-dialogue', { lines: number }),
  variant('flush', { statement: string.optional() }),
  // From a checker or an interactor. A message for the staff may reveal the answer.
  variant('evaluator-message', { text: string, audience: z.enum(['student', 'staff']) }),
  // About a test that was not run
  variant('skipped', {}),
  MissingToolSchema,
  JudgeErrorSchema,
]);

/** A way in which two outputs can differ and still mean the same. */
export type Aspect = Data<typeof AspectSchema>;
export type SourcePlace = Data<typeof SourcePlaceSchema>;
export type CommonFinding = Data<typeof CommonFindingSchema>;

/** One observation that explains a verdict, as data. `sayFinding` puts it into words. */
export type Finding = CommonFinding | KindFindings[keyof KindFindings];
