import { type Dirent, existsSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import { listFolder, readLimited, statOf } from '../files/read.js';
import { openZip, type ZipEntry } from '../files/zip.js';

/** A file of a download, not yet read. A path that ends in `/` stands for a folder with nothing in it. */
export interface Upload extends Pick<ZipEntry, 'path' | 'read'> {
  /** Where a person finds it. */
  readonly origin: string;
}

/** The files of a folder or a zip. A fault in one of them comes out only when it is read, so it stops one student. */
export interface Listing {
  /** The name of the folder or zip that holds them. */
  readonly name: string;
  readonly uploads: readonly Upload[];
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
  const uploads: Upload[] = [];
  const visit = (parent: string, prefix: string, entries: readonly Dirent[]): void => {
    for (const entry of entries) {
      if (uploads.length >= DOWNLOAD_FILES) {
        throw new InputError(`${folder}: holds more than the limit of ${DOWNLOAD_FILES} files`);
      }
      const origin = join(parent, entry.name);
      const path = prefix + entry.name.normalize('NFC');
      const inside = entry.isDirectory() ? entriesOf(origin) : undefined;
      if (entry.isSymbolicLink()) {
        uploads.push(refused(origin, path, new InputError(`${origin}: a symbolic link, which is never followed`)));
      } else if (!inside) uploads.push(fileUpload(origin, path));
      else if (inside instanceof InputError) uploads.push(refused(origin, `${path}/(unreadable)`, inside));
      else if (inside.length === 0) uploads.push(fileUpload(origin, `${path}/`));
      else visit(origin, `${path}/`, inside);
    }
  };
  visit(folder, '', listFolder(folder));
  return { name: basename(folder), uploads, isClone: (name) => existsSync(join(folder, name, '.git')) };
}

export function fileUpload(origin: string, path = basename(origin).normalize('NFC')): Upload {
  const read = async (limitBytes: number): Promise<NamedFile> => {
    const content = readLimited(origin, limitBytes);
    return { path, content, ...(((statOf(origin)?.mode ?? 0) & 0o100) !== 0 && { executable: true }) };
  };
  return { origin, path, read };
}

/** The first part of a path, and the rest, which is undefined for a file at the top. */
export function splitTop(path: string): [top: string, rest: string | undefined] {
  const slash = path.indexOf('/');
  return slash < 0 ? [path, undefined] : [path.slice(0, slash), path.slice(slash + 1)];
}

/** What is inside the one folder of a listing, when nothing that matters lies beside that folder. */
export function unwrap(listing: Listing, isStray: (upload: Upload) => boolean): Listing | undefined {
  const [first] = listing.uploads.filter((upload) => !isStray(upload));
  const [name, rest] = splitTop(first?.path ?? '');
  const inside = listing.uploads.filter(({ path }) => path.startsWith(`${name}/`));
  const alone = listing.uploads.every((upload) => upload.path.startsWith(`${name}/`) || isStray(upload));
  if (!rest || !alone || name === '..') return undefined;
  return {
    name,
    uploads: inside.map((upload) => ({ ...upload, path: upload.path.slice(name.length + 1) })),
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

function refused(origin: string, path: string, error: InputError): Upload {
  return { origin, path, read: () => Promise.reject(error) };
}
