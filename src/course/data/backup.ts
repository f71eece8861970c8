import { constants } from 'node:fs';
import { cp, mkdir, readdir, rename, rm } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import { statOf } from '../../node/files/read.js';
import { writeError } from '../../node/files/write.js';
import { isInside } from '../../suite/tree.js';
import { flush } from './files.js';
import { layoutOf } from './layout.js';

export function checkBackupFolder(data: string, out: string): void {
  if (statOf(out)) throw new InputError(`${out}: already exists. Name a new folder for each backup`);
  if (isInside(data, resolve(out))) throw new InputError(`${out}: a backup cannot be inside the data folder`);
}

/**
 * Makes a data folder that a site can start from. `database` is a copy that was made before this call. Every file that
 * it names is then complete, so the site may go on running. The folder gets its name only when it is whole.
 */
export async function writeBackup(data: string, database: string, out: string): Promise<void> {
  const unfinished = `${resolve(out)}.unfinished-${process.pid}`;
  const [from, to] = [layoutOf(data), layoutOf(unfinished)];
  const options = { recursive: true, mode: constants.COPYFILE_FICLONE };
  // A marker's lock and half written files come and go.
  const isMarks = (path: string): boolean => !/^\..*\.lock$|\.json\.\d+$/.test(basename(path));
  try {
    await mkdir(unfinished, { recursive: true, mode: 0o700 });
    await cp(database, to.database);
    await cp(from.files, to.files, options);
    await cp(from.marks, to.marks, { ...options, filter: isMarks });
    for (const name of await readdir(unfinished, { recursive: true })) await flush(join(unfinished, name));
    await rename(unfinished, out);
  } catch (error) {
    await rm(unfinished, { recursive: true, force: true });
    throw writeError(out, error);
  }
}
