import { openSupervisedRunner } from '../../../src/node/runners/supervised/supervised-runner.js';
import { describeConformance } from './conformance.js';
import { PYTHON, useRunner } from './harness.js';
import { describeSecrecy } from './secrecy.js';
import { describeConfinement, describeSupervision } from './supervision.js';

const subject = useRunner(() => openSupervisedRunner('sandbox', PYTHON, []));

describeConformance(subject);
describeSupervision(subject);
describeConfinement(subject);
describeSecrecy(subject);
