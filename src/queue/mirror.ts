import type * as z from 'zod';
import { JudgeError } from '../core/messages/errors.js';

/** A type with nothing optional or readonly, so that comparing two also finds a field that only one has. */
type Whole<T> = T extends Buffer
  ? T
  : T extends readonly (infer Item)[]
    ? Whole<Item>[]
    : T extends object
      ? { -readonly [Key in keyof T]-?: Whole<T[Key]> }
      : T;

type Same<A, B> = [Whole<A>, Whole<B>] extends [Whole<B>, Whole<A>] ? unknown : 'the schema and the model differ';

/** The schema of a type of the model. A field or a case added to one of them does not compile until the other has it. */
export function mirror<Model>(): <Schema extends z.ZodType<Model>>(
  schema: Schema & Same<Model, z.output<Schema>>,
) => z.ZodType<Model> {
  return (schema) => schema;
}

/** `what` came from Redis. */
export function parse<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [first] = error.issues;
  throw new JudgeError(`${what} is malformed: ${first?.message} (at ${first?.path.join('.') || 'the top'})`);
}
