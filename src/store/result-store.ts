import { inExercise } from '../core/model/exercises.js';
import type { Program } from '../core/model/program.js';
import type { Test, Unit } from '../core/model/test.js';
import { once } from '../core/once.js';
import type { ResultStore, StoredOutcomes } from '../core/run/run-tests.js';
import type { Executor } from '../core/run/run-units.js';
import { toBase64 } from '../node/files/base64.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { BUILD_ID } from '../node/files/package.js';
import type { GradedRecord } from './grading.js';
import { submissionKey } from './keys.js';
import { unitsInUse } from './prune.js';
import { newestRecordNumbers, readRecord, recordName, type SubmissionRecord, writeRecord } from './records.js';

/** An executor that gives the outcomes of one student's earlier runs. `key` is different for other runs. */
export interface OwnRuns {
  readonly executor: Executor;
  readonly key: string;
}

/** The outcomes of one class on one suite, kept as records in the output folder. */
export class FolderStore {
  /** By id, for each submission that has been saved: one record for each of its programs. */
  readonly saved = new Map<string, GradedRecord[]>();
  /** By id, how many of its tests were not run again. */
  readonly reused = new Map<string, number>();
  /** The number of each submission's newest record, at the start of this grading. */
  readonly #newest: ReadonlyMap<string, number>;
  #unitsToKeep: ReadonlySet<string> | undefined;

  /** `keys` has the key of each unit, by the unit's first test. With `fresh`, stored outcomes are ignored. */
  constructor(
    private readonly executor: Executor,
    private readonly keys: ReadonlyMap<Test | undefined, string>,
    private readonly out: string,
    private readonly options: {
      readonly fresh?: boolean;
      readonly cold?: boolean;
      readonly onWarning?: (warning: string) => void;
    },
  ) {
    this.#newest = newestRecordNumbers(out);
  }

  of(id: string, own: OwnRuns = { executor: this.executor, key: '' }): ResultStore {
    return { open: (program, units) => this.#open(id, own, program, units) };
  }

  async #open(id: string, own: OwnRuns, program: Program, units: readonly Unit<Test>[]): Promise<StoredOutcomes> {
    const { fresh, cold, onWarning } = this.options;
    const exercise = units[0]?.[0]?.exercise;
    const keys = units.map(([first]) => this.keys.get(first) ?? '');
    const key = await submissionKey(own.executor, inExercise(exercise, id) + own.key, program, cold);
    const number = this.#newest.get(key) ?? 0;
    const newest = fresh || number === 0 ? undefined : recordName(key, number);
    const stored = newest ? readRecord(this.out, newest)?.outcomes : undefined;
    if (newest && !stored) onWarning?.(`the stored results of ${id} are damaged, so its tests are run again`);
    return {
      outcomes: keys.map((unit) => stored?.[unit]),
      save: async (outcomes, reused) => {
        const changed = keys.flatMap((unit, at) =>
          outcomes[at]?.length && outcomes[at] !== stored?.[unit] ? [[unit, outcomes[at]] as const] : [],
        );
        const files = program.files.filter((file) => !file.provided);
        const name = newest && changed.length === 0 ? newest : recordName(key, number + 1);
        if (name !== newest)
          await this.#write(name, own.executor, { ...program, files }, { ...stored, ...Object.fromEntries(changed) });
        const hash = fingerprint([program.entry, files]).slice(0, 16);
        once(this.saved, id, () => []).push({ id, ...(exercise && { exercise }), name, files: hash });
        this.reused.set(id, (this.reused.get(id) ?? 0) + reused);
      },
    };
  }

  async #write(
    name: string,
    executor: Executor,
    { files, language }: Program,
    outcomes: SubmissionRecord['outcomes'],
  ): Promise<void> {
    this.#unitsToKeep ??= new Set([...this.keys.values(), ...unitsInUse(this.out)]);
    writeRecord(this.out, name, {
      files: files.map(({ path, content, executable }) => ({ path, content: toBase64(content), executable })),
      versions: { aval: BUILD_ID, toolchain: await executor.toolchainVersion(language) },
      outcomes: Object.fromEntries(Object.entries(outcomes).filter(([unit]) => this.#unitsToKeep?.has(unit))),
    });
  }
}
