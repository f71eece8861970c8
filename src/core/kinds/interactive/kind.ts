import { runDialogue } from '../../dialogue/run-dialogue.js';
import { evaluatorCall } from '../../judge/evaluator.js';
import type { Outcome } from '../../model/outcome.js';
import type { Test } from '../../model/test.js';
import { evaluatorLimits, runChecker, withAuthorBox } from '../../run/author-programs.js';
import { runRequest } from '../../run/build.js';
import { excerptOf } from '../../text/decode.js';
import type { RunContext, TestKind } from '../kind.js';
import { interactiveFormat } from './format.js';
import { Interactor } from './interactor.js';
import { type InteractiveTask, InteractiveTaskSchema } from './task.js';

export const interactive: TestKind<InteractiveTask> = {
  name: 'interactive',
  taskSchema: InteractiveTaskSchema,
  format: interactiveFormat,
  run: interact,
  identify: ({ task, input, expected }) => ({ ...task, input, answer: expected }),
  programs: ({ interactor, checker }) => [interactor, checker].flatMap((each) => each?.program ?? []),
  preview: ({ input }) => ({ input: excerptOf(input) }),
};

function interact(context: RunContext, test: Test<InteractiveTask>): Promise<Outcome> {
  const { host, request } = context;
  const { interactor, checker } = test.task;
  return withAuthorBox(host, interactor.program, (box, executable) => {
    const { args, files, collect } = evaluatorCall(interactor, test.input, test.expected);
    // The interactor must outlast the program, whose wall limit grows on a busy machine.
    const limits = evaluatorLimits(interactor, 6 * request.limits.wallMs + 6000);
    const own = { ...runRequest(executable, limits, args), files, collect, warm: host.warm };
    const checkLog = checker && ((log: Uint8Array) => runChecker(host, checker, test, log));
    return runDialogue(context, test.limits, (channel) => new Interactor(interactor, box, own, channel, checkLog));
  });
}
