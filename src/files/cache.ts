import { mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod';
import type { NamedFile } from '../model/program.js';
import { fingerprint } from './fingerprint.js';
import { BUILD_ID } from './package.js';

const Entry = z.object({
  check: z.string(),
  files: z.array(
    z.object({
      path: z.string(),
      content: z.string().transform((text) => Buffer.from(text, 'base64')),
      executable: z.boolean().optional(),
    }),
  ),
});

export function cacheFolder(): string {
  return resolve(process.env.AVAL_CACHE_DIR || envPaths('aval', { suffix: '' }).cache);
}

/**
 * The files that `make` gives, made once for each `key`: plain data that holds all that they depend on.
 * The cache only saves time, so an entry that cannot be read, trusted or written is simply made again.
 */
export async function cached(key: unknown, make: () => Promise<readonly NamedFile[]>): Promise<readonly NamedFile[]> {
  const path = join(cacheFolder(), `${fingerprint([BUILD_ID, key])}.json`);
  const known = readEntry(path);
  if (known) return known;
  const files = (await make()).map(({ path, content, executable }) => ({ path, content, executable }));
  const entry = {
    check: fingerprint(files),
    files: files.map((file) => ({ ...file, content: file.content.toString('base64') })),
  };
  try {
    // It holds the answers to hidden tests.
    mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(path, JSON.stringify(entry), { mode: 0o600, fsync: false });
  } catch {
    // A read-only or full disk costs only the saving.
  }
  return files;
}

function readEntry(path: string): readonly NamedFile[] | undefined {
  try {
    const { check, files } = Entry.parse(JSON.parse(readFileSync(path, 'utf8')));
    return check === fingerprint(files) ? files : undefined;
  } catch {
    return undefined;
  }
}
