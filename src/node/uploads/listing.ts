import { type Dirent, existsSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import { filesInside, wrapperOf } from '../../core/text/path.js';
import { listFolder, readNamedFile } from '../files/read.js';
import { openZip, type ZipEntry } from '../files/zip.js';

/** A file in a download that has not been read yet. A path that ends in `/` means an empty folder. */
export interface ListedFile extends Pick<ZipEntry, 'path' | 'read'> {
  /** The file's full path, for messages. */
  readonly origin: string;
  readonly isLink?: boolean;
}

/** The files of a folder or a zip. A bad file throws only when it is read, so it affects only one student. */
export interface Listing {
  /** The name of the folder or zip that holds them. */
  readonly name: string;
  readonly files: readonly ListedFile[];
  /** Whether the entry of this name is a git clone. */
  isClone?(name: string): boolean;
}

const MAX_DOWNLOAD_FILES = 200_000;

export async function listZip(path: string): Promise<Listing & { close(): void }> {
  const { entries, close } = await openZip(path, MAX_DOWNLOAD_FILES);
  const files = entries.map((entry) => ({ ...entry, origin: `${path}/${entry.path}` }));
  return { name: basename(path).replace(/\.zip$/i, ''), files, close };
}

export function listTree(folder: string): Listing {
  const files: ListedFile[] = [];
  const visit = (parent: string, prefix: string, entries: readonly Dirent[]): void => {
    for (const entry of entries) {
      if (files.length >= MAX_DOWNLOAD_FILES) {
        throw new InputError(`${folder}: holds more than the limit of ${MAX_DOWNLOAD_FILES} files`);
      }
      const origin = join(parent, entry.name);
      const path = prefix + entry.name.normalize('NFC');
      const inside = entry.isDirectory() ? entriesOf(origin) : undefined;
      if (entry.isSymbolicLink()) {
        const error = new InputError(`${origin}: a symbolic link, which is never followed`);
        files.push({ ...unreadableFile(origin, path, error), isLink: true });
      } else if (!inside) files.push(listedFile(origin, path));
      else if (inside instanceof InputError) files.push(unreadableFile(origin, `${path}/(unreadable)`, inside));
      else if (inside.length === 0) files.push(listedFile(origin, `${path}/`));
      else visit(origin, `${path}/`, inside);
    }
  };
  visit(folder, '', listFolder(folder));
  return { name: basename(resolve(folder)), files, isClone: (name) => existsSync(join(folder, name, '.git')) };
}

export function listedFile(origin: string, path = basename(origin).normalize('NFC')): ListedFile {
  return { origin, path, read: async (limitBytes) => readNamedFile(origin, path, limitBytes) };
}

/** If a listing has one folder and only stray files next to it, returns the listing of that folder. */
export function unwrap(listing: Listing, isStray: (file: ListedFile) => boolean): Listing | undefined {
  const wrapper = wrapperOf(listing.files.filter((file) => !isStray(file)).map(({ path }) => path));
  const files = wrapper === undefined ? [] : filesInside(wrapper, listing.files);
  if (wrapper === undefined || !files[0]?.path) return undefined;
  const name = wrapper.slice(0, -1);
  return { name, files, isClone: (entry) => listing.isClone?.(posix.join(name, entry)) ?? false };
}

function entriesOf(folder: string): Dirent[] | InputError {
  try {
    return listFolder(folder);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function unreadableFile(origin: string, path: string, error: InputError): ListedFile {
  return { origin, path, read: () => Promise.reject(error) };
}
