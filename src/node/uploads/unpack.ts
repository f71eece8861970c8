import { posix } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import { ReviewError } from '../../core/messages/reasons.js';
import { MB } from '../../core/model/limits.js';
import type { NamedFile } from '../../core/model/program.js';
import type { Repair, Upload } from '../../core/model/upload.js';
import { unopenedArchives } from '../../core/upload/assemble.js';
import { clashes, overlay } from '../../core/upload/files.js';
import { ARCHIVE_NAME, formatOf } from '../../core/upload/formats.js';
import { withoutToolFolders } from '../../core/upload/tool-folders.js';
import { fileError, isJunk, isZip, type SizeLimits, tooLarge } from '../files/read.js';
import { openTar } from '../files/tar.js';
import { openZip } from '../files/zip.js';
import type { ListedFile } from './listing.js';

type UnreadFile = Pick<ListedFile, 'path' | 'read'>;

/** How deeply archives may be nested, not counting the download itself. */
const ZIP_DEPTH = 3;

/** Linux's limit. Windows counts characters, and so allows more. */
const NAME_BYTES = 255;

export const PROGRAM_LIMITS: SizeLimits = { bytes: 32 * MB, files: 2000 };

/** What may be listed or unpacked in all, with the files that are then left out, such as those of a virtualenv. */
const ARCHIVE_LIMITS: SizeLimits = { bytes: 4 * PROGRAM_LIMITS.bytes, files: 20_000 };

/** Reads what one student handed in, and opens every zip and tar archive in it. The limits apply to the total. */
export async function unpack(id: string, files: readonly ListedFile[]): Promise<Upload> {
  const repairs: Repair[] = [];
  const used = { files: 0, bytes: 0, archiveBytes: 0, listedFiles: 0, tarBytes: 0 };
  const readAll = async (listed: readonly UnreadFile[], depth: number): Promise<NamedFile[]> => {
    for (const { path } of listed) checkNameLength(id, path);
    const entries = withoutToolFolders(listed, repairs);
    used.files += entries.length;
    if (used.files > PROGRAM_LIMITS.files) throw fileError((m) => m.tooManyFiles(id, PROGRAM_LIMITS.files));
    const loose: NamedFile[] = [];
    const archives = new Map<string, NamedFile[]>();
    for (const { path, read } of entries) {
      const file = { ...(await read(PROGRAM_LIMITS.bytes)), path };
      const kind = archiveKindOf(id, file);
      used[kind ? 'archiveBytes' : 'bytes'] += file.content.length;
      if (Math.max(used.bytes, used.archiveBytes) > PROGRAM_LIMITS.bytes) throw tooLarge(id, PROGRAM_LIMITS.bytes);
      if (archives.has(path) || clashes(loose, [file])) throw new InputError(`${id}: two files are called ${path}`);
      if (kind) archives.set(path, await readInside(file, kind, depth + 1));
      else loose.push(file);
    }
    return [...archives].reduce((all, [path, inside]) => addZipFiles(all, path, inside), loose);
  };
  const readInside = async ({ path, content }: NamedFile, kind: 'zip' | 'tar', depth: number): Promise<NamedFile[]> => {
    if (depth > ZIP_DEPTH)
      throw new InputError(`${id}: ${path} is past the limit of ${ZIP_DEPTH} zips or tar archives, one in another`);
    if (depth > 1) repairs.push({ kind: 'inner-zip', path });
    const archive = await (kind === 'zip'
      ? openZip(content, ARCHIVE_LIMITS.files, path)
      : openTar(content, ARCHIVE_LIMITS, path));
    try {
      used.listedFiles += archive.entries.length;
      used.tarBytes += 'bytes' in archive ? archive.bytes : 0;
      if (used.listedFiles > ARCHIVE_LIMITS.files) throw fileError((m) => m.tooManyFiles(id, ARCHIVE_LIMITS.files));
      if (used.tarBytes > ARCHIVE_LIMITS.bytes) throw tooLarge(id, ARCHIVE_LIMITS.bytes);
      return await readAll(archive.entries, depth);
    } finally {
      if ('close' in archive) archive.close();
    }
  };
  return { id, files: overlay([], await readAll(files.filter(isWanted), 0)), repairs };
}

/** The name says whether a file is an archive, and the content says which kind: students rename one kind to another. */
function archiveKindOf(id: string, file: NamedFile): 'zip' | 'tar' | undefined {
  if (!ARCHIVE_NAME.test(file.path)) return undefined;
  const format = formatOf(file.content);
  if (format === 'zip' || format === 'document') return 'zip';
  if (format === 'tar' || format === 'gzip') return 'tar';
  const claimed = isZip(file.path) ? 'zip' : /\.(tar|t?gz)$/i.test(file.path) ? 'tar' : undefined;
  const [unopened] = unopenedArchives([file]);
  if (claimed && unopened) throw new ReviewError(id, unopened);
  return claimed;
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
