import { basename, dirname, join, posix, resolve } from 'node:path';
import { type Place, quote, type Stated } from '../core/format/stated.js';
import { InputError } from '../core/messages/errors.js';
import type { NamedFile } from '../core/model/program.js';
import { suggest } from '../core/text/suggest.js';
import { type SuiteReader, SuiteTooLarge } from './reader.js';
import { filesUnder, findPath, portablePath, shownPath, type Tree } from './tree.js';

/** The absolute path that a value names, or undefined once it has been reported. */
export function locate(tree: Tree, stated: Stated<string>, kind?: 'file' | 'folder'): string | undefined {
  const { value, place, folder } = stated;
  return reporting(place, () => {
    const path = findPath(tree, resolve(folder, value));
    if (path && (!kind || tree.kindOf(path) === kind)) return path;
    if (path) place.report(`${quote(value)} must be a ${kind}, and is a ${tree.kindOf(path)}`);
    else place.report(`no such ${kind ?? 'file or folder'}: ${quote(value)}`, missingPathAdvice(tree, stated));
    return undefined;
  });
}

export function missingPathAdvice(tree: Tree, { value, folder }: Stated<string>): string {
  const near = nearPath(tree, resolve(folder, value));
  return near ? `did you mean "${portablePath(folder, near)}"?` : `paths start from ${shownPath(folder)}`;
}

/** A path that exists, and that this one may be a slip for. */
export function nearPath(tree: Tree, path: string): string | undefined {
  if (tree.kindOf(path)) return path;
  const parent = dirname(path) === path ? undefined : nearPath(tree, dirname(path));
  const name = parent && tree.kindOf(parent) === 'folder' && suggest(basename(path), tree.list(parent));
  return parent && name ? join(parent, name) : undefined;
}

/** Turns a refusal by one of the file readers into a problem at the key that named the file. */
export function reporting<Result>(place: Place, read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    return reportError(place, error);
  }
}

export function reportError(place: Place, error: unknown): undefined {
  if (!(error instanceof InputError) || error instanceof SuiteTooLarge) throw error;
  place.report(error.message);
}

/** A file that is to be called `name`, or a folder's content under that name. */
export interface Landing {
  readonly source: Stated<string>;
  readonly name?: string;
}

/** Reads files for a working folder or a bundle. Each lands under its base name unless it is given another. */
export function landFiles(reader: SuiteReader, landings: readonly Landing[], read: 'raw' | 'text'): NamedFile[] {
  const { tree } = reader;
  const files = new Map<string, NamedFile>();
  for (const { source, name } of landings) {
    const root = locate(tree, source);
    if (!root) continue;
    reporting(source.place, () => {
      for (const from of tree.kindOf(root) === 'folder' ? filesUnder(tree, root) : [root]) {
        const path = posix.join(name ?? basename(root).normalize('NFC'), portablePath(root, from));
        if (files.has(path)) source.place.report(`two files would both be called ${quote(path)}`, 'rename one');
        files.set(path, { path, content: reader[read](from), ...(tree.isExecutable(from) && { executable: true }) });
      }
    });
  }
  return [...files.values()];
}

/** The name of a file in a working folder, or undefined once it has been reported. */
export function workingName(name: string, place: Place): string | undefined {
  const path = posix
    .normalize(name.replaceAll('\\', '/'))
    .replace(/(?<=.)\/$/, '')
    .normalize('NFC');
  if (!/^\/|^[a-z]:|^\.\.?(\/|$)|\p{Cc}/iu.test(path)) return path;
  place.reportKey(`${quote(name)} is not a name inside the working folder`, 'write a relative path, with no ".."');
  return undefined;
}

export function namedSources(
  map: Stated<Readonly<Record<string, string>>>,
): { name: string; source: Stated<string> }[] {
  return Object.entries(map.value).flatMap(([key, value]) => {
    const place = map.place.at(key);
    const name = workingName(key, place);
    return name === undefined ? [] : [{ name, source: { ...map, value, place } }];
  });
}
