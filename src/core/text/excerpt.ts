import type { Excerpt } from '../model/evidence.js';
import { decode, decodeStart } from './decode.js';

const EXCERPT_BYTES = 4096;

export function excerptOf(bytes: Uint8Array, limit = EXCERPT_BYTES): Excerpt {
  let lines = bytes.length > 0 && bytes.at(-1) !== 0x0a ? 1 : 0;
  for (let at = bytes.indexOf(0x0a); at !== -1; at = bytes.indexOf(0x0a, at + 1)) lines++;
  return { text: decodeStart(bytes, limit), cut: bytes.length > limit, lines };
}

/** The last lines of a log, which usually give the cause of a failure. */
export function tailOf(bytes: Uint8Array, lines = 8): string {
  return decode(bytes.subarray(-2000)).trimEnd().split('\n').slice(-lines).join('\n');
}
