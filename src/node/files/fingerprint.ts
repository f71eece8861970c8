import { createHash } from 'node:crypto';
import { compareText } from '../../core/text/natural-order.js';

const digests = new WeakMap<Buffer, string>();

/** The SHA-256 of some content, worked out once however often it is asked for. */
export function digest(content: Buffer): string {
  const known = digests.get(content) ?? createHash('sha256').update(content).digest('hex');
  digests.set(content, known);
  return known;
}

/** A hash of plain data and buffers. The order of keys, and keys whose value is undefined, make no difference. */
export function fingerprint(value: unknown): string {
  return createHash('sha256').update(spell(value)).digest('hex');
}

function spell(value: unknown): string {
  if (Buffer.isBuffer(value)) return `<${digest(value)}>`;
  if (Array.isArray(value)) return `[${value.map(spell).join()}]`;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  fields.sort(([a], [b]) => compareText(a, b));
  return `{${fields.map(([key, field]) => `${JSON.stringify(key)}:${spell(field)}`).join()}}`;
}
