import { join, relative, resolve } from 'node:path';
import { mayHave } from '../core/format/stated.js';
import { InputError } from '../core/messages/errors.js';
import { packagePath } from '../node/files/package.js';
import { defaultName, SUITE_FILE } from './file-names.js';
import { readLayers } from './layers.js';
import { DISK, filesUnder, type Tree } from './tree.js';

const YAML_FILE = /\.ya?ml$/i;

/** The folder's own suite file. If it has none, all the suite files under its `suites` folder. */
export function findSuites(folder: string): string[] {
  const root = resolve(folder);
  const own = DISK.kindOf(root) === 'folder' ? suiteFileIn(DISK, root) : undefined;
  const paths = own ? [own] : yamlFilesUnder(join(root, 'suites')).filter(isSuite);
  return paths.map((path) => join(folder, relative(root, path)));
}

export function suiteFileIn(tree: Tree, folder: string): string | undefined {
  const names = tree.list(folder).filter((name) => SUITE_FILE.test(name));
  const name = names.includes('suite.yaml') ? 'suite.yaml' : names[0];
  return name && join(folder, name);
}

/** The suite file of the bundled suite that has this name. */
export function findBundled(name: string): string | undefined {
  return bundledFiles().find((path) => defaultName(path) === name);
}

export function bundledNames(): string[] {
  return bundledFiles().map(defaultName).sort();
}

function bundledFiles(): string[] {
  return yamlFilesUnder(packagePath('suites'), 2);
}

function yamlFilesUnder(folder: string, maxDepth?: number): string[] {
  return filesUnder(DISK, folder, maxDepth).filter((path) => YAML_FILE.test(path));
}

/**
 * A file with no tests is only a base for `extends`. An unreadable file counts as a suite, so that its error is
 * reported.
 */
function isSuite(path: string): boolean {
  try {
    const layers = readLayers(DISK, path, []);
    return mayHave(layers, 'tests') || mayHave(layers, 'exercises');
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}
