import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { SupportFiles } from '../../core/host.js';
import { once } from '../../core/once.js';

const ROOT = findRoot(dirname(fileURLToPath(import.meta.url)));

export const VERSION: string = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version;

/** The version and a hash of all the sources. */
export const BUILD_ID = writtenByBuild('build-id');

/** A hash of only the code that builds, runs and judges. Stored results are reused while this stays the same. */
export const JUDGE_ID = writtenByBuild('judge-id');

const supportFiles = new Map<string, Uint8Array>();

/** The build copies these files to `dist/support`. */
export const SUPPORT: SupportFiles = {
  supportFile: (name) => once(supportFiles, name, () => readFileSync(packagePath('dist/support', name))),
};

/** The absolute path of something that ships with aval, whether this code runs from `src/` or from `dist/`. */
export function packagePath(...parts: string[]): string {
  return join(ROOT, ...parts);
}

function writtenByBuild(name: string): string {
  return existsSync(packagePath('dist', name)) ? readFileSync(packagePath('dist', name), 'utf8') : VERSION;
}

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}
