import { type Dirent, existsSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import { filesInside, wrapperOf } from '../../core/text/path.js';
import { listFolder, readLimited, statOf } from '../files/read.js';
import { openZip, type ZipEntry } from '../files/zip.js';

/** A file of a download, not yet read. A path that ends in `/` stands for a folder with nothing in it. */
export interface ListedFile extends Pick<ZipEntry, 'path' | 'read'> {
  /** Where a person finds it. */
  readonly origin: string;
  readonly isLink?: boolean;
}

/** The files of a folder or a zip. A fault in one of them comes out only when it is read, so it stops one student. */
export interface Listing {
  /** The name of the folder or zip that holds them. */
  readonly name: string;
  readonly uploads: readonly ListedFile[];
  /** Whether the entry of this name is a git clone. */
  isClone?(name: string): boolean;
}

const DOWNLOAD_FILES = 200_000;

export async function listZip(path: string): Promise<Listing & { close(): void }> {
  const { entries, close } = await openZip(path, DOWNLOAD_FILES);
  const uploads = entries.map((entry) => ({ ...entry, origin: `${path}/${entry.path}` }));
  return { name: basename(path).replace(/\.zip$/i, ''), uploads, close };
}

export function listTree(folder: string): Listing {
  const uploads: ListedFile[] = [];
  const visit = (parent: string, prefix: string, entries: readonly Dirent[]): void => {
    for (const entry of entries) {
      if (uploads.length >= DOWNLOAD_FILES) {
        throw new InputError(`${folder}: holds more than the limit of ${DOWNLOAD_FILES} files`);
      }
      const origin = join(parent, entry.name);
      const path = prefix + entry.name.normalize('NFC');
      const inside = entry.isDirectory() ? entriesOf(origin) : undefined;
      if (entry.isSymbolicLink()) {
        const error = new InputError(`${origin}: a symbolic link, which is never followed`);
        uploads.push({ ...refused(origin, path, error), isLink: true });
      } else if (!inside) uploads.push(listedFile(origin, path));
      else if (inside instanceof InputError) uploads.push(refused(origin, `${path}/(unreadable)`, inside));
      else if (inside.length === 0) uploads.push(listedFile(origin, `${path}/`));
      else visit(origin, `${path}/`, inside);
    }
  };
  visit(folder, '', listFolder(folder));
  return { name: basename(folder), uploads, isClone: (name) => existsSync(join(folder, name, '.git')) };
}

export function listedFile(origin: string, path = basename(origin).normalize('NFC')): ListedFile {
  const read = async (limitBytes: number): Promise<NamedFile> => {
    const content = readLimited(origin, limitBytes);
    return { path, content, ...(((statOf(origin)?.mode ?? 0) & 0o100) !== 0 && { executable: true }) };
  };
  return { origin, path, read };
}

/** What is inside the one folder of a listing, when nothing that matters lies beside that folder. */
export function unwrap(listing: Listing, isStray: (upload: ListedFile) => boolean): Listing | undefined {
  const wrapper = wrapperOf(listing.uploads.filter((upload) => !isStray(upload)).map(({ path }) => path));
  const uploads = wrapper === undefined ? [] : filesInside(wrapper, listing.uploads);
  if (wrapper === undefined || !uploads[0]?.path) return undefined;
  const name = wrapper.slice(0, -1);
  return {
    name,
    uploads,
    isClone: (entry) => listing.isClone?.(posix.join(name, entry)) ?? false,
  };
}

function entriesOf(folder: string): Dirent[] | InputError {
  try {
    return listFolder(folder);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function refused(origin: string, path: string, error: InputError): ListedFile {
  return { origin, path, read: () => Promise.reject(error) };
}
