import { IANAZone } from 'luxon';
import * as z from 'zod';
import { quote } from '../core/format/stated.js';
import { amount, path, refuse, yamlBoolean, yamlNumber, yamlText } from '../core/format/values.js';
import { suggest } from '../core/text/suggest.js';
import type { YamlFormat } from '../node/yaml/read.js';

/** `days` are calendar days, so a day has 23 or 25 hours when the clocks change. */
export interface Period {
  readonly days?: number;
  readonly minutes?: number;
}

/** Undefined when the text is not a length of time. */
export function readPeriod(text: string): Period | undefined {
  const [, amount, unit = ''] =
    /^\+?(\d{1,4}) *(d|days?|dias?|h|hours?|horas?|m|min|minutes?|minutos?)$/i.exec(text.trim()) ?? [];
  if (amount === undefined) return undefined;
  return /^d/i.test(unit) ? { days: Number(amount) } : { minutes: Number(amount) * (/^h/i.test(unit) ? 60 : 1) };
}

export const period = yamlText.transform(
  (text, context) =>
    readPeriod(text) ??
    refuse(context, {
      message: `cannot read the length of time ${quote(text)}`,
      advice: 'write a whole number and a unit: 15 min, 2 hours or 1 day',
    }),
);

/** Grades have two decimals, so a comma before one or two digits can only be a decimal mark. */
export function readPoints(text: string): number | undefined {
  return /^[+-]?(\d+|\d*[.,]\d\d?|\d+\.\d\d0+)$/.test(text.trim()) ? Number(text.replace(',', '.')) : undefined;
}

const points = yamlText.transform((text, context) => {
  const advice = 'write points, with at most two decimals: 8.5';
  return readPoints(text) ?? refuse(context, { message: `cannot read the points ${quote(text)}`, advice });
});

export const penalty = z.strictObject({ perDay: amount, cap: amount.optional() });

/** Luxon accepts `EST` and `-03:00` as zones. They are refused here, because they ignore daylight saving time. */
export const timeZone = yamlText.transform((text, context) => {
  if (/\/|^UTC$/i.test(text) && IANAZone.isValidZone(text)) return text;
  const near = suggest(text, Intl.supportedValuesOf('timeZone'));
  const advice = near ? `did you mean ${near}?` : 'write a name such as America/Sao_Paulo';
  return refuse(context, { message: `${quote(text)} is not the name of a time zone`, advice });
});

const student = z.strictObject({
  submitted: yamlText.optional(),
  extension: yamlText.optional(),
  excused: yamlBoolean.optional(),
  entry: path.optional(),
  file: path.optional(),
  score: points.optional(),
  adjust: points.optional(),
  waive: z.union([yamlText.transform((id) => [id]), z.array(yamlText)]).optional(),
  reason: yamlText.optional(),
  comment: yamlText.optional(),
});

const schema = z.strictObject({
  format: yamlNumber(z.literal(1)).optional(),
  timeZone: timeZone.optional(),
  deadline: yamlText.optional(),
  grace: period.optional(),
  penalty: penalty.optional(),
  tests: z.record(z.string(), yamlText.toLowerCase().pipe(z.enum(['drop', 'credit']))).nullish(),
  students: z.record(z.string(), student).nullish(),
});

export type PolicyFields = z.infer<typeof schema>;
export type StudentFields = z.infer<typeof student>;

export const POLICY_FORMAT: YamlFormat<PolicyFields> = { schema, prose: ['reason', 'comment'] };
