/** Conversions between bytes and strings. Never call `toString` on a `Uint8Array`: it gives "100,101". */

export const NO_BYTES: Uint8Array = new Uint8Array(0);

const encoder = new TextEncoder();
const lenientDecoder = new TextDecoder('utf-8', { ignoreBOM: true });
const strictDecoder = new TextDecoder('utf-8', { ignoreBOM: true, fatal: true });

/** How many arguments are passed to one function call. Engines refuse very long lists. */
const CHUNK = 8192;

export function toBytes(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Reads UTF-8. An invalid byte becomes U+FFFD: use `decode` where no byte may be lost. */
export function toText(bytes: Uint8Array): string {
  return lenientDecoder.decode(bytes);
}

/** Undefined when the bytes are not valid UTF-8. */
export function toValidText(bytes: Uint8Array): string | undefined {
  try {
    return strictDecoder.decode(bytes);
  } catch {
    return undefined;
  }
}

/** One character for each number. For bytes, this reads Latin-1. */
export function fromCharCodes(codes: Uint8Array | Uint16Array): string {
  let text = '';
  for (let at = 0; at < codes.length; at += CHUNK)
    text += Reflect.apply(String.fromCharCode, null, codes.length > CHUNK ? codes.subarray(at, at + CHUNK) : codes);
  return text;
}

/** One byte for each character. */
export function toLatin1(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
