import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { translate } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import { fileMessages } from '../core/messages/files.js';
import { MAX_FILES, MB } from '../core/model/limits.js';
import type { NamedFile } from '../core/model/program.js';
import { once } from '../core/once.js';
import { compareNaturally } from '../core/text/natural-order.js';
import { listFolder, readLimited, statOf } from '../node/files/read.js';

const MAX_WRAPPERS = 8;

/**
 * The files of a suite, on disk or in a zip. A zip is treated as a folder at the zip's own path. Paths are absolute.
 */
export interface Tree {
  readonly zip?: string;
  kindOf(path: string): 'file' | 'folder' | undefined;
  /** The names in a folder, without junk such as hidden files and editor backups. */
  list(folder: string): string[];
  read(path: string, limitBytes: number): Uint8Array;
  /** What `read` would return for this path: its size, and a key that is the same for all links to one file. */
  measure(path: string): { readonly key: string; readonly bytes: number };
  isExecutable(path: string): boolean;
  /** The path after symbolic links are resolved. */
  realPath(path: string): string;
}

export const DISK: Tree = {
  kindOf(path) {
    const stats = path.includes('\0') ? undefined : statOf(path);
    return stats && (stats.isDirectory() ? 'folder' : 'file');
  },
  list: (folder) => listFolder(folder).map((entry) => entry.name),
  read: (path, limitBytes) => readLimited(shownPath(path), limitBytes),
  measure(path) {
    const stats = path.includes('\0') ? undefined : statOf(path);
    return { key: stats?.ino ? `${stats.dev}:${stats.ino}` : path, bytes: stats?.size ?? 0 };
  },
  isExecutable: (path) => ((statOf(path)?.mode ?? 0) & 0o100) !== 0,
  realPath: (path) => realpathSync.native(path),
};

export function zipTree(zip: string, files: readonly NamedFile[]): Tree {
  const byPath = new Map(files.map((file) => [join(zip, file.path), file]));
  const folders = new Map([[zip, new Set<string>()]]);
  for (const file of byPath.keys()) {
    for (let path = file; path !== zip; path = dirname(path))
      once(folders, dirname(path), () => new Set()).add(basename(path));
  }
  return {
    zip,
    kindOf: (path) => (folders.has(path) ? 'folder' : byPath.has(path) ? 'file' : undefined),
    list: (folder) => [...(folders.get(folder) ?? [])],
    read(path, limitBytes) {
      const content = byPath.get(path)?.content;
      if (content && content.length <= limitBytes) return content;
      const shown = shownPath(path);
      throw new InputError(
        translate(fileMessages, (m) => (content ? m.tooLarge(shown, limitBytes / MB) : m.notAFile(shown))),
      );
    },
    measure: (path) => ({ key: path, bytes: byPath.get(path)?.content.length ?? 0 }),
    isExecutable: (path) => byPath.get(path)?.executable === true,
    realPath: (path) => path,
  };
}

/**
 * The path with the spelling that it has in the tree, or undefined if it is not there. `choose` picks a folder's entry
 * for a name that is missing. By default it ignores how accents are encoded, because that differs between systems.
 */
export function findPath(tree: Tree, path: string, choose = findSameName): string | undefined {
  if (tree.kindOf(path)) return path;
  const parent = dirname(path) === path ? undefined : findPath(tree, dirname(path), choose);
  if (parent === undefined || tree.kindOf(parent) !== 'folder') return undefined;
  const name = choose(basename(path), tree.list(parent));
  return name !== undefined && tree.kindOf(join(parent, name)) ? join(parent, name) : undefined;
}

function findSameName(name: string, names: readonly string[]): string | undefined {
  return names.find((each) => each.normalize('NFC') === name.normalize('NFC'));
}

/**
 * The files under a folder, in natural order. If `root` is not a folder, the result is only `root`. Links are followed,
 * except those that make a loop. A broken link is listed as a file.
 */
export function filesUnder(tree: Tree, root: string, maxDepth = Number.POSITIVE_INFINITY): string[] {
  if (tree.kindOf(root) !== 'folder') return [root];
  const files: string[] = [];
  let seen = 0;
  // Links can lead to one folder in very many ways, so each real folder is read only once.
  const listings = new Map<string, { readonly name: string; readonly real?: string }[]>();
  const requireRoom = (entries: number): void => {
    if (seen + entries > MAX_FILES)
      throw new InputError(translate(fileMessages, (m) => m.tooManyFiles(shownPath(root), MAX_FILES)));
  };
  const list = (folder: string) => {
    const names = tree.list(folder);
    requireRoom(names.length);
    return names.sort(compareNaturally).map((name) => {
      const path = join(folder, name);
      return { name, real: tree.kindOf(path) === 'folder' ? tree.realPath(path) : undefined };
    });
  };
  const visit = (folder: string, real: string, above: readonly string[]): void => {
    if (above.includes(real) || above.length >= maxDepth) return;
    const entries = once(listings, real, () => list(folder));
    requireRoom(entries.length);
    seen += entries.length;
    for (const entry of entries) {
      if (entry.real) visit(join(folder, entry.name), entry.real, [...above, real]);
      else files.push(join(folder, entry.name));
    }
  };
  visit(root, tree.realPath(root), []);
  return files;
}

/**
 * The folder, followed by each nested folder that is the only entry of its parent. Zip tools often add such folders.
 */
export function unwrap(tree: Tree, folder: string, depth = 0): string[] {
  const [only, ...others] = tree.list(folder).map((name) => join(folder, name));
  const isWrapper = only !== undefined && others.length === 0 && tree.kindOf(only) === 'folder';
  return isWrapper && depth < MAX_WRAPPERS ? [folder, ...unwrap(tree, only, depth + 1)] : [folder];
}

/** A path relative to a folder, written in the same way on every system. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/').normalize('NFC');
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** A path for use in messages. It is relative when it is inside the current folder. */
export function shownPath(path: string): string {
  return isInside('.', path) ? relative('.', path) || '.' : path;
}
