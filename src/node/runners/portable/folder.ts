/**
 * Reads, writes and removes a working folder's files. A program may have changed anything there, so nothing is trusted.
 */
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { NamedFile } from '../../../core/model/program.js';
import type { RunRequest } from '../../../core/runner.js';
import { ignoreErrors } from '../../ignore-errors.js';

export interface Size {
  readonly bytes: number;
  readonly entries: number;
}

/** Removes whatever an earlier run left at a file's path, so that no link is followed. */
export function writeFiles(folder: string, files: readonly NamedFile[]): void {
  for (const file of files) {
    const target = join(folder, file.path);
    makeFolders(folder, dirname(target));
    if (lstatSync(target, { throwIfNoEntry: false })) removeTree(target);
    writeFileSync(target, file.content, { mode: file.executable ? 0o755 : 0o644, flag: 'wx' });
  }
}

export function makeFolders(top: string, folder: string): void {
  if (folder.length > top.length) makeFolders(top, dirname(folder));
  const found = lstatSync(folder, { throwIfNoEntry: false });
  if (!found?.isDirectory()) {
    rmSync(folder, { force: true });
    mkdirSync(folder);
  }
  chmodSync(folder, 0o755);
}

export function collectFiles(folder: string, wanted: RunRequest['collect'], room: Size): NamedFile[] {
  if (wanted === undefined || wanted.length === 0) return [];
  const files: NamedFile[] = [];
  let bytes = 0;
  for (const [path, stats] of walk(folder, room.entries)) {
    if (!stats.isFile() || (wanted !== 'all' && !wanted.includes(path)) || bytes + stats.size > room.bytes) continue;
    bytes += stats.size;
    if ((stats.mode & 0o400) === 0) chmodSync(join(folder, path), 0o600);
    files.push({ path, content: readFileSync(join(folder, path)), executable: (stats.mode & 0o100) !== 0 });
  }
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Stops counting at `maxEntries + 1`. */
export function measureFolder(folder: string, maxEntries = Number.POSITIVE_INFINITY): Size {
  const found = [...walk(folder, maxEntries + 1)];
  return { entries: found.length, bytes: found.reduce((sum, [, stats]) => sum + (stats.isFile() ? stats.size : 0), 0) };
}

/** Skips what cannot be read, because a running program may remove or lock an entry at any moment. */
function* walk(top: string, maxEntries: number): Generator<[string, Stats]> {
  let seen = 0;
  const prefixes = [''];
  for (const prefix of prefixes) {
    for (const name of ignoreErrors(() => readdirSync(join(top, prefix))) ?? []) {
      const stats = ignoreErrors(() => lstatSync(join(top, prefix, name)));
      if (!stats) continue;
      if (++seen > maxEntries) return;
      if (stats.isDirectory()) prefixes.push(`${prefix}${name}/`);
      yield [prefix + name, stats];
    }
  }
}

/** Windows keeps a file locked for a moment after its process ends, and a virus scanner may lock it for longer. */
export async function removeWithRetries(folder: string, remove = removeTree): Promise<void> {
  for (let waitMs = 10; ; waitMs *= 2) {
    try {
      return remove(folder);
    } catch (error) {
      if (waitMs > 2000) throw error;
      await sleep(waitMs);
    }
  }
}

function removeTree(top: string): void {
  try {
    rmSync(top, { recursive: true, force: true });
  } catch {
    removeLockedOrDeepTree(top);
  }
}

let movedFolders = 0;

/** Makes each folder accessible and moves it to the top level, so that no path becomes too long. */
function removeLockedOrDeepTree(top: string): void {
  chmodSync(top, 0o700);
  const folders = [top];
  for (const folder of folders) {
    for (const name of readdirSync(folder, 'buffer')) {
      const path = Buffer.concat([Buffer.from(`${folder}/`), name]);
      if (lstatSync(path).isDirectory()) {
        const target = join(top, `.aval-lifted-${movedFolders++}`);
        chmodSync(path, 0o700);
        renameSync(path, target);
        folders.push(target);
      } else {
        rmSync(path, { force: true });
      }
    }
  }
  for (const folder of folders.reverse()) rmdirSync(folder);
}
