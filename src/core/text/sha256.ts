import { sha256 as hash } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { once } from '../once.js';

const known = new WeakMap<Uint8Array, string>();

/** In hexadecimal. Outside the core, use `digest`: it gives the same value with Node's faster code. */
export function sha256(bytes: Uint8Array): string {
  return once(known, bytes, () => bytesToHex(hash(bytes)));
}
