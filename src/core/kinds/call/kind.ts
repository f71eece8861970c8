import type { Test, TestDraft, Unit } from '../../model/test.js';
import { NO_BYTES } from '../../text/bytes.js';
import { excerptOf } from '../../text/decode.js';
import type { TestKind } from '../kind.js';
import { callFormat } from './format.js';
import { nameCallMistake, sayCallFinding } from './messages.js';
import { CallFindingSchema, type CallTask, CallTaskSchema } from './model.js';

/** The code that makes and judges calls is loaded only when a suite has one. */
export const call: TestKind<CallTask> = {
  name: 'call',
  taskSchema: CallTaskSchema,
  findingSchema: CallFindingSchema,
  format: callFormat,
  prepare: (host, reference, unit: Unit<TestDraft<Uint8Array> & { readonly task: CallTask }>) =>
    Promise.all(
      unit.map(async (draft): Promise<Test<CallTask>> => {
        const test = { ...draft, expected: draft.expected ?? NO_BYTES, outputFiles: [] };
        if (!reference || test.task.returns || test.task.raises) return test;
        const { referenceValue } = await import('./expected.js');
        return { ...test, task: { ...test.task, returns: await referenceValue(host, reference, test) } };
      }),
    ),
  drivers: async (host, program, tests) => (await import('./drivers.js')).callDrivers(host, program, tests),
  async run({ host, box, program, request }, test) {
    const [{ makeCall }, { judgeCall }] = await Promise.all([import('./result.js'), import('./judge.js')]);
    return judgeCall(host, await makeCall(host, box, program, request, test), test);
  },
  identify: ({ task, input, expected }) => ({ ...task, input, expected }),
  preview: ({ input }) => (input.length > 0 ? { input: excerptOf(input) } : {}),
  sayFinding: sayCallFinding,
  nameMistake: nameCallMistake,
};
