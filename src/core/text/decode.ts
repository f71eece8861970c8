import type { Excerpt } from '../model/evidence.js';
import { fromCharCodes, toText, toValidText } from './bytes.js';

/**
 * Reads UTF-8 without losing any byte: an invalid byte becomes the lone surrogate DC00 + byte. So two outputs are equal
 * as strings exactly when they are equal as bytes.
 */
export function decode(bytes: Uint8Array): string {
  return toValidText(bytes) ?? decodeInvalid(bytes);
}

function decodeInvalid(bytes: Uint8Array): string {
  const units = new Uint16Array(bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; ) {
    const size = characterSize(bytes, at);
    if (size > 1) {
      const character = toText(bytes.subarray(at, at + size));
      for (let unit = 0; unit < character.length; unit++) units[length++] = character.charCodeAt(unit);
    } else units[length++] = (size === 1 ? 0 : 0xdc00) + (bytes[at] ?? 0);
    at += size || 1;
  }
  return fromCharCodes(units.subarray(0, length));
}

/** The byte that `decode` could not read, if this character stands for one. */
export function strayByte(character: string): number | undefined {
  const point = character.codePointAt(0) ?? 0;
  return point >= 0xdc80 && point <= 0xdcff ? point - 0xdc00 : undefined;
}

/** At most the first `limit` bytes, cut between characters. */
export function decodeStart(bytes: Uint8Array, limit: number): string {
  let end = Math.min(limit, bytes.length);
  for (let back = 0; back < 3 && end > 0 && ((bytes[end] ?? 0) & 0xc0) === 0x80; back++) end--;
  return decode(bytes.subarray(0, end));
}

/** Moves an offset in a string back to the start of the character that it falls in. */
export function characterStart(text: string, at: number): number {
  return at > 0 && (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;
}

/** 0 when no well-formed character starts here. */
function characterSize(bytes: Uint8Array, at: number): number {
  const lead = bytes[at] ?? 0;
  if (lead < 0x80) return 1;
  if (lead < 0xc2 || lead > 0xf4) return 0;
  const size = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  const second = bytes[at + 1] ?? 0;
  const lowest = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  const highest = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  if (second < lowest || second > highest) return 0;
  for (let next = 2; next < size; next++) if (((bytes[at + next] ?? 0) & 0xc0) !== 0x80) return 0;
  return size;
}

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
