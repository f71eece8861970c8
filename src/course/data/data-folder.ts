import { chmodSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import { listFolder, statOf } from '../../node/files/read.js';
import { syncFolder, writeError } from '../../node/files/write.js';
import { withLock } from '../../store/lock.js';
import { shownPath } from '../../suite/tree.js';
import { Database } from './database.js';
import { layoutOf } from './layout.js';

export interface DataFolder {
  /** Absolute. */
  readonly path: string;
  readonly db: Database;
}

/** Opens a data folder, or makes a new one. Only one process can have it open. */
export async function withDataFolder<T>(path: string, work: (data: DataFolder) => Promise<T>): Promise<T> {
  const layout = layoutOf(path);
  const isNew = !statOf(layout.database);
  if (isNew) makePrivateFolder(path);
  return withLock(path, async () => {
    rmSync(layout.temporary, { recursive: true, force: true });
    const db = new Database(layout.database);
    try {
      for (const folder of [layout.temporary, layout.files, layout.marks]) mkdirSync(folder, { recursive: true });
      // The names of the database and of its log must be on the disk too.
      for (const folder of [path, dirname(path)]) syncFolder(folder);
      return await work({ path, db });
    } finally {
      db.close();
    }
  });
}

/** The folder will hold every grade, and the secret from which all links are made. */
function makePrivateFolder(path: string): void {
  const names = statOf(path)?.isDirectory() ? listFolder(path).map(({ name }) => name) : [];
  if (names.includes('files') && names.includes('marks'))
    throw new InputError(`${shownPath(layoutOf(path).database)} is missing. Restore it from a backup`);
  if (names.some((name) => name !== 'store' && name !== 'lost+found'))
    throw new InputError(`${shownPath(path)}: this folder holds other files. Name a new folder with --data`);
  try {
    mkdirSync(path, { recursive: true });
    chmodSync(path, 0o700);
  } catch (error) {
    throw writeError(path, error);
  }
}
