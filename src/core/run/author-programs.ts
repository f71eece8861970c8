/**
 * Runs the suite's own programs: the reference, generator, validator, checker and interactor. Each is built only once.
 */

import { cached, type Host } from '../host.js';
import { describeEnding, evaluatorCall, readJudgement } from '../judge/evaluator.js';
import { JudgeError } from '../messages/errors.js';
import type { Evaluator } from '../model/comparison.js';
import { START_UP_MS, TOOL_LIMITS } from '../model/limits.js';
import type { Judgement } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { Limits, Test } from '../model/test.js';
import { once } from '../once.js';
import { type Box, endedWell, type Facts, type RunRequest } from '../runner.js';
import { NO_BYTES } from '../text/bytes.js';
import { canonicalText } from '../text/canonical.js';
import { build, type Executable, openBox, planBuild, runRequest, toolchainVersion, withBuiltFiles } from './build.js';
import { machineFault, watchedBox } from './machine-faults.js';

interface Pool {
  readonly executable: Promise<Executable>;
  readonly idle: Box[];
}

export interface AuthorRun extends Pick<RunRequest, 'files' | 'collect'> {
  readonly limits: Limits;
  readonly args?: readonly string[];
  readonly input?: Uint8Array;
}

/** Pools are found by content, because a worker gets a new copy of the checker with each job. */
const pools = new WeakMap<Host, Map<string, Pool>>();
const poolKeys = new WeakMap<Program, string>();

export function runAuthorProgram(host: Host, program: Program, run: AuthorRun): Promise<Facts> {
  return withAuthorBox(host, program, (box, executable) =>
    box.run(
      { ...runRequest(executable, run.limits, run.args), files: run.files, collect: run.collect, warm: host.warm },
      run.input ?? NO_BYTES,
    ),
  );
}

/** Calls `use` with a box that is ready to run the program. The box is kept for reuse until the host closes. */
export async function withAuthorBox<T>(
  host: Host,
  program: Program,
  use: (box: Box, executable: Executable) => Promise<T>,
): Promise<T> {
  const poolsOfHost = once(pools, host, () => new Map());
  const key = once(poolKeys, program, () => canonicalText(program));
  const pool = once(poolsOfHost, key, (): Pool => ({ executable: buildOnce(host, program), idle: [] }));
  const executable = await pool.executable;
  const box = pool.idle.pop() ?? (await openBox(host, executable));
  try {
    const result = await use(
      watchedBox(box, (facts) => machineFault(facts, program)),
      executable,
    );
    pool.idle.push(box);
    return result;
  } catch (error) {
    await box.close();
    throw error;
  }
}

/** All that decides what a program does on this host, for use in a cache key. */
export async function identify(host: Host, { language, entry, files }: Program): Promise<unknown> {
  const { isolation, supervised } = host.runner;
  const toolchain = await toolchainVersion(host, language);
  return { language, entry, files, toolchain, platform: host.platform, isolation, supervised };
}

/** Returns the facts of a run that succeeded, and throws a judge error for any other. */
export function requireSuccess(facts: Facts, who: string): Facts {
  if (endedWell(facts)) return facts;
  throw new JudgeError(`${who} ${describeEnding(facts)}`);
}

async function buildOnce(host: Host, program: Program): Promise<Executable> {
  const plan = await planBuild(host, program);
  const files = await cached(host, ['build', await identify(host, program)], async () => {
    const box = await openBox(host, plan);
    const built = await build(host, plan, box).finally(() => box.close());
    if ('log' in built) throw new JudgeError(`${program.name} does not build:\n${built.log}`);
    return built.executable.files;
  });
  return withBuiltFiles(plan, files);
}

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
