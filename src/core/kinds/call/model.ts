import * as z from 'zod';
import { ComparisonSchema } from '../../model/comparison.js';
import { SourcePlaceSchema } from '../../model/finding.js';
import { boolean, bytes, type Data, number, string, variant } from '../../model/schema.js';

export const CALL_LANGUAGES = ['python', 'javascript', 'java', 'c', 'cpp'] as const;

/** One text for every language, or a text by language id. */
const ByLanguageSchema = z.union([string, z.record(string, string.optional())]);

/** A driver calls the student's code. With neither `returns` nor `raises`, any value is accepted. */
export const CallTaskSchema = variant('call', {
  call: ByLanguageSchema,
  /** The expected value, as `value.ts` writes it. */
  returns: bytes.optional(),
  raises: ByLanguageSchema.optional(),
  /** Its tolerance applies to the value. All of it applies to what the call prints, with `hasOutput`. */
  compare: ComparisonSchema,
  hasOutput: boolean,
});

/** How two values differ at one place. */
const MismatchSchema = z.object({
  /** The steps from the whole value to that place, such as `[2]["name"]`. */
  path: string,
  how: z.enum(['value', 'type', 'close', 'length', 'missing-item', 'extra-item', 'missing-key', 'extra-key', 'opaque']),
  expected: string,
  actual: string,
  /** In two texts, the first character that differs, counted from 0. */
  at: number.optional(),
});

export const CallFindingSchema = z.discriminatedUnion('kind', [
  variant('wrong-value', MismatchSchema.shape),
  variant('printed-value', {}),
  variant('no-value', {}),
  variant('not-raised', { expected: string }),
  variant('other-exception', { expected: string, actual: string }),
  // `place` is a definition with that name, or else with the name `similar`.
  variant('missing-function', { name: string, similar: string.optional(), place: SourcePlaceSchema.optional() }),
  variant('wrong-parameters', { name: string, place: SourcePlaceSchema.optional() }),
  variant('call-not-built', { log: string }),
  // A statement outside the functions. With no `error`, it read input.
  variant('skipped-statement', { place: SourcePlaceSchema, error: string }),
  variant('call-exited', {}),
  variant('call-not-reached', {}),
]);

export type ByLanguage = Data<typeof ByLanguageSchema>;
export type CallTask = Data<typeof CallTaskSchema>;
export type CallFinding = Data<typeof CallFindingSchema>;
export type Mismatch = Data<typeof MismatchSchema>;

export function textFor(texts: ByLanguage | undefined, language: string): string | undefined {
  return typeof texts === 'object' ? texts[language] : texts;
}

declare module '../../model/extensions.js' {
  interface KindFindings {
    readonly call: CallFinding;
  }
}
