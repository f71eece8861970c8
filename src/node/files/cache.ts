import { mkdirSync, readFileSync, rmSync } from 'node:fs';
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

/**
 * The cache only saves time, so it ignores an entry that is unreadable, damaged or impossible to write. A `fresh` cache
 * gives only the entries that it wrote itself. It removes any other entry that is asked for, so that the old value does
 * not come back if no new one can be made.
 */
export function diskCache(fresh: boolean): Cache {
  const written = new Set<string>();
  return {
    get(key) {
      const path = entryPath(key);
      if (!fresh || written.has(path)) return readEntry(path);
      ignoreErrors(() => rmSync(path));
      return undefined;
    },
    set(key, files) {
      const path = entryPath(key);
      if (writeEntry(path, files)) written.add(path);
    },
  };
}

function readEntry(path: string): readonly NamedFile[] | undefined {
  const entry = ignoreErrors(() => Entry.parse(JSON.parse(readFileSync(path, 'utf8'))));
  return entry && entry.check === fingerprint(entry.files) ? entry.files : undefined;
}

function writeEntry(target: string, made: readonly NamedFile[]): boolean {
  const files = made.map(({ path, content, executable }) => ({ path, content, executable }));
  const entry = {
    check: fingerprint(files),
    files: files.map((file) => ({ ...file, content: toBase64(file.content) })),
  };
  // The disk may be read-only or full.
  const done = ignoreErrors(() => {
    // The folder is private because it holds the answers to hidden tests.
    mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    writeAtomically(target, JSON.stringify(entry));
    return true;
  });
  return done ?? false;
}

function entryPath(key: unknown): string {
  return join(cacheFolder(), `${fingerprint([JUDGE_ID, key])}.json`);
}
