import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PYTHON } from '../node/runners/harness.js';
import { writeFiles } from './folder.js';

/** Makes an empty virtualenv. `install` writes files into its site-packages. */
export function virtualenv(folder: string) {
  execFileSync(PYTHON.path, ['-m', 'venv', '--without-pip', folder]);
  const [version = ''] = readdirSync(join(folder, 'lib'));
  const install = (files: Record<string, string>) => writeFiles(join(folder, 'lib', version, 'site-packages'), files);
  return { bin: join(folder, 'bin'), install };
}
