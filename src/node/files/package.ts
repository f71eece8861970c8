import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = findRoot(dirname(fileURLToPath(import.meta.url)));

export const VERSION: string = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version;

/** The version and a hash of the sources, which the build writes: two builds with one id judge alike. */
export const BUILD_ID = existsSync(join(ROOT, 'dist/build-id'))
  ? readFileSync(join(ROOT, 'dist/build-id'), 'utf8')
  : VERSION;

/** The absolute path of something that ships with aval, whether this code runs from `src/` or from `dist/`. */
export function packagePath(...parts: string[]): string {
  return join(ROOT, ...parts);
}

function findRoot(folder: string): string {
  return existsSync(join(folder, 'package.json')) || dirname(folder) === folder ? folder : findRoot(dirname(folder));
}
