import { basename, posix, resolve } from 'node:path';
import { items, type Place, quote, type Stated } from '../core/format/stated.js';
import { InputError } from '../core/messages/errors.js';
import type { NamedFile } from '../core/model/program.js';
import { suggest } from '../core/text/suggest.js';
import { type SuiteReader, SuiteTooLarge } from './reader.js';
import { filesUnder, findPath, portablePath, shownPath, type Tree } from './tree.js';

/** The absolute path that a value names. If it is missing or of the wrong kind, reports that and returns undefined. */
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
  const near = findPath(tree, resolve(folder, value), suggest);
  return near ? `did you mean "${portablePath(folder, near)}"?` : `paths start from ${shownPath(folder)}`;
}

/** Calls `read`. An `InputError` from it is reported as a problem at the key that named the file. */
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

/** One path, a list of paths, or a map from the name that a file gets to its path. */
type FileList = string | string[] | Readonly<Record<string, string>>;

/** Reads the files and folders that a key lists. Each keeps its base name, unless a map gives it another. */
export function readFiles(
  reader: SuiteReader,
  stated: Stated<FileList> | undefined,
  read: 'raw' | 'text',
): NamedFile[] {
  if (!stated) return [];
  const { tree } = reader;
  const { value } = stated;
  const sources =
    typeof value === 'string' || Array.isArray(value)
      ? items({ ...stated, value }).map((source) => ({ source, name: undefined }))
      : namedSources({ ...stated, value });
  const files = new Map<string, NamedFile>();
  for (const { source, name } of sources) {
    const root = locate(tree, source);
    if (!root) continue;
    reporting(source.place, () => {
      const paths = filesUnder(tree, root);
      reader.checkSize(paths);
      for (const from of paths) {
        const path = posix.join(name ?? basename(root).normalize('NFC'), portablePath(root, from));
        if (files.has(path)) source.place.report(`two files would both be called ${quote(path)}`, 'rename one');
        files.set(path, { path, content: reader[read](from), ...(tree.isExecutable(from) && { executable: true }) });
      }
    });
  }
  return [...files.values()];
}

/** Normalizes a path inside the working folder. If it is not one, reports that and returns undefined. */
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
