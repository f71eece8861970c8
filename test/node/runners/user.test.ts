import { describe, expect, test } from 'vitest';
import { toText } from '../../../src/core/text/bytes.js';
import { openSupervisedRunner } from '../../../src/node/runners/supervised/supervised-runner.js';
import { describeConformance } from './conformance.js';
import { IS_ROOT, NOTHING, PYTHON, script, useRunner } from './harness.js';
import { describeConfinement, describeSupervision } from './supervision.js';

describe.runIf(IS_ROOT && process.platform === 'linux')('as root', () => {
  const subject = useRunner(() => openSupervisedRunner('user', PYTHON, []));

  describeConformance(subject);
  describeSupervision(subject);
  describeConfinement(subject);

  test("each open box has its own uid, and cannot read another's folder", async () => {
    const [first, second] = [await subject.box(), await subject.box()];
    const request = script(['describes_surroundings.py'], { keepFolder: true });
    const mine = JSON.parse(toText((await first.run(request, NOTHING)).stdout));
    const theirs = JSON.parse(toText((await second.run(request, NOTHING)).stdout));
    expect(new Set([0, mine.uid, theirs.uid]).size).toBe(3);
    const facts = await first.run(script(['reads_files.py', `${theirs.folder}/describes_surroundings.py`]), NOTHING);
    expect(toText(facts.stdout)).toBe('unreadable\n');
  });
});
