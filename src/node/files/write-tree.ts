import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Zippable, zipSync } from 'fflate';
import { InputError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import { isZip, statOf } from './read.js';
import { writeAtomically } from './write.js';

const UNIX = 3;

/** Writes files as a zip when the path ends in `.zip`, and otherwise as a folder, which must be new or empty. */
export function writeTree(path: string, files: readonly NamedFile[]): void {
  if (isZip(path)) {
    const entries: Zippable = {};
    for (const file of files)
      entries[file.path] = [file.content, { os: UNIX, attrs: ((file.executable ? 0o100755 : 0o100644) << 16) >>> 0 }];
    writeAtomically(path, zipSync(entries));
    return;
  }
  const stats = statOf(path);
  // Files that are already there would be handed out with the new ones.
  if (stats && !(stats.isDirectory() && readdirSync(path).length === 0)) {
    throw new InputError(`${path}: already exists. Remove it, or name a new folder`);
  }
  for (const file of files) writeAtomically(join(path, file.path), file.content, { executable: file.executable });
}
