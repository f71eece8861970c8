/**
 * A payload is plain data encoded as JSON for a job. Small buffers are inline, in base64. Each larger buffer is a
 * separate file in Redis, and the JSON holds its hash. The JSON is also stored as a file, under its own hash.
 */
import * as z from 'zod';
import { string } from '../core/model/schema.js';
import { toText } from '../core/text/bytes.js';
import { toBase64 } from '../node/files/base64.js';
import { digest } from '../node/files/fingerprint.js';
import { PREFIX } from './connections.js';
import { HashSchema } from './messages.js';

export interface Payload {
  readonly hash: string;
  /** The JSON, and every buffer that the JSON refers to by hash. */
  readonly files: readonly Uint8Array[];
}

/** Bytes up to this length are written in the JSON itself, which saves a request to Redis for each. */
const INLINE_BYTES = 128;

const Inline = z.strictObject({ $bytes: string });
const Reference = z.strictObject({ $file: HashSchema });

export function fileKey(hash: string): string {
  return `${PREFIX}:file:${hash}`;
}

export function pack(value: unknown): Payload {
  const files = new Set<Uint8Array>();
  const plain = replace(value, (part) => {
    if (!(part instanceof Uint8Array)) return undefined;
    if (part.length <= INLINE_BYTES) return { $bytes: toBase64(part) };
    files.add(part);
    return { $file: digest(part) };
  });
  const json = Buffer.from(JSON.stringify(plain));
  return { hash: digest(json), files: [json, ...files] };
}

export async function unpack(hash: string, fetch: (hash: string) => Promise<Uint8Array>): Promise<unknown> {
  const plain: unknown = JSON.parse(toText(await fetch(hash)));
  const hashes = new Set<string>();
  replace(plain, (part) => ('$file' in part ? hashes.add(Reference.parse(part).$file) : undefined));
  const files = new Map(await Promise.all([...hashes].map(async (each) => [each, await fetch(each)] as const)));
  return replace(plain, (part) => {
    if ('$file' in part) return files.get(Reference.parse(part).$file);
    return '$bytes' in part ? Buffer.from(Inline.parse(part).$bytes, 'base64') : undefined;
  });
}

/** Makes a deep copy. An object for which `substitute` returns a value is replaced by that value. */
function replace(value: unknown, substitute: (part: object) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => replace(item, substitute));
  return (
    substitute(value) ??
    Object.fromEntries(Object.entries(value).map(([key, field]) => [key, replace(field, substitute)]))
  );
}
