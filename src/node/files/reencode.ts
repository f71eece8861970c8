import { toText } from '../../core/text/bytes.js';
import { toUtf8 } from '../../core/text/encoding.js';

/**
 * The reverse of `toUtf8`: encodes text like `original`, with its BOM. A character that Windows-1252 lacks becomes `?`.
 */
export function encodeLike(original: Buffer, text: string): Buffer {
  const { content, encoding } = toUtf8(original);
  if (encoding === 'Windows-1252') return toWindows1252(text);
  if (encoding === 'UTF-8 with a BOM') return Buffer.from(`\uFEFF${text}`);
  if (encoding !== 'UTF-16' && encoding !== 'UTF-32') return Buffer.from(text);
  const encoders = [
    (each: string) => Buffer.from(`\uFEFF${each}`, 'utf16le'),
    (each: string) => Buffer.from(`\uFEFF${each}`, 'utf16le').swap16(),
    (each: string) => Buffer.from(each, 'utf16le'),
    (each: string) => Buffer.from(each, 'utf16le').swap16(),
    (each: string) => toUtf32(`\uFEFF${each}`),
    (each: string) => toUtf32(`\uFEFF${each}`).swap32(),
  ];
  return encoders.find((encode) => encode(toText(content)).equals(original))?.(text) ?? Buffer.from(text);
}

function toWindows1252(text: string): Buffer {
  const high = Array.from({ length: 128 }, (_, at) => toText(toUtf8(Buffer.of(0x80 + at)).content));
  const byteOf = (character: string): number =>
    character < '\x80' ? character.charCodeAt(0) : high.includes(character) ? 0x80 + high.indexOf(character) : 0x3f;
  return Buffer.from(Array.from(text, byteOf));
}

function toUtf32(text: string): Buffer {
  const characters = Array.from(text);
  const bytes = Buffer.alloc(characters.length * 4);
  for (const [at, character] of characters.entries()) bytes.writeUInt32LE(character.codePointAt(0) ?? 0, at * 4);
  return bytes;
}
