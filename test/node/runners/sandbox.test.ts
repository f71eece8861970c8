import { describe } from 'vitest';
import { openSupervisedRunner } from '../../../src/node/runners/supervised/supervised-runner.js';
import { describeConformance } from './conformance.js';
import { PYTHON, useRunner } from './harness.js';
import { describeSecrecy } from './secrecy.js';
import { describeConfinement, describeSupervision } from './supervision.js';

describe.runIf(process.platform === 'linux')('on Linux', () => {
  const subject = useRunner(() => openSupervisedRunner('sandbox', PYTHON, []));

  describeConformance(subject);
  describeSupervision(subject);
  describeConfinement(subject);
  describeSecrecy(subject);
});
