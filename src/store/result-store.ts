import type { Program } from '../core/model/program.js';
import type { ResultStore, StoredOutcomes } from '../core/run/run-tests.js';
import type { Executor } from '../core/run/run-units.js';
import { toBase64 } from '../node/files/base64.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { BUILD_ID } from '../node/files/package.js';
import type { GradedRecord } from './grading.js';
import { submissionKey } from './keys.js';
import { unitsInUse } from './prune.js';
import { newestRecordNumbers, readRecord, recordName, type SubmissionRecord, writeRecord } from './records.js';

/** The outcomes of one class on one suite, kept as records in the output folder. */
export class FolderStore {
  /** By id, for each submission that has been saved. */
  readonly saved = new Map<string, GradedRecord>();
  /** How many of their tests were not run again. */
  reused = 0;
  /** The number of each submission's newest record, at the start of this grading. */
  readonly #newest: ReadonlyMap<string, number>;
  #unitsToKeep: ReadonlySet<string> | undefined;

  /** `keys` come from `unitKeys`, in the order of the suite's units. With `fresh`, stored outcomes are ignored. */
  constructor(
    private readonly executor: Executor,
    private readonly keys: readonly string[],
    private readonly out: string,
    private readonly options: {
      readonly fresh?: boolean;
      readonly cold?: boolean;
      readonly onWarning?: (warning: string) => void;
    },
  ) {
    this.#newest = newestRecordNumbers(out);
  }

  of(id: string): ResultStore {
    return { open: (program) => this.#open(id, program) };
  }

  async #open(id: string, program: Program): Promise<StoredOutcomes> {
    const { fresh, cold, onWarning } = this.options;
    const key = await submissionKey(this.executor, id, program, cold);
    const number = this.#newest.get(key) ?? 0;
    const newest = fresh || number === 0 ? undefined : recordName(key, number);
    const stored = newest ? readRecord(this.out, newest)?.outcomes : undefined;
    if (newest && !stored) onWarning?.(`the stored results of ${id} are damaged, so its tests are run again`);
    return {
      outcomes: this.keys.map((unit) => stored?.[unit]),
      save: async (outcomes, reused) => {
        const changed = this.keys.flatMap((unit, at) =>
          outcomes[at]?.length && outcomes[at] !== stored?.[unit] ? [[unit, outcomes[at]] as const] : [],
        );
        const files = program.files.filter((file) => !file.provided);
        const name = newest && changed.length === 0 ? newest : recordName(key, number + 1);
        if (name !== newest)
          await this.#write(name, { ...program, files }, { ...stored, ...Object.fromEntries(changed) });
        this.saved.set(id, { id, name, files: fingerprint([program.entry, files]).slice(0, 16) });
        this.reused += reused;
      },
    };
  }

  async #write(name: string, { files, language }: Program, outcomes: SubmissionRecord['outcomes']): Promise<void> {
    this.#unitsToKeep ??= new Set([...this.keys, ...unitsInUse(this.out)]);
    writeRecord(this.out, name, {
      files: files.map(({ path, content, executable }) => ({ path, content: toBase64(content), executable })),
      versions: { aval: BUILD_ID, toolchain: await this.executor.toolchainVersion(language) },
      outcomes: Object.fromEntries(Object.entries(outcomes).filter(([unit]) => this.#unitsToKeep?.has(unit))),
    });
  }
}
