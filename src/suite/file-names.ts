import { basename, dirname, extname } from 'node:path';

export const SUITE_FILE = /^suite\.ya?ml(\.txt)?$/i;

/** The folder's name, plus -STEM for a file that is not called suite.yaml. */
export function defaultName(path: string): string {
  const folder = basename(dirname(path)).replace(/\.zip$/i, '');
  return (SUITE_FILE.test(basename(path)) ? folder : `${folder}-${basename(path, extname(path))}`).normalize('NFC');
}
