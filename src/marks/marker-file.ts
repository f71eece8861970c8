import * as z from 'zod';
import { InputError } from '../core/messages/errors.js';
import { MB } from '../core/model/limits.js';
import { toText } from '../core/text/bytes.js';
import { toUtf8 } from '../core/text/encoding.js';
import { readLimited } from '../node/files/read.js';
import { MARKER_FILE_FORMAT, type MarkerFile, MarkerFileSchema } from './model.js';

export const MAX_MARKER_FILE_BYTES = 16 * MB;

/** Reads a file that the marking page saved. It throws if the file is for another suite. */
export function readMarkerFile(path: string, suite: string): MarkerFile {
  const value = parseJson(path);
  const { format = 0 } = z.object({ format: z.number() }).safeParse(value).data ?? {};
  if (format > MARKER_FILE_FORMAT) throw new InputError(`${path}: written by a newer aval. Install that version`);
  const { data, error } = MarkerFileSchema.safeParse(value);
  if (!data) {
    const [{ path: keys = [], message = '' } = {}] = error.issues;
    throw new InputError(
      `${path}: this is not a file that "aval mark" saved, or it was changed (${keys.join('.') || 'the file'}: ${message})`,
    );
  }
  if (data.suite !== suite) throw new InputError(`${path}: these marks are for "${data.suite}", not for "${suite}"`);
  return data;
}

function parseJson(path: string): unknown {
  const { content } = toUtf8(readLimited(path, MAX_MARKER_FILE_BYTES));
  try {
    return JSON.parse(toText(content));
  } catch {
    throw new InputError(`${path}: this file of marks is damaged, or is not JSON. Get it from its marker again`);
  }
}
