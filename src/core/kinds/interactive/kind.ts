import type { Session } from '../../../node/host.js';
import { type Channel, holdDialogue } from '../../dialogue/engine.js';
import { startGame } from '../../dialogue/games.js';
import { type Dialogue, judgeDialogue } from '../../dialogue/judge.js';
import { evaluatorCall, type Ruling, readRuling, TESTLIB_OUTPUT } from '../../judge/evaluator.js';
import { type Limits, TOOL_LIMITS } from '../../model/limits.js';
import { type Outcome, withoutRun } from '../../model/outcome.js';
import type { Evaluator, InteractiveTask, Test } from '../../model/suite.js';
import { runAuthorProgram, withAuthorBox } from '../../run/author-programs.js';
import { type Executable, runRequest } from '../../run/build.js';
import type { Box, RunRequest } from '../../runner.js';
import { judgePlain } from '../plain/judge.js';
import { Interactor } from './interactor.js';

export interface Attempt {
  readonly warm: boolean;
  /** The program is stopped only at this many times its CPU limit. */
  readonly headroom: number;
  readonly keepFolder: boolean;
}

const START_UP_MS = 1000;
const EVALUATOR_MS = 20_000;

/** Runs a built program on one test, once, and judges it. */
export async function runTest(
  session: Session,
  box: Box,
  executable: Executable,
  test: Test,
  attempt: Attempt,
): Promise<Outcome> {
  const { task, limits } = test;
  const { program } = executable;
  const enforced = session.runner.supervised
    ? { ...limits, cpuMs: Math.ceil(limits.cpuMs * attempt.headroom) }
    : { ...limits, wallMs: Math.min(limits.wallMs, limits.cpuMs + START_UP_MS) };
  const request = {
    ...runRequest(executable, enforced, test.args),
    files: test.data,
    warm: attempt.warm,
    keepFolder: attempt.keepFolder,
  };
  switch (task.kind) {
    case 'plain': {
      const facts = await box.run({ ...request, collect: task.outputFiles.map((file) => file.path) }, task.input);
      const endedWell = facts.ending.kind === 'exit' && facts.ending.status === 0;
      const checker = task.compare.mode === 'checker' && endedWell ? task.compare.checker : undefined;
      const ruling = checker && (await askChecker(session, checker, task.input, task.expected, facts.stdout));
      return judgePlain({ program, task, limits, facts, ruling });
    }
    case 'game':
      return judgeDialogue(await holdDialogue(box, request, (channel) => startGame(task, channel)), program, limits);
    case 'interactive':
      return judgeDialogue(await interact(session, box, request, task), program, limits);
    case 'broken':
      return withoutRun('judge-error', { kind: 'judge-error', detail: task.reason });
  }
}

async function askChecker(
  session: Session,
  checker: Evaluator,
  input: Buffer,
  answer: Buffer,
  output: Buffer,
): Promise<Ruling> {
  const call = evaluatorCall(checker, input, answer, output);
  const stdin = checker.protocol === 'kattis' ? output : undefined;
  return readRuling(
    checker,
    await runAuthorProgram(session, checker.program, { ...call, input: stdin, limits: evaluatorLimits(checker, 0) }),
  );
}

function interact(session: Session, box: Box, request: RunRequest, task: InteractiveTask): Promise<Dialogue> {
  return withAuthorBox(session, task.interactor.program, async (interactorBox, executable) => {
    const { args, files, collect } = evaluatorCall(task.interactor, task.input, task.answer);
    // It must outlast the program, whose wall limit stretches on a loaded machine.
    const limits = evaluatorLimits(task.interactor, 6 * request.limits.wallMs + 6000);
    const own = { ...runRequest(executable, limits, args), files, collect, warm: session.warm };
    let interactor: Interactor | undefined;
    const dialogue = await holdDialogue(box, request, (channel: Channel) => {
      interactor = new Interactor(task.interactor, interactorBox, own, channel);
      return interactor;
    });
    if (!task.checker || dialogue.ruling.verdict !== 'accepted') return dialogue;
    const log =
      (await interactor?.facts)?.files.find((file) => file.path === TESTLIB_OUTPUT)?.content ?? Buffer.alloc(0);
    return { ...dialogue, early: false, ruling: await askChecker(session, task.checker, task.input, task.answer, log) };
  });
}

function evaluatorLimits({ timeMs = EVALUATOR_MS }: Evaluator, waitingMs: number): Limits {
  return { ...TOOL_LIMITS, cpuMs: timeMs, wallMs: timeMs + START_UP_MS + waitingMs };
}
