import { posix } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import { MB } from '../../core/model/limits.js';
import type { NamedFile } from '../../core/model/program.js';
import type { Repair, Upload } from '../../core/model/upload.js';
import { clashes, overlay } from '../../core/upload/files.js';
import { fileError, isJunk, isZip, type SizeLimits, tooLarge } from '../files/read.js';
import { openZip } from '../files/zip.js';
import type { ListedFile } from './listing.js';

type UnreadFile = Pick<ListedFile, 'path' | 'read'>;

/** How deeply zips may be nested, not counting the download itself. */
const ZIP_DEPTH = 3;

/** Linux's limit. Windows counts characters, and so allows more. */
const NAME_BYTES = 255;

export const PROGRAM_LIMITS: SizeLimits = { bytes: 32 * MB, files: 2000 };

/** Reads what one student handed in, and opens every zip in it. The limits apply to the total. */
export async function unpack(id: string, files: readonly ListedFile[]): Promise<Upload> {
  const repairs: Repair[] = [];
  const used = { files: 0, bytes: 0, zipBytes: 0 };
  const readAll = async (entries: readonly UnreadFile[], depth: number): Promise<NamedFile[]> => {
    used.files += entries.length;
    if (used.files > PROGRAM_LIMITS.files) throw fileError((m) => m.tooManyFiles(id, PROGRAM_LIMITS.files));
    const loose: NamedFile[] = [];
    const zips = new Map<string, NamedFile[]>();
    for (const { path, read } of entries) {
      checkNameLength(id, path);
      const file = { ...(await read(PROGRAM_LIMITS.bytes)), path };
      used[isZip(path) ? 'zipBytes' : 'bytes'] += file.content.length;
      if (Math.max(used.bytes, used.zipBytes) > PROGRAM_LIMITS.bytes) throw tooLarge(id, PROGRAM_LIMITS.bytes);
      if (zips.has(path) || clashes(loose, [file])) throw new InputError(`${id}: two files are called ${path}`);
      if (isZip(path)) zips.set(path, await readInside(file, depth + 1));
      else loose.push(file);
    }
    return [...zips].reduce((all, [path, inside]) => addZipFiles(all, path, inside), loose);
  };
  const readInside = async ({ path, content }: NamedFile, depth: number): Promise<NamedFile[]> => {
    if (depth > ZIP_DEPTH)
      throw new InputError(`${id}: ${path} is past the limit of ${ZIP_DEPTH} zips, one in another`);
    if (depth > 1) repairs.push({ kind: 'inner-zip', path });
    const zip = await openZip(content, PROGRAM_LIMITS.files, path);
    return readAll(zip.entries, depth).finally(zip.close);
  };
  return { id, files: overlay([], await readAll(files.filter(isWanted), 0)), repairs };
}

function checkNameLength(id: string, path: string): void {
  const namesFit = path.split('/').every((name) => Buffer.byteLength(name) <= NAME_BYTES);
  if (namesFit && Buffer.byteLength(path) <= 4 * NAME_BYTES) return;
  throw new InputError(`${id}: a file's name is longer than the limit of ${NAME_BYTES} bytes: ${path.slice(0, 60)}…`);
}

/**
 * In a flat download, junk can be recognised only after the student's name is removed from the path. A path with `..`
 * is kept, so that `read` reports it.
 */
function isWanted({ path }: ListedFile): boolean {
  const parts = path.split('/');
  return parts.includes('..') || !(parts.at(-1) === '' || parts.some(isJunk));
}

/** Puts a zip's files where the zip was. If they would replace other files, they go in a folder named after the zip. */
function addZipFiles(files: readonly NamedFile[], zipPath: string, inside: readonly NamedFile[]): NamedFile[] {
  const under = (folder: string): NamedFile[] =>
    inside.map((file) => ({ ...file, path: posix.join(folder, file.path) }));
  const inPlace = under(posix.dirname(zipPath));
  return [...files, ...(clashes(files, inPlace) ? under(zipPath) : inPlace)];
}
