/** The pipeline for one program: build it, run its tests, and make sure of any failure that might not be its own. */

import type { Session } from '../../node/host.js';
import { describeError } from '../messages/errors.js';
import { type Outcome, withoutRun } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { Suite, Test } from '../model/suite.js';
import { type Unit, unitsOf } from '../model/units.js';
import type { Judged } from '../score/test-results.js';
import { build, MissingToolError, unbuilt } from './build.js';
import { Trial } from './built-program.js';
import { proveLanguage } from './check-toolchain.js';

export interface JudgeOptions {
  /** Over how many jobs this program may spread just now. By default, all. */
  readonly width?: () => number;
  /** Told how many more tests have been run. */
  readonly onProgress?: (tests: number) => void;
}

/** Judges a program on all of a suite's tests, in the suite's order. */
export async function judgeOnSuite(
  session: Session,
  program: Program,
  suite: Pick<Suite, 'tests' | 'groups'>,
  options: JudgeOptions = {},
): Promise<Judged[]> {
  const units = unitsOf(suite.tests, suite.groups);
  return inOrder(
    suite.tests,
    units,
    await judgeUnits(session, withoutOutputFiles(program, suite.tests), units, options),
  );
}

/** Pairs each test with its outcome, given the outcomes unit by unit. */
export function inOrder(
  tests: readonly Test[],
  units: readonly Unit<Test>[],
  outcomes: readonly (readonly Outcome[])[],
): Judged[] {
  const byTest = new Map(
    units.flatMap((unit, at) => unit.map((test, index) => [test, outcomes[at]?.[index]] as const)),
  );
  return tests.map((test) => ({
    test,
    outcome:
      byTest.get(test) ?? withoutRun('judge-error', { kind: 'judge-error', detail: 'no result came for this test' }),
  }));
}

/** The outcomes of each unit. Only an interrupt rejects: any other fault is a judge error in the outcomes. */
export async function judgeUnits(
  session: Session,
  program: Program,
  units: readonly Unit<Test>[],
  options: JudgeOptions = {},
): Promise<Outcome[][]> {
  try {
    const outcomes = await buildAndRun(session, program, units, options);
    if (
      outcomes.some((unit) => unit.some(({ verdict }) => verdict === 'compile-error' || verdict === 'runtime-error'))
    ) {
      await proveLanguage(
        session,
        program.language,
        program.files.filter((file) => file.provided),
      );
    }
    return outcomes;
  } catch (error) {
    session.throwIfInterrupted();
    const outcome = withoutRun(
      'judge-error',
      error instanceof MissingToolError ? error.finding : { kind: 'judge-error', detail: describeError(error) },
    );
    return units.map((unit) => unit.map(() => outcome));
  }
}

/** Builds a program. The caller closes the trial. */
export async function openTrial(session: Session, program: Program): Promise<Trial | { readonly log: string }> {
  const source = unbuilt(program, await session.toolchain(program.language));
  const box = await session.openBox(source);
  const built = await session.slots
    .share(() => build(source, box, session.warm))
    .catch(async (error: unknown) => {
      await box.close();
      throw error;
    });
  if (!('log' in built)) return new Trial(session, built.executable, box);
  await box.close();
  return built;
}

async function buildAndRun(
  session: Session,
  program: Program,
  units: readonly Unit<Test>[],
  options: JudgeOptions,
): Promise<Outcome[][]> {
  const trial = await openTrial(session, program);
  if ('log' in trial) {
    const outcome = withoutRun('compile-error', { kind: 'build-failed', log: trial.log });
    return units.map((unit) => unit.map(() => outcome));
  }
  const width = options.width ?? ((): number => session.slots.jobs);
  const warm = session.warm && program.language.run[0] === 'python3';
  try {
    const outcomes = await spread(units, width, (unit) =>
      trial.run(unit, warm).finally(() => options.onProgress?.(unit.length)),
    );
    if (!warm || (await failsColdToo(trial, units, outcomes))) return outcomes;
    return await spread(units, width, (unit) => trial.run(unit, false));
  } finally {
    await trial.close();
  }
}

/** A leftover from the student's own run would pass for the program's work, or spoil one that appends. */
export function withoutOutputFiles(program: Program, tests: readonly Test[]): Program {
  const written = new Set(
    tests.flatMap(({ task }) => (task.kind === 'plain' ? task.outputFiles.map((file) => file.path) : [])),
  );
  return { ...program, files: program.files.filter((file) => file.provided || !written.has(file.path)) };
}

/** The net under the warm start: the first failure must happen again in a fresh interpreter. */
async function failsColdToo(
  trial: Trial,
  units: readonly Unit<Test>[],
  outcomes: readonly (readonly Outcome[])[],
): Promise<boolean> {
  const at = outcomes.findIndex((unit) =>
    unit.some(({ verdict }) => verdict !== 'accepted' && verdict !== 'judge-error'),
  );
  const unit = units[at];
  return (
    !unit || (await trial.run(unit, false)).every(({ verdict }, index) => verdict === outcomes[at]?.[index]?.verdict)
  );
}

/** Maps items in order, `width()` at a time. The width may grow on the way, as the rest of a class finishes. */
async function spread<Item, Result>(
  items: readonly Item[],
  width: () => number,
  map: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const queue = items.entries();
  const lanes: Promise<void>[] = [];
  let started = 0;
  const lane = async (): Promise<void> => {
    started++;
    for (const [index, item] of queue) {
      const result = map(item);
      if (started < width() && index + 1 < items.length) open();
      results[index] = await result;
    }
  };
  const open = (): void => {
    const running = lane();
    // It is awaited below, perhaps long after it fails.
    running.catch(() => {});
    lanes.push(running);
  };
  open();
  for (const running of lanes) await running;
  return results;
}
