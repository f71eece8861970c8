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

// When the tests run as an ordinary user, sandbox.test.ts already covers this.
describe.runIf(process.platform === 'linux' && IS_ROOT && [FIXTURES, tmpdir(), ...PYTHON.paths].every(isPublic))(
  'as an ordinary user',
  () => {
    // The uid cannot be changed back, but each test file has its own process.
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
  },
);
