import { fromCharCodes, toBytes, toLatin1, toValidText } from './bytes.js';

export type Encoding = 'UTF-8' | 'UTF-8 with a BOM' | 'UTF-16' | 'UTF-32' | 'Windows-1252' | 'mixed' | 'binary';

/** Node 20's TextDecoder reads Windows-1252 as Latin-1, which differs from it in the bytes 80 to 9F. */
const WINDOWS_1252_HIGH = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/**
 * Converts text in any common encoding to UTF-8 with no BOM. `binary` content is returned unchanged. So is `mixed`
 * content, which is UTF-8 with some invalid bytes and cannot be converted correctly.
 */
export function toUtf8(bytes: Uint8Array): { readonly content: Uint8Array; readonly encoding: Encoding } {
  const start = fromCharCodes(bytes.subarray(0, 4));
  if (bytes.length % 4 === 0 && (start === '\xff\xfe\0\0' || start === '\0\0\xfe\xff')) return fromUtf32(bytes);
  const order = utf16Order(bytes, start);
  if (order) return { content: toBytes(fromUtf16(bytes, order).replace(/^\uFEFF/, '')), encoding: 'UTF-16' };
  const marked = start.startsWith('\xef\xbb\xbf');
  const content = marked ? bytes.subarray(3) : bytes;
  if (content.includes(0)) return { content: bytes, encoding: 'binary' };
  if (toValidText(content) !== undefined) return { content, encoding: marked ? 'UTF-8 with a BOM' : 'UTF-8' };
  const latin1 = fromCharCodes(content);
  if (marked || /[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}/.test(latin1)) return { content, encoding: 'mixed' };
  const text = latin1.replace(/[\x80-\x9f]/g, (high) => WINDOWS_1252_HIGH.charAt(high.charCodeAt(0) - 0x80));
  return { content: toBytes(text), encoding: 'Windows-1252' };
}

/** CRLF becomes LF. So does a lone CR, in a file that has no LF at all, as old Macs saved text. */
export function toLf(bytes: Uint8Array): Uint8Array {
  if (!bytes.includes(0x0d)) return bytes;
  return toLatin1(fromCharCodes(bytes).replace(bytes.includes(0x0a) ? /\r+\n|\r$/g : /\r/g, '\n'));
}

/** With no BOM, UTF-16 shows as text whose characters mostly have a zero byte, always on the same side. */
function utf16Order(bytes: Uint8Array, start: string): 'LE' | 'BE' | undefined {
  if (bytes.length < 2 || bytes.length % 2 !== 0) return undefined;
  if (start.startsWith('\xff\xfe')) return 'LE';
  if (start.startsWith('\xfe\xff')) return 'BE';
  if (!bytes.includes(0)) return undefined;
  const sample = bytes.subarray(0, 4096);
  const readsAsText = (text: string): boolean =>
    !/[^\P{Cc}\t\r\n]/u.test(text) && text.replace(/[^ -ÿ\t\r\n]/g, '').length >= text.length * 0.7;
  return (['LE', 'BE'] as const).find((order) => readsAsText(fromUtf16(sample, order)));
}

function fromUtf16(bytes: Uint8Array, order: 'LE' | 'BE'): string {
  return new TextDecoder(`utf-16${order}`, { ignoreBOM: true }).decode(bytes);
}

function fromUtf32(bytes: Uint8Array): ReturnType<typeof toUtf8> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let text = '';
  for (let at = 4; at < bytes.length; at += 4) {
    const point = view.getUint32(at, bytes[0] !== 0);
    if (point > 0x10ffff) return { content: bytes, encoding: 'binary' };
    text += String.fromCodePoint(point);
  }
  return { content: toBytes(text), encoding: 'UTF-32' };
}

/** Text as clean UTF-8 with LF line ends. Binary content stays as it is. */
export function cleanText(bytes: Uint8Array): Uint8Array {
  const { content, encoding } = toUtf8(bytes);
  return encoding === 'binary' ? content : toLf(content);
}
