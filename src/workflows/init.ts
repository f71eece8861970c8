import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/messages/errors.js';
import { toText } from '../core/text/bytes.js';
import { packagePath } from '../node/files/package.js';
import { readFolder, statOf } from '../node/files/read.js';
import { writeAtomically } from '../node/files/write.js';
import { PROGRAM_LIMITS } from '../node/uploads/unpack.js';
import { privateCopy } from '../suite/private-copy.js';

export interface InitOptions {
  readonly interactive?: boolean;
  /** The name of a bundled suite. */
  readonly from?: string;
}

const SCHEMA = 'suite.schema.json';
const SCHEMA_COMMENT = `# yaml-language-server: $schema=./${SCHEMA}\n`;

/** Writes a working suite, and returns the paths of its files. If any of them already exists, it writes nothing. */
export async function init(folder: string, { interactive, from }: InitOptions = {}): Promise<string[]> {
  const suite =
    from === undefined
      ? readFolder(packagePath('templates', interactive ? 'interactive' : 'plain'), PROGRAM_LIMITS)
      : await privateCopy(from);
  const files = [
    ...suite.map(({ path, content }) => ({
      path,
      content: path === 'suite.yaml' ? SCHEMA_COMMENT + toText(content) : content,
    })),
    { path: SCHEMA, content: readFileSync(packagePath('schema', SCHEMA)) },
  ];
  const taken = files.map(({ path }) => blockingPath(folder, path)).find((path) => path !== undefined);
  if (taken) throw new InputError(`${taken}: already exists, so nothing was written. Name a new folder: aval init DIR`);
  for (const { path, content } of files) writeAtomically(join(folder, path), content);
  return files.map(({ path }) => path).sort();
}

/**
 * The path that prevents writing a file: anything at the file's own path (even a broken link), or a file at the path of
 * one of its folders.
 */
function blockingPath(folder: string, path: string): string | undefined {
  const parts = path.split('/');
  const blocked = parts
    .map((_, depth) => join(folder, ...parts.slice(0, depth)))
    .find((each) => statOf(each)?.isFile());
  return blocked ?? (lstatSync(join(folder, path), { throwIfNoEntry: false }) && join(folder, path));
}
