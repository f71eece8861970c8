import { quote } from '../core/format/stated.js';
import { InputError } from '../core/messages/errors.js';

/** A marker's name is also the name of a file. */
export function isMarkerName(name: string): boolean {
  return /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@-]{0,59}$/u.test(name);
}

export function checkMarkerName(name: string): void {
  if (isMarkerName(name)) return;
  throw new InputError(
    `${quote(name)} cannot be the name of a marker. Use at most 60 letters, digits, spaces, "." and "-"`,
  );
}
