import type { Host } from '../host.js';
import { evaluatorCall, readJudgement } from '../judge/evaluator.js';
import type { Evaluator } from '../model/comparison.js';
import { START_UP_MS, TOOL_LIMITS } from '../model/limits.js';
import type { Judgement } from '../model/outcome.js';
import type { Limits, Test } from '../model/test.js';
import { runAuthorProgram } from './author-programs.js';

const EVALUATOR_MS = 20_000;

export async function runChecker(
  host: Host,
  checker: Evaluator,
  { input, expected }: Test,
  output: Uint8Array,
): Promise<Judgement> {
  const call = evaluatorCall(checker, input, expected, output);
  const run = { ...call, input: checker.protocol === 'kattis' ? output : undefined, limits: evaluatorLimits(checker) };
  return readJudgement(checker, await runAuthorProgram(host, checker.program, run));
}

/** `waitingMs` is the time that an interactor may spend waiting for the program. */
export function evaluatorLimits({ timeMs = EVALUATOR_MS }: Evaluator, waitingMs = 0): Limits {
  return { ...TOOL_LIMITS, cpuMs: timeMs, wallMs: timeMs + START_UP_MS + waitingMs };
}
