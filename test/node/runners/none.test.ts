import { describe, expect, test } from 'vitest';
import { openSupervisedRunner } from '../../../src/node/runners/supervised/supervised-runner.js';
import { describeConformance } from './conformance.js';
import { EXITED, NOTHING, PYTHON, script, useRunner } from './harness.js';
import { describeSupervision } from './supervision.js';

describe.runIf(process.platform === 'linux')('on Linux', () => {
  const subject = useRunner(() => openSupervisedRunner('none', PYTHON, []));

  describeConformance(subject);
  describeSupervision(subject);

  test('when the supervisor dies, the run rejects and the next gets a new one', async () => {
    const box = await subject.box();
    await expect(box.run(script(['signals_parent.py', 'SIGKILL']), NOTHING)).rejects.toThrow(/supervisor.*died/);
    expect((await box.run(script(['exits.py', '0']), NOTHING)).ending).toEqual(EXITED);
  });

  test('time spent queuing for a CPU does not count towards the wall limit', async () => {
    const { ending, usage } = await subject.run(['queues_for_cpu.py'], { limits: { wallMs: 600 }, warm: true });
    // On a machine that is loaded as well, the allowance itself may run out.
    expect(ending.kind === 'exit' || (usage.wallMs ?? 0) >= 5 * 600).toBe(true);
  });
});
