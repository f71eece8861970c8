/** Plain data travels as a parcel: JSON in which a hash stands for each buffer. The JSON is itself a file, with a hash. */
import * as z from 'zod';
import { string } from '../core/model/schema.js';
import { NO_BYTES, toText } from '../core/text/bytes.js';
import { toBase64 } from '../node/files/base64.js';
import { digest } from '../node/files/fingerprint.js';
import { PREFIX } from './link.js';
import { HashSchema } from './messages.js';

export interface Parcel {
  readonly hash: string;
  /** Its JSON, and every buffer that it names. */
  readonly files: readonly Uint8Array[];
}

/** Bytes up to this length are written in the JSON itself, which saves a request to Redis for each. */
const INLINE_BYTES = 128;

const Inline = z.strictObject({ $bytes: string });
const Reference = z.strictObject({ $file: HashSchema });

export function fileKey(hash: string): string {
  return `${PREFIX}:file:${hash}`;
}

export function pack(value: unknown): Parcel {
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

export async function unpack(
  hash: string,
  fetch: (hashes: readonly string[]) => Promise<ReadonlyMap<string, Uint8Array>>,
): Promise<unknown> {
  const plain: unknown = JSON.parse(toText((await fetch([hash])).get(hash) ?? NO_BYTES));
  const hashOf = (part: object): string | undefined => ('$file' in part ? Reference.parse(part).$file : undefined);
  const hashes = new Set<string>();
  replace(plain, (part) => {
    const named = hashOf(part);
    return named && hashes.add(named);
  });
  const files = await fetch([...hashes]);
  return replace(plain, (part) =>
    '$bytes' in part ? Buffer.from(Inline.parse(part).$bytes, 'base64') : files.get(hashOf(part) ?? ''),
  );
}

/** A copy in which each object is what `substitute` gives for it, if it gives anything. */
function replace(value: unknown, substitute: (part: object) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => replace(item, substitute));
  return (
    substitute(value) ??
    Object.fromEntries(Object.entries(value).map(([key, field]) => [key, replace(field, substitute)]))
  );
}
