/** Stored files are gzipped JSON. The checksum of gzip detects damage, and a person can read a file with `zcat`. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';
import { InputError } from '../core/messages/errors.js';
import { once } from '../core/once.js';
import { writeAtomically } from '../node/files/write.js';

const STORE_FORMAT = 3;
/** A compiled schema checks several times faster. Compiling one takes about as long as checking this much JSON without it. */
const COMPILE_AFTER_CHARACTERS = 1_500_000;
const checkedCharacters = new WeakMap<z.ZodType, number>();
const compiled = new WeakMap<z.ZodType, z.ZodType>();

export function writeStored(path: string, value: object, durable = false): void {
  writeAtomically(path, gzipSync(JSON.stringify({ ...value, format: STORE_FORMAT }), { level: 1 }), { durable });
}

/** Undefined when the file is absent or damaged. `fromOlderFormat` is needed only for a file whose shape has changed. */
export function readStored<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  fromOlderFormat = (value: unknown, _format: number): unknown => value,
): z.output<Schema> | undefined {
  let value: { format?: number } | null;
  let text: string;
  try {
    text = gunzipSync(readFileSync(path)).toString();
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  const format = value?.format ?? 0;
  if (format > STORE_FORMAT)
    throw new InputError(`${path}: written by a newer aval. Install that version to use this folder`);
  const current = format < STORE_FORMAT ? fromOlderFormat(value, format) : value;
  return format > 0 && fitsSchema(schema, current, text.length) ? current : undefined;
}

/**
 * Checks a value, and returns no copy of it: zod's copy has its keys in another order, and stored values are compared as
 * text. `characters` is the length of its JSON.
 */
export function fitsSchema<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  characters = Infinity,
): value is z.output<Schema> {
  const checked = (checkedCharacters.get(schema) ?? 0) + characters;
  checkedCharacters.set(schema, checked);
  return z.validate(
    checked > COMPILE_AFTER_CHARACTERS ? once(compiled, schema, () => z.compile(schema)) : schema,
    value,
  );
}

/** Empty when the folder has not been made yet. */
export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}
