/**
 * Keeps precompiled files in the cache's folder. They are too large for a cache entry, so each set of files has a folder
 * with a random name, which is written once. The cache entry that names the folder is written last, so no process sees
 * half a folder. It has a checksum of each file, and each command checks those before it uses the folder.
 */
import { createReadStream } from 'node:fs';
import { chmod, mkdir, mkdtemp, readdir, rm, stat, statfs, utimes, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import * as z from 'zod';
import type { Cache, PrecompiledFiles, PrecompiledStore } from '../../core/host.js';
import { MB } from '../../core/model/limits.js';
import type { NamedFile } from '../../core/model/program.js';
import { once } from '../../core/once.js';
import { toBytes, toText } from '../../core/text/bytes.js';
import { ignoreErrors } from '../ignore-errors.js';
import { cacheFolder } from './cache.js';
import { digest, fingerprint } from './fingerprint.js';

/** A precompiled `bits/stdc++.h` has about 120 MB. */
const MAX_FOLDERS = 6;

/** The results of a grading may need the same disk. */
const MIN_FREE_BYTES = 1024 * MB;

const Entry = z.object({
  /** How many commands have built without the files since the last try to make them. */
  commands: z.number(),
  made: z
    .object({
      name: z.string().regex(/^files-\w+$/),
      description: z.string(),
      checksums: z.array(z.tuple([z.string(), z.number()])),
    })
    .optional(),
});
type Entry = z.infer<typeof Entry>;
type Made = NonNullable<Entry['made']>;

/** The files are made when this command's builds and the earlier commands together reach `paysAfter`. */
export function precompiledStore(cache: Cache, expectedBuilds: number): PrecompiledStore {
  const folders = new Map<string, Promise<string | undefined>>();
  const beingMade = new Set<string>();
  const findOrMake = async (id: string, files: PrecompiledFiles): Promise<string | undefined> => {
    const { commands, made } = readEntry(cache, id);
    if (made && (await isUsable(made, files))) return pathOf(made.name);
    const pays = commands + expectedBuilds >= files.paysAfter;
    writeEntry(cache, id, { commands: pays ? 0 : commands + 1 });
    if (made) await remove(pathOf(made.name));
    if (!pays) return undefined;
    beingMade.add(id);
    const stored = await makeFolder(files).finally(() => beingMade.delete(id));
    if (stored) writeEntry(cache, id, { commands: 0, made: stored });
    return stored && pathOf(stored.name);
  };
  return {
    async folderOf(files) {
      const id = fingerprint(files.key);
      // A usual build ends sooner than a wait for the files would.
      if (beingMade.has(id)) return undefined;
      return once(folders, id, () => findOrMake(id, files).catch(() => undefined));
    },
  };
}

function readEntry(cache: Cache, id: string): Entry {
  const [file] = cache.get(['precompiled', id]) ?? [];
  return (file && ignoreErrors(() => Entry.parse(JSON.parse(toText(file.content))))) ?? { commands: 0 };
}

function writeEntry(cache: Cache, id: string, entry: Entry): void {
  cache.set(['precompiled', id], [{ path: 'entry.json', content: toBytes(JSON.stringify(entry)) }]);
}

async function isUsable({ name, description, checksums }: Made, files: PrecompiledFiles): Promise<boolean> {
  const isWhole = ([path, checksum]: [string, number]): Promise<boolean> =>
    checksumOf(join(pathOf(name), path)).then(
      (found) => found === checksum,
      () => false,
    );
  const [now, ...whole] = await Promise.all([files.describe(), ...checksums.map(isWhole)]);
  if (digest(now) !== description || whole.includes(false)) return false;
  // The date decides which folders are kept. The cache may be read-only.
  await utimes(pathOf(name), new Date(), new Date()).catch(() => {});
  return true;
}

async function checksumOf(path: string): Promise<number> {
  let checksum = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: MB })) checksum = crc32(chunk, checksum);
  return checksum;
}

async function makeFolder(files: PrecompiledFiles): Promise<Made | undefined> {
  await mkdir(storeFolder(), { recursive: true, mode: 0o700 });
  const { bavail, bsize } = await statfs(storeFolder());
  if (bavail * bsize < MIN_FREE_BYTES) return undefined;
  const folder = await mkdtemp(join(storeFolder(), 'files-'));
  try {
    const description = digest(await files.describe());
    const made = await files.make();
    await removeOldest();
    for (const file of made) await writeForAll(folder, file);
    return { name: basename(folder), description, checksums: made.map(({ path, content }) => [path, crc32(content)]) };
  } catch (error) {
    await remove(folder);
    throw error;
  }
}

/** A box may have a uid of its own, so every user must be able to read the file, whatever the umask is. */
async function writeForAll(folder: string, { path, content }: NamedFile): Promise<void> {
  const target = join(folder, path);
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, content);
  await chmod(target, 0o444);
  for (let parent = dirname(target); parent !== dirname(folder); parent = dirname(parent)) await chmod(parent, 0o755);
}

/** A command that still uses a removed folder builds as usual from then on. */
async function removeOldest(): Promise<void> {
  const dated = (await readdir(storeFolder())).map(async (name) => {
    const found = await stat(pathOf(name)).catch(() => undefined);
    return { name, usedAt: found?.mtimeMs ?? 0 };
  });
  const newestFirst = (await Promise.all(dated)).sort((a, b) => b.usedAt - a.usedAt);
  for (const { name } of newestFirst.slice(MAX_FOLDERS)) await remove(pathOf(name));
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

function storeFolder(): string {
  return join(cacheFolder(), 'precompiled');
}

function pathOf(name: string): string {
  return join(storeFolder(), name);
}
