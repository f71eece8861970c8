import { compareText } from './natural-order.js';
import { sha256 } from './sha256.js';

/**
 * Plain data as text that is the same for equal values. The order of keys makes no difference, nor does a key whose
 * value is undefined. Bytes are written as their hash, and an object in `substitutes` as the value given for it there.
 */
export function canonicalText(
  value: unknown,
  hash: (bytes: Uint8Array) => string = sha256,
  substitutes?: ReadonlyMap<unknown, unknown>,
): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  const write = (inner: unknown): string => canonicalText(substitutes?.get(inner) ?? inner, hash, substitutes);
  if (value instanceof Uint8Array) return `<${hash(value)}>`;
  if (Array.isArray(value)) return `[${value.map(write).join()}]`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  fields.sort(([a], [b]) => compareText(a, b));
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${write(field)}`).join()}}`;
}
