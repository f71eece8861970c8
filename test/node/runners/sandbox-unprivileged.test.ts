import { statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { beforeAll, describe } from 'vitest';
import { openSupervisedRunner } from '../../../src/node/runners/supervised/supervised-runner.js';
import { describeConformance } from './conformance.js';
import { FIXTURES, IS_ROOT, PYTHON, useRunner } from './harness.js';
import { describeSecrecy } from './secrecy.js';
import { describeConfinement, describeSupervision } from './supervision.js';

const NOBODY = 65_534;

/** Whether any user can enter this folder and all those around it. */
function isPublic(folder: string): boolean {
  return (statSync(folder).mode & 0o001) !== 0 && (folder === '/' || isPublic(dirname(folder)));
}

// For an ordinary user, sandbox.test.ts is this already.
describe.runIf(IS_ROOT && [FIXTURES, tmpdir(), ...PYTHON.paths].every(isPublic))('as an ordinary user', () => {
  // There is no way back, but each test file has a process of its own.
  beforeAll(() => {
    process.setgroups?.([]);
    process.setgid?.(NOBODY);
    process.setuid?.(NOBODY);
  });
  const subject = useRunner(() => openSupervisedRunner('sandbox', PYTHON, []));

  describeConformance(subject);
  describeSupervision(subject);
  describeConfinement(subject);
  describeSecrecy(subject);
});
