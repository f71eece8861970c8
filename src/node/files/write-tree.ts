import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { crc32, deflateRawSync } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { InputError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import { isZip, statOf } from './read.js';
import { writeAtomically } from './write.js';

const UNIX = 3;
const DEFLATE = 8;

/** Writes files as a zip when the path ends in `.zip`, and otherwise as a folder, which must be new or empty. */
export function writeTree(path: string, files: readonly NamedFile[]): void {
  if (isZip(path)) {
    writeZip(path, new Map(files.map((file) => [file.path, file])).values());
    return;
  }
  const stats = statOf(path);
  // Files that are already there would be handed out with the new ones.
  if (stats && !(stats.isDirectory() && readdirSync(path).length === 0)) {
    throw new InputError(`${path}: already exists. Remove it, or name a new folder`);
  }
  for (const file of files) writeAtomically(join(path, file.path), file.content, { executable: file.executable });
}

/** Takes one file at a time, so they need not all be in memory. No two may have the same path. */
export function writeZip(path: string, files: Iterable<NamedFile>): void {
  writeAtomically(path, zipPieces(files));
}

function* zipPieces(files: Iterable<NamedFile>): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const { path, content, executable } of files) {
    const attrs = ((executable ? 0o100755 : 0o100644) << 16) >>> 0;
    const entry: ZipInputFile = {
      filename: path,
      size: content.length,
      crc: crc32(content),
      compression: DEFLATE,
      os: UNIX,
      attrs,
    };
    zip.add(entry);
    entry.ondata?.(null, deflateRawSync(content), true);
    yield* pieces.splice(0);
  }
  zip.end();
  yield* pieces;
}
