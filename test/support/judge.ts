import { join } from 'node:path';
import { openRunner } from '../../src/node/runners/open-runner.js';
import { findTool } from '../../src/node/toolchain.js';
import { readUpload } from '../../src/node/uploads/read-upload.js';
import { loadSuite } from '../../src/suite/load.js';
import { type CheckOptions, checkUpload } from '../../src/workflows/check.js';
import { ROOT } from './aval.js';

export const fixture = (path: string) => join(ROOT, 'test/fixtures', path);

/** Runs a program through the real pipeline, in this process, and gives all that the judge found. */
export async function judge(suite: string, program: string, options: CheckOptions = {}) {
  const draft = await loadSuite(suite);
  const checked = await checkUpload(draft, await readUpload(program, draft), {
    hidden: true,
    reveal: true,
    ...options,
  });
  // A loaded machine adds this finding to a time limit, so no test may depend on it.
  const outcomes = checked.grade.tests.map(({ outcome }) => ({
    ...outcome,
    findings: outcome.findings.filter(({ kind }) => kind !== 'busy-machine'),
  }));
  return { ...checked, outcomes, verdicts: outcomes.map((outcome) => outcome.verdict) };
}

/** Whether this machine can give that isolation. Pass the answer to `needs`. */
export async function hasIsolation(isolation: 'sandbox' | 'user' | 'none') {
  try {
    const runner = await openRunner({ isolation, python: await findTool('python3'), hide: [] });
    await runner.close();
    return runner.supervised;
  } catch {
    return false;
  }
}
