import { isUtf8 } from 'node:buffer';

export type Encoding = 'UTF-8' | 'UTF-8 with a BOM' | 'UTF-16' | 'UTF-32' | 'Windows-1252' | 'mixed' | 'binary';

/** Node 20's TextDecoder reads Windows-1252 as Latin-1, which differs from it in the bytes 80 to 9F. */
const WINDOWS_1252_HIGH = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/**
 * Text as an editor saved it, turned to clean UTF-8. `binary` comes back untouched, and so does `mixed`:
 * UTF-8 with some bytes that are not, which no one reading makes sense of.
 */
export function toUtf8(bytes: Buffer): { readonly content: Buffer; readonly encoding: Encoding } {
  const start = bytes.subarray(0, 4).toString('hex');
  if (bytes.length % 4 === 0 && (start === 'fffe0000' || start === '0000feff')) return fromUtf32(bytes);
  const order = utf16Order(bytes, start);
  if (order) {
    const littleEndian = order === 'LE' ? bytes : Buffer.from(bytes).swap16();
    return { content: Buffer.from(littleEndian.toString('utf16le').replace(/^\uFEFF/, '')), encoding: 'UTF-16' };
  }
  const marked = start.startsWith('efbbbf');
  const content = marked ? bytes.subarray(3) : bytes;
  if (content.includes(0)) return { content: bytes, encoding: 'binary' };
  if (isUtf8(content)) return { content, encoding: marked ? 'UTF-8 with a BOM' : 'UTF-8' };
  const latin1 = content.toString('latin1');
  if (marked || /[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\xbf]{2}/.test(latin1)) return { content, encoding: 'mixed' };
  const text = latin1.replace(/[\x80-\x9f]/g, (high) => WINDOWS_1252_HIGH.charAt(high.charCodeAt(0) - 0x80));
  return { content: Buffer.from(text), encoding: 'Windows-1252' };
}

/** CRLF becomes LF. So does a lone CR, in a file that has no LF at all, as old Macs saved text. */
export function toLf(bytes: Buffer): Buffer {
  if (!bytes.includes(0x0d)) return bytes;
  return Buffer.from(bytes.toString('latin1').replace(bytes.includes(0x0a) ? /\r+\n|\r$/g : /\r/g, '\n'), 'latin1');
}

/** With no BOM, UTF-16 shows as text whose characters mostly have a zero byte, always on the same side. */
function utf16Order(bytes: Buffer, start: string): 'LE' | 'BE' | undefined {
  if (bytes.length < 2 || bytes.length % 2 !== 0) return undefined;
  if (start.startsWith('fffe')) return 'LE';
  if (start.startsWith('feff')) return 'BE';
  if (!bytes.includes(0)) return undefined;
  const sample = bytes.subarray(0, 4096);
  const readsAsText = (text: string): boolean =>
    !/[^\P{Cc}\t\r\n]/u.test(text) && text.replace(/[^ -ÿ\t\r\n]/g, '').length >= text.length * 0.7;
  if (readsAsText(sample.toString('utf16le'))) return 'LE';
  return readsAsText(Buffer.from(sample).swap16().toString('utf16le')) ? 'BE' : undefined;
}

function fromUtf32(bytes: Buffer): { content: Buffer; encoding: Encoding } {
  let text = '';
  for (let at = 4; at < bytes.length; at += 4) {
    const point = bytes[0] === 0 ? bytes.readUInt32BE(at) : bytes.readUInt32LE(at);
    if (point > 0x10ffff) return { content: bytes, encoding: 'binary' };
    text += String.fromCodePoint(point);
  }
  return { content: Buffer.from(text), encoding: 'UTF-32' };
}
