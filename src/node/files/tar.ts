import { gunzipSync } from 'node:zlib';
import type { ReadEntry } from 'tar';
import { translate } from '../../core/messages/catalogue.js';
import { errorCode, InputError } from '../../core/messages/errors.js';
import { tarMessages } from '../../core/messages/tar.js';
import type { NamedFile } from '../../core/model/program.js';
import { compareText } from '../../core/text/natural-order.js';
import { visible } from '../../core/text/visible.js';
import { formatOf } from '../../core/upload/formats.js';
import { fileError, isJunk, type SizeLimits, tooLarge } from './read.js';
import { pointsOutside, portableName, type ZipEntry } from './zip.js';

export interface OpenTar {
  /** The files, without junk, sorted by path. */
  readonly entries: readonly ZipEntry[];
  /** The size of the whole archive, unpacked. */
  readonly bytes: number;
}

const FILE_TYPES = ['File', 'OldFile', 'ContiguousFile'];

/** Reads a tar archive, which may be compressed with gzip. It stays in memory: nothing is written to the disk. */
export async function openTar(packed: Uint8Array, limits: SizeLimits, name: string): Promise<OpenTar> {
  const content = formatOf(packed) === 'gzip' ? gunzip(packed, limits.bytes, name) : Buffer.from(packed);
  if (content.length > limits.bytes) throw tooLarge(visible(name), limits.bytes);
  // The library would unpack a second layer of compression, with no limit.
  if (formatOf(content) !== 'tar') throw tarError((m) => m.broken(name));
  const { Parser } = await import('tar');
  const entries: ZipEntry[] = [];
  await new Promise<void>((resolve, reject) => {
    const add = (entry: ReadEntry): void => {
      const path = portableName(entry.path);
      const chunks: Buffer[] = [];
      entry.on('data', (chunk) => chunks.push(chunk));
      if (entry.type === 'Directory' || (!pointsOutside(path) && path.split('/').some(isJunk))) return;
      if (entries.length >= limits.files) throw fileError((m) => m.tooManyFiles(name, limits.files));
      entries.push({ path, bytes: entry.size, read: async () => fileOf(entry, Buffer.concat(chunks), name, path) });
    };
    const parser = new Parser({ strict: true, brotli: false, zstd: false, onReadEntry: add });
    parser.on('ignoredEntry', add).on('end', resolve);
    parser.on('error', () => reject(tarError((m) => m.broken(name))));
    parser.end(content);
  });
  return { entries: entries.sort((a, b) => compareText(a.path, b.path)), bytes: content.length };
}

function fileOf({ type, size, mode = 0 }: ReadEntry, content: Buffer, name: string, path: string): NamedFile {
  if (path === '' || pointsOutside(path)) throw tarError((m) => m.outside(name, path));
  if (!FILE_TYPES.includes(type)) throw tarError((m) => m.notAFile(name, path));
  if (content.length !== size) throw tarError((m) => m.broken(name));
  return { path, content, ...((mode & 0o100) !== 0 && { executable: true }) };
}

function gunzip(packed: Uint8Array, limitBytes: number, name: string): Buffer {
  try {
    return gunzipSync(packed, { maxOutputLength: Math.max(1, limitBytes) });
  } catch (error) {
    if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(visible(name), limitBytes);
    throw tarError((m) => m.broken(name));
  }
}

function tarError(say: (messages: typeof tarMessages.en) => string): InputError {
  return new InputError(translate(tarMessages, (m) => visible(say(m))));
}
