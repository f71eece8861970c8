import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../core/messages/errors.js';
import type { NamedFile } from '../core/model/program.js';
import { toText } from '../core/text/bytes.js';
import { visible } from '../core/text/visible.js';
import { packagePath } from '../node/files/package.js';
import { readFolder, statOf } from '../node/files/read.js';
import { writeAtomically } from '../node/files/write.js';
import { PROGRAM_LIMITS } from '../node/uploads/unpack.js';
import { privateCopy } from '../suite/private-copy.js';

export interface InitOptions {
  /** The name of a folder in `templates/`. By default, `plain`. */
  readonly template?: string;
  /** The name of a bundled suite. */
  readonly from?: string;
}

const SCHEMA = 'suite.schema.json';
const SCHEMA_COMMENT = `# yaml-language-server: $schema=./${SCHEMA}\n`;

/** Writes a working suite, and returns the paths of its files. If any of them already exists, it writes nothing. */
export async function init(folder: string, { template = 'plain', from }: InitOptions = {}): Promise<string[]> {
  const suite = from === undefined ? readTemplate(template) : await privateCopy(from);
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

function readTemplate(name: string): NamedFile[] {
  const names = readdirSync(packagePath('templates')).sort();
  if (names.includes(name)) return readFolder(packagePath('templates', name), PROGRAM_LIMITS);
  throw new InputError(`there is no template called "${visible(name)}". The templates are ${names.join(', ')}`);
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
