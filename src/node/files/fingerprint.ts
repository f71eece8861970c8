import { createHash } from 'node:crypto';
import { once } from '../../core/once.js';
import { canonicalText } from '../../core/text/canonical.js';

const digests = new WeakMap<Uint8Array, string>();

/** The SHA-256 of some bytes. It is computed only once for each array. */
export function digest(content: Uint8Array): string {
  return once(digests, content, () => createHash('sha256').update(content).digest('hex'));
}

/** The hash of plain data. See `canonicalText`. */
export function fingerprint(value: unknown, substitutes?: ReadonlyMap<unknown, unknown>): string {
  return createHash('sha256')
    .update(canonicalText(value, digest, substitutes))
    .digest('hex');
}
