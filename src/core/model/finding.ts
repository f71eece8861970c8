import * as z from 'zod';
import type { KindFindings } from './extensions.js';
import { LIMITS } from './limits.js';
import { boolean, type Data, number, string, strings, variant } from './schema.js';

const AspectSchema = z.enum(['spaces', 'line-breaks', 'case', 'accents', 'separators', 'invisible', 'terminal-codes']);
const MemoryFaultSchema = z.enum([
  'out-of-bounds',
  'use-after-free',
  'bad-free',
  'bad-pointer',
  'uninitialised',
  'stack-overflow',
  'leak',
]);
const SomeLinesSchema = z.object({ count: number, first: string });
export const SourcePlaceSchema = z.object({ file: string, line: number, code: string });

export const MissingToolSchema = variant('missing-tool', { tool: string, install: string.optional() });
/** `made` lists the programs that a build made, when it is not clear which of them to run. */
export const JudgeErrorSchema = variant('judge-error', { detail: string, made: strings.optional() });

export const CommonFindingSchema = z.discriminatedUnion('kind', [
  // About the output
  // `file` is the output file that is blank. It is absent for stdout.
  variant('no-output', { file: string.optional(), onlyPrompts: boolean.optional() }),
  variant('only-form', { aspects: z.array(AspectSchema) }),
  variant('number-format', { expected: string, actual: string }),
  // `alone` is true when the output is right without the prompt. `unclear` is true when the test ignores prompts, but
  // this text did not count as one.
  variant('prompt', { text: string, alone: boolean, unclear: boolean.optional() }),
  // The output is right, except that it words a prompt in another way.
  variant('other-prompt', { expected: string, actual: string }),
  variant('stray-lines', { count: number, line: number, text: string }),
  variant('extra-lines', { count: number }),
  variant('missing-lines', { count: number }),
  variant('line-order', {}),
  variant('other-lines', {
    file: string.optional(),
    missing: SomeLinesSchema.optional(),
    extra: SomeLinesSchema.optional(),
  }),
  // `after` is there when the text is in the output, but too early.
  variant('text-not-found', { file: string.optional(), text: string, after: string.optional() }),
  // `part` is the first line of the pattern that fails, and `line` is the line of the output that stands in its place.
  variant('pattern-not-matched', {
    file: string.optional(),
    part: string.optional(),
    line: z.object({ number, text: string }).optional(),
  }),
  variant('transposed', {}),
  // A grid has wrong cells, and also `count` lines with wrong spacing. The texts are those of the first such line.
  variant('also-spaces', { count: number, line: number, expected: string, actual: string }),
  variant('missing-file', { path: string }),
  // The run ended with a runtime error, but its output would have been accepted.
  variant('right-output', {}),
  // Only the status fails the test, and the suite could allow that status.
  variant('allow-exit', { status: number, audience: z.literal('staff') }),
  // The program was ended before it could empty the buffer of its stdout.
  variant('lost-output', {}),
  // About the source
  // `origin` is there only when the evidence shows that it is a file of the student's, or a library.
  variant('missing-module', { name: string, origin: z.enum(['own', 'library']).optional() }),
  // `harmless` marks a command such as `pause`, which prints an error but does not fail a test.
  variant('windows-only', { name: string, harmless: boolean.optional() }),
  variant('never-called', { place: SourcePlaceSchema }),
  variant('redirected', { stream: z.enum(['stdin', 'stdout']), place: SourcePlaceSchema }),
  variant('second-reader', { place: SourcePlaceSchema.optional() }),
  variant('scanf-waits', { place: SourcePlaceSchema }),
  // About the run
  // `quotesHidden` marks the log of a driver for hidden tests, which only the staff may see.
  variant('build-failed', { log: string, quotesHidden: boolean.optional() }),
  variant('exception', { name: string, message: string, place: SourcePlaceSchema.optional() }),
  variant('input-exhausted', {}),
  // `suspect` is what usually causes this signal in the program's language.
  variant('signal', { signal: string, suspect: z.enum(['pointers', 'recursion']).optional() }),
  // From a sanitizer or Valgrind. `text` is the tool's own name for the error.
  variant('memory-error', { fault: MemoryFaultSchema.optional(), text: string, place: SourcePlaceSchema.optional() }),
  // `expected` is there when the test asks for a status other than 0.
  variant('exit-status', { status: number, voidMain: boolean.optional(), expected: number.optional() }),
  // `amount` is in the unit of that limit: ms, KB or bytes.
  variant('limit', { limit: z.enum(LIMITS), amount: number }),
  // A time limit that other work on the machine may have caused. Such an outcome is never reused.
  variant('busy-machine', {}),
  // `printing` is true when the evidence is output that repeats itself.
  variant('endless-loop', { printing: boolean.optional() }),
  variant('idle', { sleep: SourcePlaceSchema.optional() }),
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
  variant('not-handed-in', {}),
  MissingToolSchema,
  JudgeErrorSchema,
]);

/** A way in which two outputs can differ and still mean the same. */
export type Aspect = Data<typeof AspectSchema>;
export type MemoryFault = Data<typeof MemoryFaultSchema>;
export type SourcePlace = Data<typeof SourcePlaceSchema>;
export type CommonFinding = Data<typeof CommonFindingSchema>;

/** One observation that explains a verdict, as data. `sayFinding` puts it into words. */
export type Finding = CommonFinding | KindFindings[keyof KindFindings];
