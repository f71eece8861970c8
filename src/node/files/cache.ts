import { mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import * as z from 'zod';
import type { Cache } from '../../core/host.js';
import type { NamedFile } from '../../core/model/program.js';
import { ignoreErrors } from '../ignore-errors.js';
import { toBase64 } from './base64.js';
import { fingerprint } from './fingerprint.js';
import { JUDGE_ID } from './package.js';
import { writeAtomically } from './write.js';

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

/** The cache only saves time, so it ignores an entry that is unreadable, damaged or impossible to write. */
export const DISK_CACHE: Cache = { get: readEntry, set: writeEntry };

function readEntry(key: unknown): readonly NamedFile[] | undefined {
  const entry = ignoreErrors(() => Entry.parse(JSON.parse(readFileSync(entryPath(key), 'utf8'))));
  return entry && entry.check === fingerprint(entry.files) ? entry.files : undefined;
}

function writeEntry(key: unknown, made: readonly NamedFile[]): void {
  const files = made.map(({ path, content, executable }) => ({ path, content, executable }));
  const entry = {
    check: fingerprint(files),
    files: files.map((file) => ({ ...file, content: toBase64(file.content) })),
  };
  // The disk may be read-only or full.
  ignoreErrors(() => {
    // The folder is private because it holds the answers to hidden tests.
    mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    writeAtomically(entryPath(key), JSON.stringify(entry));
  });
}

function entryPath(key: unknown): string {
  return join(cacheFolder(), `${fingerprint([JUDGE_ID, key])}.json`);
}
