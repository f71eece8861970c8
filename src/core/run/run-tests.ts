import type { Host } from '../host.js';
import { judgeErrorOutcome, type Outcome, type TestRun } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { Suite } from '../model/suite.js';
import { type Test, type Unit, unitsOf } from '../model/test.js';
import { failAlike, hasJudgeError, isReusable } from './reuse.js';
import { type Executor, localExecutor, type RunProgress } from './run-units.js';

/** Keeps outcomes from one grading to the next. `store/result-store.ts` keeps them in the output folder. */
export interface ResultStore {
  open(program: Program, units: readonly Unit<Test>[]): Promise<StoredOutcomes>;
}

/** One program's outcomes, with one item for each unit. */
export interface StoredOutcomes {
  readonly outcomes: readonly (readonly Outcome[] | undefined)[];
  /** `reused` counts the tests whose stored outcome still holds. */
  save(outcomes: readonly (readonly Outcome[])[], reused: number): Promise<void>;
}

export interface RunTestsOptions extends RunProgress {
  /** By default, programs run on the host. */
  readonly executor?: Executor;
  readonly store?: ResultStore;
}

/** Runs a program on those tests of a suite that have no stored outcome. The result has every test, in order. */
export async function runTests(
  host: Host,
  given: Program,
  suite: Pick<Suite, 'tests' | 'groups'>,
  { executor = localExecutor(host), store, ...progress }: RunTestsOptions = {},
): Promise<TestRun[]> {
  const program = withoutOutputFiles(given, suite.tests);
  const units = unitsOf(suite.tests, suite.groups);
  const stored = await store?.open(program, units);
  const missing = units.filter((_, at) => {
    const known = stored?.outcomes[at];
    return !known || !isReusable(known, program.language);
  });

  let unreported = suite.tests.length;
  const onProgress = (tests: number): void => {
    unreported -= tests;
    progress.onProgress?.(tests);
  };
  onProgress(suite.tests.length - missing.flat().length);
  const ran = missing.length > 0 ? await executor.run(program, missing, { ...progress, onProgress }) : [];
  onProgress(unreported);

  const byUnit = new Map(missing.map((unit, at) => [unit, ran[at]]));
  const outcomes = units.map((unit, at) => {
    const [known, now] = [stored?.outcomes[at], byUnit.get(unit)];
    // If the same failure happens again, the stored outcomes stay, so that repeating a command stores nothing new.
    return (!now || (known && failAlike(known, now)) ? known : now) ?? [];
  });
  const reused = outcomes.filter((each, at) => each === stored?.outcomes[at] && !hasJudgeError(each));
  await stored?.save(outcomes, reused.flat().length);
  const byTest = new Map(
    units.flatMap((unit, at) => unit.map((test, index) => [test, outcomes[at]?.[index]] as const)),
  );
  return suite.tests.map((test) => ({
    test,
    outcome: byTest.get(test) ?? judgeErrorOutcome('no result came for this test'),
  }));
}

/** An output file left over from the student's own run could pass as the program's work, or spoil a program that appends. */
function withoutOutputFiles(program: Program, tests: readonly Test[]): Program {
  const written = new Set(tests.flatMap(({ outputFiles }) => outputFiles.map((file) => file.path)));
  return { ...program, files: program.files.filter((file) => file.provided || !written.has(file.path)) };
}
