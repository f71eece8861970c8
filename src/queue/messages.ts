/** The schemas of a job and of its result. */
import * as z from 'zod';
import { JudgeError } from '../core/messages/errors.js';
import { type Data, string } from '../core/model/schema.js';
import { OutcomeSchema, TestSchema } from '../core/schemas.js';

export const HashSchema = string.regex(/^[0-9a-f]{64}$/);

/** The hashes of two payloads. */
export const JobSchema = z.strictObject({ program: HashSchema, units: HashSchema });

export type JobData = Data<typeof JobSchema>;

export const UnitsSchema = z.array(z.array(TestSchema));

/** The outcomes of each unit. */
export const ResultSchema = z.array(z.array(OutcomeSchema));

/** Parses a value that came from Redis. `what` names it in the error. */
export function parseReceived<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [first] = error.issues;
  throw new JudgeError(`${what} is malformed: ${first?.message} (at ${first?.path.join('.') || 'the top'})`);
}
