import { type Host, MissingToolError } from '../host.js';
import { withCellLines } from '../judge/cell-lines.js';
import { UnclearBuildError } from '../languages/make.js';
import { describeError } from '../messages/errors.js';
import { forAllTests, type Outcome, withoutRun } from '../model/outcome.js';
import type { Language, Program } from '../model/program.js';
import type { Test, Unit } from '../model/test.js';
import type { Isolation } from '../runner.js';
import { toolchainVersion } from './build.js';
import { type BuildVariant, BuiltProgram } from './built-program.js';
import { checkProvidedFiles } from './check-provided.js';
import { checkToolchain } from './check-toolchain.js';
import { type BuildAndRun, runWithDrivers } from './drivers.js';
import { runWalks, type Walker } from './run-walks.js';
import { scheduleUnits } from './schedule-units.js';
import { canStartWarm, failsColdToo } from './warm-start.js';

type Units = readonly Unit<Test>[];

export interface RunProgress {
  /** How many of this program's tests may run at once just now. By default, one for each job. */
  readonly maxParallelTests?: () => number;
  /** Called with the number of tests that have just finished. */
  readonly onProgress?: (tests: number) => void;
}

/** Runs programs on tests, either on this machine or on the workers of a queue. */
export interface Executor {
  readonly isolation: Isolation;
  readonly supervised: boolean;
  /** How many submissions should be under way at once. */
  readonly capacity: number;
  /** Null when the toolchain is not installed. */
  toolchainVersion(language: Language): Promise<string | null>;
  /** Returns the outcomes of each unit. A fault becomes a judge error in the outcomes. It throws only to stop the run. */
  run(program: Program, units: Units, progress: RunProgress): Promise<Outcome[][]>;
}

export function localExecutor(host: Host): Executor {
  return {
    isolation: host.runner.isolation,
    supervised: host.runner.supervised,
    capacity: host.slots.jobs,
    toolchainVersion: (language) =>
      toolchainVersion(host, language).catch((error: unknown) => {
        if (error instanceof MissingToolError) return null;
        throw error;
      }),
    run: (program, units, progress) => runUnits(host, program, units, progress),
  };
}

async function runUnits(host: Host, program: Program, units: Units, progress: RunProgress): Promise<Outcome[][]> {
  try {
    const outcomes = await runWithDrivers(host, program, units, await howToRun(host, program, progress));
    if (outcomes.flat().some(({ verdict }) => verdict === 'compile-error' || verdict === 'runtime-error')) {
      await checkToolchain(host, program);
      await checkProvidedFiles(host, program, outcomes.flat());
    }
    return outcomes.map((unit) => unit.map((outcome) => withCellLines(outcome, program)));
  } catch (error) {
    host.signal?.throwIfAborted();
    if (error instanceof MissingToolError) return forAllTests(units, withoutRun('judge-error', error.finding));
    const made = error instanceof UnclearBuildError && { made: error.made };
    return forAllTests(
      units,
      withoutRun('judge-error', { kind: 'judge-error', detail: describeError(error), ...made }),
    );
  }
}

async function howToRun(host: Host, { language }: Program, progress: RunProgress): Promise<BuildAndRun> {
  const ordinary: BuildAndRun = (program, units) => buildAndRun(host, program, units, progress);
  if (!language.memoryCheck) return ordinary;
  const { withMemoryCheck } = await import('../kinds/memory/run.js');
  const uncounted = { maxParallelTests: progress.maxParallelTests };
  return withMemoryCheck(
    host,
    language,
    ordinary,
    (variant) => (program, units) => buildAndRun(host, program, units, uncounted, variant),
  );
}

async function buildAndRun(
  host: Host,
  program: Program,
  units: Units,
  progress: RunProgress,
  variant?: BuildVariant,
): ReturnType<BuildAndRun> {
  const built = await BuiltProgram.build(host, program, variant);
  if ('log' in built) return built;
  const { maxParallelTests = (): number => host.slots.jobs, onProgress } = progress;
  const warm = host.warm && canStartWarm(program);
  const runAll = (some: Units, isWarm: boolean, onEnd?: (test: Test) => void): Promise<Outcome[][]> =>
    scheduleUnits(built, some, { warm: isWarm, maxParallelTests, onEnd });
  // A test can end twice: in a walk, and then in a run of its own.
  const ended = new Set<Test>();
  const onEnd = (test: Test): void => {
    if (!ended.has(test)) onProgress?.(1);
    ended.add(test);
  };
  const walker: Walker = {
    jobs: maxParallelTests(),
    walk: (tests, share) => built.walk(tests, share, onEnd),
    async runSeparately(tests, isWarm) {
      const own = tests.map((test) => [test]);
      return (await runAll(own, isWarm)).flat();
    },
  };
  try {
    const walked = warm && host.walks ? await runWalks(walker, units) : new Map<Test, Outcome>();
    const rest = units.filter((unit) => !unit.some((test) => walked.has(test)));
    const outcomes = await runAll(rest, warm, onEnd);
    if (warm && !(await failsColdToo(program, rest, outcomes, (some) => runAll(some, false))))
      return await runAll(units, false);
    const separate = new Map(rest.map((unit, at) => [unit, outcomes[at]]));
    return units.map((unit) => separate.get(unit) ?? unit.flatMap((test) => walked.get(test) ?? []));
  } finally {
    await built.close();
  }
}
