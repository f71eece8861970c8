/**
 * The outcomes of all runs of one attempt on one version of a suite. They are recorded once. Every later grade is worked
 * out from them, so an extension, a mark or a new aval never runs a student's program again.
 */
import * as z from 'zod';
import { forAllTests, judgeErrorOutcome, type Outcome } from '../../core/model/outcome.js';
import type { Program } from '../../core/model/program.js';
import { boolean, type Data, string, strings } from '../../core/model/schema.js';
import type { Test, Unit } from '../../core/model/test.js';
import { isNearTimeLimit } from '../../core/run/built-program.js';
import { mayHaveBeenKilled } from '../../core/run/machine-faults.js';
import { hasJudgeError, isReusable } from '../../core/run/reuse.js';
import type { Executor, RunProgress } from '../../core/run/run-units.js';
import { ISOLATIONS } from '../../core/runner.js';
import { OutcomeSchema } from '../../core/schemas.js';
import { fingerprint } from '../../node/files/fingerprint.js';
import { submissionKey } from '../../store/keys.js';

/** `tests` are ids. `key` and the program's `key` are those of `store/keys.ts`. They say when a regrade may reuse it. */
const UnitSchema = z.object({ tests: strings, key: string.optional(), outcomes: z.array(OutcomeSchema) });

/** `files` is a hash. */
const ProgramSchema = z.object({
  files: string,
  key: string,
  language: string,
  toolchain: string.nullable(),
  units: z.array(UnitSchema),
});

export const RunsSchema = z.object({
  isolation: z.enum(ISOLATIONS),
  supervised: boolean,
  programs: z.array(ProgramSchema),
  /** Why the attempt could not be graded. */
  fault: string.optional(),
});

export type Runs = Data<typeof RunsSchema>;

export const NO_RUNS: Runs = { isolation: 'none', supervised: false, programs: [] };

type RecordedUnit = Data<typeof UnitSchema>;
type RecordedProgram = Omit<Data<typeof ProgramSchema>, 'units'> & { readonly units: RecordedUnit[] };

interface Recording {
  /** By `nameOfUnit`. A unit that has no key is always run. */
  readonly unitKeys: ReadonlyMap<string, string>;
  /** Without `isFinal`, the failures that a busy machine may have caused are not reused. */
  readonly earlier?: { readonly runs: Runs; readonly isFinal: boolean };
  readonly cold?: boolean;
}

/** Runs each unit once, unless an earlier result has its outcomes. */
export class RunRecorder {
  readonly executor: Executor;
  /** Of the runs that were made now. */
  readonly doubts = new Set<'busy-machine' | 'judge-error'>();
  readonly #programs = new Map<string, RecordedProgram>();

  constructor(
    private readonly real: Executor,
    private readonly recording: Recording,
  ) {
    this.executor = { ...real, run: (program, units, progress) => this.#run(program, units, progress) };
  }

  get runs(): Runs {
    return { isolation: this.real.isolation, supervised: this.real.supervised, programs: [...this.#programs.values()] };
  }

  async #run(program: Program, units: readonly Unit<Test>[], progress: RunProgress): Promise<Outcome[][]> {
    const recorded = await this.#recordOf(program);
    const done = outcomesByUnit(recorded.units);
    const add = (unit: Unit<Test>, outcomes: readonly Outcome[]): void => {
      const name = nameOfUnit(unit);
      done.set(name, outcomes);
      recorded.units.push({ tests: unit.map(({ id }) => id), key: this.recording.unitKeys.get(name), outcomes });
    };
    const earlier = this.#earlierOutcomes(program, recorded.key);
    const missing: Unit<Test>[] = [];
    for (const unit of units.filter((each) => !done.has(nameOfUnit(each)))) {
      const outcomes = earlier(unit);
      if (outcomes) add(unit, outcomes);
      else missing.push(unit);
    }
    const ran = missing.length > 0 ? await this.real.run(program, missing, progress) : [];
    for (const [at, unit] of missing.entries()) {
      const outcomes = ran[at] ?? [];
      add(unit, outcomes);
      if (hasJudgeError(outcomes)) this.doubts.add('judge-error');
      if (needsQuietRun(unit, outcomes)) this.doubts.add('busy-machine');
    }
    return units.map((unit) => [...(done.get(nameOfUnit(unit)) ?? [])]);
  }

  async #recordOf(program: Program): Promise<RecordedProgram> {
    const files = hashOfProgram(program);
    const recorded = this.#programs.get(files) ?? {
      files,
      key: await submissionKey(this.real, '', program, this.recording.cold),
      language: program.language.id,
      toolchain: await this.real.toolchainVersion(program.language),
      units: [],
    };
    this.#programs.set(files, recorded);
    return recorded;
  }

  #earlierOutcomes({ language }: Program, key: string): (unit: Unit<Test>) => readonly Outcome[] | undefined {
    const { earlier, unitKeys } = this.recording;
    const units = earlier?.runs.programs.find((each) => each.key === key)?.units ?? [];
    const byKey = new Map(units.map((unit) => [unit.key, unit.outcomes]));
    return (unit) => {
      const outcomes = byKey.get(unitKeys.get(nameOfUnit(unit)) ?? '');
      const isSure = outcomes && isReusable(outcomes, language) && (earlier?.isFinal || !needsQuietRun(unit, outcomes));
      return isSure ? outcomes : undefined;
    };
  }
}

/** Gives the recorded outcomes, and runs nothing. */
export function replay({ isolation, supervised, programs, fault }: Runs): Executor {
  const notRun = judgeErrorOutcome(fault ?? 'this test has not been run on these files');
  return {
    isolation,
    supervised,
    capacity: 1,
    toolchainVersion: async ({ id }) => programs.find(({ language }) => language === id)?.toolchain ?? null,
    async run(program, units) {
      const files = hashOfProgram(program);
      const done = outcomesByUnit(programs.find((each) => each.files === files)?.units ?? []);
      return units.map((unit) => [...(done.get(nameOfUnit(unit)) ?? forAllTests([unit], notRun).flat())]);
    },
  };
}

export function nameOfUnit(unit: Unit<Test>): string {
  return JSON.stringify(unit.map(({ id }) => id));
}

function outcomesByUnit(units: readonly RecordedUnit[]): Map<string, readonly Outcome[]> {
  return new Map(units.map(({ tests, outcomes }) => [JSON.stringify(tests), outcomes]));
}

/** Data folders hold this hash, so its method must not change. */
function hashOfProgram({ language, entry, files }: Program): string {
  return fingerprint([language.id, entry, files.map(({ path, content }) => [path, content])]);
}

function needsQuietRun(unit: Unit<Test>, outcomes: readonly Outcome[]): boolean {
  return unit.some((test, at) => isNearTimeLimit(test, outcomes[at])) || outcomes.some(mayHaveBeenKilled);
}
