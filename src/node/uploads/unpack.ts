import { posix } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import { MB } from '../../core/model/limits.js';
import type { NamedFile } from '../../core/model/program.js';
import { PROGRAM_LIMITS } from '../../core/upload/assemble.js';
import { isJunk, isZip } from '../files/read.js';
import { openZip } from '../files/zip.js';
import { splitTop, type Upload } from './listing.js';

/** Zips within zips, not counting the download itself. */
const ZIP_DEPTH = 3;

/** Linux's limit. Windows counts characters, and so allows more. */
const NAME_BYTES = 255;

/** One submission's files, and what was done to get them. */
export interface Tidied {
  readonly files: readonly NamedFile[];
  readonly repairs: readonly string[];
}

/** Reads what one student handed in, with every zip in it opened. The limits hold for all of it together. */
export async function unpack(id: string, uploads: readonly Upload[]): Promise<Tidied> {
  const repairs: string[] = [];
  const used = { files: 0, bytes: 0, zipBytes: 0 };
  const readAll = async (entries: readonly Pick<Upload, 'path' | 'read'>[], depth: number): Promise<NamedFile[]> => {
    used.files += entries.length;
    if (used.files > PROGRAM_LIMITS.files) {
      throw new InputError(`${id}: holds more than the limit of ${PROGRAM_LIMITS.files} files`);
    }
    const loose: NamedFile[] = [];
    const zips = new Map<string, NamedFile[]>();
    for (const { path, read } of entries) {
      if (
        path.split('/').some((part) => Buffer.byteLength(part) > NAME_BYTES) ||
        Buffer.byteLength(path) > 4 * NAME_BYTES
      ) {
        throw new InputError(
          `${id}: a file's name is longer than the limit of ${NAME_BYTES} bytes: ${path.slice(0, 60)}…`,
        );
      }
      const file = { ...(await read(PROGRAM_LIMITS.bytes)), path };
      used[isZip(path) ? 'zipBytes' : 'bytes'] += file.content.length;
      if (Math.max(used.bytes, used.zipBytes) > PROGRAM_LIMITS.bytes) {
        throw new InputError(`${id}: larger than the limit of ${PROGRAM_LIMITS.bytes / MB} MB`);
      }
      if (zips.has(path) || clashes(loose, [file])) throw new InputError(`${id}: two files are called ${path}`);
      if (isZip(path)) zips.set(path, await readInside(file, depth + 1));
      else loose.push(file);
    }
    return [...zips].reduce((files, [path, inside]) => layBeside(files, path, inside), loose);
  };
  const readInside = async ({ path, content }: NamedFile, depth: number): Promise<NamedFile[]> => {
    if (depth > ZIP_DEPTH)
      throw new InputError(`${id}: ${path} is past the limit of ${ZIP_DEPTH} zips, one in another`);
    if (depth > 1) repairs.push(`opened ${path}, a zip inside a zip`);
    const zip = await openZip(content, PROGRAM_LIMITS.files, path);
    return readAll(zip.entries, depth).finally(zip.close);
  };
  const files = await readAll(uploads.filter(isWork), 0);
  return { files: [...new Map(files.map((file) => [file.path, file])).values()], repairs };
}

/** A flat download hides junk behind the student's name. `..` is kept, for `read` to refuse. */
function isWork({ path }: Upload): boolean {
  const parts = path.split('/');
  return parts.includes('..') || !(parts.at(-1) === '' || parts.some(isJunk));
}

/** A zip's files go where the zip was. Where they would replace others, they go in a folder of the zip's name. */
function layBeside(files: readonly NamedFile[], zipPath: string, inside: readonly NamedFile[]): NamedFile[] {
  const under = (folder: string): NamedFile[] =>
    inside.map((file) => ({ ...file, path: posix.join(folder, file.path) }));
  const inPlace = under(posix.dirname(zipPath));
  return [...files, ...(clashes(files, inPlace) ? under(zipPath) : inPlace)];
}

/** Whether the two sets cannot share a folder: one path with two contents, or both a file and a folder. */
export function clashes(files: readonly NamedFile[], others: readonly NamedFile[]): boolean {
  return others.some((other) =>
    files.some(({ path, content }) =>
      path === other.path
        ? !content.equals(other.content)
        : splitTop(path)[0] === splitTop(other.path)[0] &&
          (path.startsWith(`${other.path}/`) || other.path.startsWith(`${path}/`)),
    ),
  );
}
