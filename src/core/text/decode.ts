import { isUtf8 } from 'node:buffer';

/**
 * UTF-8 bytes as a string, with nothing lost: a byte that is no part of a character becomes the lone surrogate
 * DC00 + byte. So two outputs are equal as strings exactly when they are equal as bytes.
 */
export function decode(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const units = Buffer.allocUnsafe(bytes.length * 2);
  let length = 0;
  for (let at = 0; at < bytes.length; ) {
    const byte = bytes.readUInt8(at);
    const size = characterSize(bytes, at);
    if (size > 1) length += units.write(bytes.toString('utf8', at, at + size), length, 'utf16le');
    else length = units.writeUInt16LE(size === 1 ? byte : 0xdc00 + byte, length);
    at += size || 1;
  }
  return units.toString('utf16le', 0, length);
}

/** The byte that `decode` could not read, if this character stands for one. */
export function strayByte(character: string): number | undefined {
  const point = character.codePointAt(0) ?? 0;
  return point >= 0xdc80 && point <= 0xdcff ? point - 0xdc00 : undefined;
}

/** At most the first `limit` bytes, cut between characters. */
export function decodeStart(bytes: Buffer, limit: number): string {
  let end = Math.min(limit, bytes.length);
  for (let back = 0; back < 3 && end > 0 && ((bytes[end] ?? 0) & 0xc0) === 0x80; back++) end--;
  return decode(bytes.subarray(0, end));
}

/** Moves an offset in a string back to the start of the character that it falls in. */
export function characterStart(text: string, at: number): number {
  return at > 0 && (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;
}

/** 0 when no well-formed character starts here. */
function characterSize(bytes: Buffer, at: number): number {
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
