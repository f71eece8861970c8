/** Schemas for the values that a platform sends in a launch or a roster. */
import * as z from 'zod';

/** A platform that has no value for a variable, such as `$Person.sourcedId`, sends the variable's name. */
const UNEXPANDED = /^\$[A-Za-z][\w.]*(<.*>)?$/;

/** The ID of a user, a course or a link. */
export const IdSchema = z.union([z.string().min(1), z.int().transform(String)]);

/** Text that may be absent. Platforms also say that with null, an empty string or an unexpanded variable. */
export const OptionalTextSchema = z
  .union([z.string(), z.number(), z.boolean()])
  .nullish()
  .catch(undefined)
  .transform((value) => {
    const text = String(value ?? '').trim();
    return text === '' || UNEXPANDED.test(text) ? undefined : text;
  });

/** A launch and a roster use the same keys for these. */
export const PersonSchema = z.object({
  name: OptionalTextSchema,
  given_name: OptionalTextSchema,
  family_name: OptionalTextSchema,
  email: OptionalTextSchema,
});
