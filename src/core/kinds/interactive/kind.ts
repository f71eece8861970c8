import { runDialogue } from '../../dialogue/run-dialogue.js';
import { evaluatorCall, TESTLIB_OUTPUT } from '../../judge/evaluator.js';
import type { Outcome } from '../../model/outcome.js';
import type { Test } from '../../model/test.js';
import { withAuthorBox } from '../../run/author-programs.js';
import { runRequest } from '../../run/build.js';
import { evaluatorLimits, runChecker } from '../../run/evaluators.js';
import { NO_BYTES } from '../../text/bytes.js';
import { excerptOf } from '../../text/excerpt.js';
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
    return runDialogue(context, test.limits, (channel) => {
      const partner = new Interactor(interactor, box, own, channel);
      return {
        receive: (piece) => partner.receive(piece),
        isWaiting: () => partner.isWaiting(),
        async conclude(facts, stalled) {
          const conclusion = await partner.conclude(facts, stalled);
          if (!checker || conclusion.judgement.verdict !== 'accepted') return conclusion;
          const log = (await partner.facts).files.find((file) => file.path === TESTLIB_OUTPUT)?.content ?? NO_BYTES;
          return { early: false, judgement: await runChecker(host, checker, test, log) };
        },
      };
    });
  });
}
