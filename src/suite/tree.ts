import { realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import { MAX_FILES } from '../core/format/bounds.js';
import { translate } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import { fileMessages } from '../core/messages/files.js';
import { MB } from '../core/model/limits.js';
import type { NamedFile } from '../core/model/program.js';
import { compareNaturally } from '../core/text/natural-order.js';
import { wrapperOf } from '../core/text/path.js';
import { listFolder, readLimited, statOf } from '../node/files/read.js';

const MAX_WRAPPERS = 8;

/** Where a suite's files are: on disk, or in a zip, which then stands for a folder at its own path. Paths are absolute. */
export interface Tree {
  readonly zip?: string;
  kindOf(path: string): 'file' | 'folder' | undefined;
  /** The names in a folder, less junk. */
  list(folder: string): string[];
  read(path: string, limitBytes: number): Uint8Array;
  isExecutable(path: string): boolean;
  /** With links followed. */
  realPath(path: string): string;
}

export const DISK: Tree = {
  kindOf(path) {
    const stats = path.includes('\0') ? undefined : statOf(path);
    return stats && (stats.isDirectory() ? 'folder' : 'file');
  },
  list: (folder) => listFolder(folder).map((entry) => entry.name),
  read: (path, limitBytes) => readLimited(shownPath(path), limitBytes),
  isExecutable: (path) => ((statOf(path)?.mode ?? 0) & 0o100) !== 0,
  realPath: (path) => realpathSync.native(path),
};

export function zipTree(zip: string, files: readonly NamedFile[]): Tree {
  const byPath = new Map(files.map((file) => [join(zip, file.path), file]));
  const folders = new Map([[zip, new Set<string>()]]);
  for (const file of byPath.keys()) {
    for (let path = file; path !== zip; path = dirname(path)) {
      folders.set(dirname(path), (folders.get(dirname(path)) ?? new Set<string>()).add(basename(path)));
    }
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
    isExecutable: (path) => byPath.get(path)?.executable === true,
    realPath: (path) => path,
  };
}

/** The path as the tree spells it, if it is there. Systems differ in how they store accents. */
export function findPath(tree: Tree, path: string): string | undefined {
  if (tree.kindOf(path)) return path;
  const parent = dirname(path) === path ? undefined : findPath(tree, dirname(path));
  if (parent === undefined || tree.kindOf(parent) !== 'folder') return undefined;
  const name = tree.list(parent).find((each) => each.normalize('NFC') === basename(path).normalize('NFC'));
  return name !== undefined && tree.kindOf(join(parent, name)) ? join(parent, name) : undefined;
}

/** The files under a folder, in natural order. Links are followed, but never round a loop. A broken one is listed. */
export function filesUnder(tree: Tree, root: string, maxDepth = Number.POSITIVE_INFINITY): string[] {
  const files: string[] = [];
  let seen = 0;
  const visit = (folder: string, above: readonly string[]): void => {
    const real = tree.realPath(folder);
    if (above.includes(real) || above.length >= maxDepth) return;
    for (const name of tree.list(folder).sort(compareNaturally)) {
      if (++seen > MAX_FILES)
        throw new InputError(translate(fileMessages, (m) => m.tooManyFiles(shownPath(root), MAX_FILES)));
      if (tree.kindOf(join(folder, name)) === 'folder') visit(join(folder, name), [...above, real]);
      else files.push(join(folder, name));
    }
  };
  visit(root, []);
  return files;
}

/** A folder, then each inside it that is all that its parent holds: zipping and unzipping add such wrappers. */
export function unwrap(tree: Tree, folder: string, depth = 0): string[] {
  const names = tree.list(folder);
  const wrapper =
    names.length === 1 &&
    wrapperOf(names.map((name) => (tree.kindOf(join(folder, name)) === 'folder' ? `${name}/` : name)));
  return [
    folder,
    ...(wrapper && depth < MAX_WRAPPERS ? unwrap(tree, join(folder, wrapper.slice(0, -1)), depth + 1) : []),
  ];
}

/** A path from a folder, spelled the same on every system. */
export function portablePath(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, '/').normalize('NFC');
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** For messages: short when it is under the current folder. */
export function shownPath(path: string): string {
  return isInside('.', path) ? relative('.', path) || '.' : path;
}
