/**
 * Uploads, results and the copies of suites are files that are named by the SHA-256 of their content. None is ever
 * changed or removed, and each is on the disk before the database names it. So a backup can copy them at any time.
 */
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type * as z from 'zod';
import { InputError } from '../../core/messages/errors.js';
import { sameBytes } from '../../core/text/bytes.js';
import { digest } from '../../node/files/fingerprint.js';
import { writeError } from '../../node/files/write.js';
import { ignoreErrors } from '../../node/ignore-errors.js';
import type { ListedFile } from '../../node/uploads/listing.js';
import { readStored, storedBytes } from '../../store/stored-file.js';
import type { UploadedFile } from './attempts.js';
import { layoutOf } from './layout.js';

/** Returns the hash, once the file would survive a power cut. It does not block, so that other requests go on. */
export async function saveFile(data: string, content: Uint8Array): Promise<string> {
  const hash = digest(content);
  const path = pathOfFile(data, hash);
  const temporary = join(layoutOf(data).temporary, randomBytes(12).toString('hex'));
  try {
    const existing = await readFile(path).catch(() => undefined);
    if (!existing || !sameBytes(existing, content)) {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(temporary, content, { flush: true });
      await rename(temporary, path);
    }
    // Another request may have just written the same file, or made its folder, and not yet done this.
    await Promise.all([dirname(path), layoutOf(data).files].map(flush));
  } catch (error) {
    await rm(temporary, { force: true });
    throw writeError(path, error);
  }
  return hash;
}

export function loadFile(data: string, hash: string): Uint8Array {
  const content = ignoreErrors(() => readFileSync(pathOfFile(data, hash)));
  if (content && digest(content) === hash) return content;
  throw damaged(data, hash);
}

/** The files of an attempt. Each is read when it is needed. */
export function listedFiles(data: string, files: readonly UploadedFile[]): ListedFile[] {
  return files.map(({ path, sha256 }) => ({
    origin: path,
    path,
    read: async () => ({ path, content: loadFile(data, sha256) }),
  }));
}

export function saveValue(data: string, value: object): Promise<string> {
  return saveFile(data, storedBytes(value));
}

export function loadValue<Schema extends z.ZodType>(data: string, hash: string, schema: Schema): z.output<Schema> {
  const value = readStored(pathOfFile(data, hash), schema);
  if (value === undefined) throw damaged(data, hash);
  return value;
}

export function pathOfFile(data: string, hash: string): string {
  return join(layoutOf(data).files, hash.slice(0, 2), hash);
}

function damaged(data: string, hash: string): InputError {
  return new InputError(`${pathOfFile(data, hash)}: this file is missing or damaged. Copy it from a backup`);
}

/** Waits until a file, or the names in a folder, are on the disk. */
export async function flush(path: string): Promise<void> {
  // Windows cannot do this through a descriptor that only reads.
  if (process.platform === 'win32') return;
  const file = await open(path, 'r');
  await file.sync().finally(() => file.close());
}
