/**
 * Whatever is stored or sent to a worker is defined as a zod schema, and its type is derived from that. Code that only
 * needs the type imports only the type, so a command that stores nothing does not pay for building the schemas.
 */
import * as z from 'zod';

type DeepReadonly<T> = T extends Uint8Array ? T : { readonly [Key in keyof T]: DeepReadonly<T[Key]> };

/** The type of the values that a schema accepts. */
export type Data<Schema extends z.ZodType> = DeepReadonly<z.output<Schema>>;

export const string = z.string();
export const strings = z.array(string);
export const number = z.number();
export const boolean = z.boolean();
export const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

/** One member of a union that is told apart by `kind`. */
export function variant<const Kind extends string, Shape extends z.ZodRawShape = Record<never, never>>(
  kind: Kind,
  shape: Shape,
): z.ZodObject<{ kind: z.ZodLiteral<Kind> } & Shape> {
  return z.object({ kind: z.literal(kind), ...shape });
}

/** Marks a large schema that few stored values need. Compiling it would take the store longer than checking them. */
export function rarelyUsed<Schema extends z.ZodType>(schema: Schema): z.ZodLazy<Schema> {
  return z.lazy(() => schema);
}

/** Merges the keys that kinds add to a schema. Only each kind knows the types of its own. */
export function mergeShapes(shapes: readonly (z.ZodRawShape | undefined)[]): Record<never, never> {
  return Object.assign({}, ...shapes);
}
