import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

const template = (path: string) => readFileSync(join(ROOT, 'templates/plain', path));

export const RIGHT = template('solutions/reference.py');
/** Wrong only when every number is negative. */
export const FROM_ZERO = template('solutions/wrong-answer/starts-from-zero.py');
export const TOOLS = 'reference: right.py\ngenerator: generate.py\nvalidator: validate.py\n';

/** A folder with a suite for the problem of `aval init`: print the largest of N numbers. */
export function largest(yaml: string, files: Record<string, string | Uint8Array> = {}) {
  return folderWith({
    'suite.yaml': yaml,
    'right.py': RIGHT,
    'wrong.py': FROM_ZERO,
    'generate.py': template('generate.py'),
    'validate.py': template('validate.py'),
    ...files,
  });
}
