/** The files of one interpreter. They are all in memory, and are gone after its run. */
import type { FileSystem } from 'pyodide/pyodide.asm.mjs';
import { MB } from '../../core/model/limits.js';
import type { NamedFile } from '../../core/model/program.js';
import { folderOf } from '../../core/text/path.js';
import { BROWSER_FAULTS, type Folder } from '../runner/protocol.js';

export const WORKING_FOLDER = '/work';

const MAX_WRITTEN_BYTES = 64 * MB;

/** The interpreter gets copies, so it cannot change what a later run gets. */
export function writeFolder(FS: FileSystem, root: string, { files, folders }: Folder): void {
  for (const folder of new Set(['', ...folders, ...files.map(({ path }) => folderOf(path))]))
    FS.mkdirTree(`${root}/${folder}`);
  for (const { path, content } of files) FS.writeFile(`${root}/${path}`, content.slice(), { canOwn: true });
}

/** The regular files and the folders in the working folder. */
export function readFolder(FS: FileSystem): Folder {
  const files: NamedFile[] = [];
  const folders = [''];
  FS.ignorePermissions = true;
  for (const folder of folders) {
    for (const name of FS.readdir(`${WORKING_FOLDER}/${folder}`).filter((each) => each !== '.' && each !== '..')) {
      const path = folder + name;
      const { mode } = FS.lstat(`${WORKING_FOLDER}/${path}`);
      if (FS.isDir(mode)) folders.push(`${path}/`);
      else if (FS.isFile(mode)) files.push({ path, content: FS.readFile(`${WORKING_FOLDER}/${path}`) });
    }
  }
  return { files, folders };
}

/** Files do not count in the interpreter's memory, so without this a program could fill the browser's. */
export function limitWrites(FS: FileSystem): void {
  const write = FS.write;
  let written = 0;
  FS.write = (stream, heap, offset, length, ...rest) => {
    if (!stream.path.startsWith('/dev/')) written += length;
    if (written > MAX_WRITTEN_BYTES) throw new Error(BROWSER_FAULTS.files);
    return write(stream, heap, offset, length, ...rest);
  };
}
