import * as z from 'zod';
import type { Complaint } from './stated.js';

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
