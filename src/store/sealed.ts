/** Stored files are gzipped JSON. The checksum of gzip tells a damaged one, and `zcat` reads a sound one. */
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { InputError } from '../core/messages/errors.js';
import { writeWhole } from '../node/files/write.js';

const STORE_FORMAT = 1;

export function writeSealed(path: string, value: object, durable = false): void {
  writeWhole(path, gzipSync(JSON.stringify({ ...value, format: STORE_FORMAT }), { level: 1 }), { durable });
}

/** Undefined when the file is absent or damaged. Only `writeSealed` makes these files, so a sound one has its shape. */
export function readSealed<Value extends object>(path: string): Value | undefined {
  let value: Value & { format: number };
  try {
    value = JSON.parse(gunzipSync(readFileSync(path)).toString());
  } catch {
    return undefined;
  }
  if (value?.format > STORE_FORMAT)
    throw new InputError(`${path}: written by a newer aval. Install that version to use this folder`);
  return value?.format === STORE_FORMAT ? value : undefined;
}
