import * as z from 'zod';
import { PLACEHOLDER_NAMES } from '../languages/command.js';
import { MB } from '../model/limits.js';
import type { Amount } from '../model/results.js';
import { suggest } from '../text/suggest.js';
import { type Complaint, quote } from './stated.js';

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$/;

/**
 * Any scalar, as it was typed. An editor reads `5` and `true` as other types, so the JSON Schema must allow those too.
 */
export const yamlText = z.string().meta({ type: ['string', 'number', 'boolean'] });

export const yamlBoolean = z.preprocess(
  (value) => (typeof value === 'string' && /^(true|yes|false|no)$/i.test(value) ? /^[ty]/i.test(value) : value),
  z.boolean(),
);

/** Scalars arrive as text, so a number is one only where the schema asks for it. */
export function yamlNumber<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value) => (typeof value === 'string' && DECIMAL.test(value) ? Number(value) : value), schema);
}

/** Rejects a value from inside a schema, with a message and advice. */
export function refuse(context: z.RefinementCtx, { message, advice }: Complaint): never {
  context.addIssue({ code: 'custom', message, params: { advice } });
  return z.NEVER;
}

/** A map in which every key may be left out. */
export function settings<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape).partial();
}

export const whole = (least: number, most = 2 ** 52) => yamlNumber(z.number().int().min(least).max(most));
export const nonNegative = yamlNumber(z.number().min(0).max(1e12));
export const positive = yamlNumber(z.number().positive().max(1e12));

/** The values of some keys of a suite file. Every key may be left out. */
export type SettingsOf<Keys extends z.ZodRawShape> = { readonly [Key in keyof Keys]?: z.output<Keys[Key]> };

const MS_PER: Readonly<Record<string, number>> = { ms: 1, s: 1000, sec: 1000, min: 60_000 };
const BYTES_PER: Readonly<Record<string, number>> = {
  b: 1,
  kb: 1024,
  kib: 1024,
  mb: MB,
  mib: MB,
  gb: 1024 * MB,
  gib: 1024 * MB,
};

export const name = yamlText.min(1).transform((text, context) => {
  if (/\p{Cc}/u.test(text)) return refuse(context, { message: 'a name must be one line, with no control characters' });
  return text.normalize('NFC');
});

/** A suite written on Windows must load anywhere. */
export const path = yamlText.min(1).transform((text) => text.replaceAll('\\', '/'));

export const paths = z.union([path, z.array(path)]);

export const words = z.union([yamlText.transform((text) => text.split(/\s+/).filter(Boolean)), z.array(yamlText)]);

export const command = words.transform((all, context) => {
  if (all.length === 0) return refuse(context, { message: 'the command is empty' });
  const shellWord = all.find((word) => ['&&', '||', '|', ';', '<', '>', '2>&1'].includes(word));
  if (shellWord) {
    const advice = 'for a shell, write a list: [sh, -c, "..."]';
    return refuse(context, { message: `a command runs with no shell, so "${shellWord}" would be an argument`, advice });
  }
  const unknown = [...all.join(' ').matchAll(/(?<!\$)\{(\w+)\}/g)].find(
    ([, word = '']) => !PLACEHOLDER_NAMES.includes(word),
  );
  if (!unknown) return all;
  const near = suggest(unknown[1] ?? '', PLACEHOLDER_NAMES);
  const advice = near ? `did you mean {${near}}?` : `the placeholders are {${PLACEHOLDER_NAMES.join('} {')}}`;
  return refuse(context, { message: `unknown placeholder ${unknown[0]}`, advice });
});

export const extension = yamlText.transform((text, context) => {
  if (/^\.?[\w+-]+$/.test(text)) return text.replace(/^\.?/, '.').toLowerCase();
  return refuse(context, { message: `${quote(text)} is not a file extension`, advice: 'write one such as .res' });
});

/** A penalty: `10%` or `2 points`. */
export const amount = yamlText.transform((text, context): Amount => {
  const [, digits, unit] = /^(\d+(?:\.\d+|,\d\d?)?)\s*(%|points?|pts?)?$/i.exec(text.trim()) ?? [];
  const value = Number(digits?.replace(',', '.'));
  if (digits && !unit) {
    return refuse(context, { message: `${text} needs a unit`, advice: `write ${digits}% or ${digits} points` });
  }
  if (unit === '%' ? value <= 100 : value >= 0) return { value, unit: unit === '%' ? 'percent' : 'points' };
  const advice = 'write a share of the full grade, from 0% to 100%, or points, such as 1 point';
  return refuse(context, { message: `cannot read the penalty ${quote(text)}`, advice });
});

export function writeAmount({ value, unit }: Amount): string {
  return `${value}${unit === 'percent' ? '%' : ' points'}`;
}

/** In milliseconds. */
export const duration = quantity(MS_PER, 'ms, s or min', [24 * 3_600_000, '24 hours'], (n) => (n < 100 ? 's' : 'ms'));

/** In bytes. */
export const size = quantity(BYTES_PER, 'B, KB, MB or GB', [2 ** 40, '1024GB'], (n) => (n < 10_000 ? 'MB' : 'KB'));

function quantity(
  units: Readonly<Record<string, number>>,
  unitNames: string,
  [most, mostInWords]: readonly [number, string],
  likelyUnit: (amount: number) => string,
) {
  return z.string().transform((text, context) => {
    const [, amount = '', unit = ''] = /^(\d+(?:\.\d*)?|\.\d+) *([a-z]*)$/i.exec(text.trim()) ?? [];
    if (amount && !unit) {
      return refuse(context, {
        message: `${text} needs a unit`,
        advice: `did you mean ${amount}${likelyUnit(Number(amount))}?`,
      });
    }
    const value = Math.round(Number(amount) * (units[unit.toLowerCase()] ?? Number.NaN));
    if (value >= 1 && value <= most) return value;
    if (value >= 0) return refuse(context, { message: `this limit must be more than 0 and at most ${mostInWords}` });
    const advice = `write a number${text.includes(',') ? ' with a decimal point' : ''}, then ${unitNames}`;
    return refuse(context, { message: `cannot read the limit ${quote(text)}`, advice });
  });
}
