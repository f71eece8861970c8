/** Stored files are gzipped JSON. The checksum of gzip detects damage, and a person can read a file with `zcat`. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';
import { InputError } from '../core/messages/errors.js';
import { once } from '../core/once.js';
import { writeAtomically } from '../node/files/write.js';

const STORE_FORMAT = 3;
/** A compiled schema checks a large class several times faster. Its parts in `rarelyUsed` are not compiled. */
const compiled = new WeakMap<z.ZodType, z.ZodType>();

export function writeStored(path: string, value: object, durable = false): void {
  writeAtomically(path, storedBytes(value), { durable });
}

export function storedBytes(value: object): Buffer {
  return gzipSync(JSON.stringify({ ...value, format: STORE_FORMAT }), { level: 1 });
}

/** Undefined when the file is absent or damaged. `fromOlderFormat` is needed only for a file whose shape has changed. */
export function readStored<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
  fromOlderFormat = (value: unknown, _format: number): unknown => value,
): z.output<Schema> | undefined {
  let value: { format?: number } | null;
  try {
    value = JSON.parse(gunzipSync(readFileSync(path)).toString());
  } catch {
    return undefined;
  }
  const format = value?.format ?? 0;
  if (format > STORE_FORMAT)
    throw new InputError(`${path}: written by a newer aval. Install that version to use this folder`);
  const current = format < STORE_FORMAT ? fromOlderFormat(value, format) : value;
  return format > 0 && fitsSchema(schema, current) ? current : undefined;
}

/** Checks a value without copying it. zod's copy has its keys in another order, and stored values are compared as text. */
export function fitsSchema<Schema extends z.ZodType>(schema: Schema, value: unknown): value is z.output<Schema> {
  const checker = once(compiled, schema, () => z.compile(schema));
  return z.validate(checker, value);
}

/** Empty when the folder has not been made yet. */
export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}
