import { join } from 'node:path';
import { describePartChecks } from '../../../../src/core/describe.js';
import { ReviewError } from '../../../../src/core/messages/reasons.js';
import { folderWith } from '../../../support/folder.js';
import { judge } from '../../../support/judge.js';
import { suiteWith } from '../../../support/plain.js';

export const CHECKED = { memoryCheck: { penalty: '20%' } };

/** A right program. `before` is line 6, and `after` is line 8. */
export function doubling(before = '', after = '', top = '') {
  return `#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n${top}\nint main(void) { int n; if (scanf("%d", &n) != 1) return 1;\n${before}\nprintf("%d\\n", 2 * n);\n${after}\nreturn 0; }\n`;
}

export const BLOCK = 'int *p = (int *)malloc(n * sizeof *p); p[0] = n;';

/** The score and each error as `FAULT:LINE`, or why the program needs review. */
export async function checked(files: Record<string, string>, settings: object = {}, suiteFiles = {}) {
  try {
    const { grade } = await judge(suiteWith({ ...CHECKED, ...settings }, suiteFiles), join(folderWith(files)));
    const errors = grade.result.tests.flatMap(({ memory }) => memory?.errors ?? []);
    const [part] = describePartChecks(grade.result, 'en');
    const said = errors.map(({ fault, place }) => `${fault}:${place?.line}`);
    return [grade.result.score, ...(said.length > 0 ? new Set(said) : [part?.status])].join(' ');
  } catch (error) {
    if (error instanceof ReviewError && error.reason.kind === 'unchecked-memory') return `review ${error.reason.why}`;
    throw error;
  }
}
