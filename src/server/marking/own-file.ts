import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import { MB } from '../../core/model/limits.js';
import { MAX_MARKER_FILE_BYTES, readMarkerFile } from '../../marks/marker-file.js';
import { checkMarkerName } from '../../marks/marker-name.js';
import { MARKER_FILE_FORMAT, type MarkerFile } from '../../marks/model.js';
import { statOf } from '../../node/files/read.js';
import { syncFolder, writeAtomically } from '../../node/files/write.js';
import { ignoreErrors } from '../../node/ignore-errors.js';
import { withLock } from '../../store/lock.js';
import { RefusedChange } from './store.js';

/** The file of one marker. Several processes may change it, so each change reads it again while it holds a lock. */
export class OwnFile {
  readonly path: string;

  constructor(
    private readonly folder: string,
    private readonly marker: string,
  ) {
    checkMarkerName(marker);
    this.path = join(folder, `${marker}.json`);
  }

  /** It throws if the file is damaged, or belongs to another suite or marker. So such a file is never replaced. */
  read(suite: string): MarkerFile {
    const { path, marker } = this;
    if (!statOf(path)) return { format: MARKER_FILE_FORMAT, suite, marker, reusable: [], students: [] };
    const file = readMarkerFile(path, suite);
    if (file.marker === marker) return file;
    throw new InputError(`${path}: these are the marks of "${file.marker}", not of "${marker}". Use another --marker`);
  }

  /** Returns once the changed file is on the disk. */
  update(suite: string, change: (file: MarkerFile) => MarkerFile): Promise<void> {
    const { folder, marker, path } = this;
    return withLock(join(folder, `.${marker}.lock`), async () => {
      const file = this.read(suite);
      const changed = change(file);
      if (changed !== file) {
        const text = `${JSON.stringify(changed, null, 1)}\n`;
        if (Buffer.byteLength(text) > MAX_MARKER_FILE_BYTES) {
          const limit = MAX_MARKER_FILE_BYTES / MB;
          throw new RefusedChange(`${path} would be larger than ${limit} MB. Continue with another --marker`);
        }
        writeAtomically(path, text, { durable: true });
      }
      syncFolder(folder);
      // A process that was killed while it wrote has left `NAME.json.PID`.
      for (const name of readdirSync(folder))
        if (/^(.*)\.json\.\d+$/.exec(name)?.[1] === marker) ignoreErrors(() => rmSync(join(folder, name)));
    });
  }
}
