import pLimit from 'p-limit';
import type { Judge } from '../batch/executor.js';
import type { Outcome } from '../core/model/outcome.js';
import type { Program } from '../core/model/program.js';
import type { Suite, Test } from '../core/model/suite.js';
import { type Unit, unitsOf } from '../core/model/units.js';
import { inOrder, withoutOutputFiles } from '../core/run/run-tests.js';
import type { Judged } from '../core/score/test-results.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { BUILD_ID } from '../node/files/package.js';
import { submissionKey, unitKeys } from './keys.js';
import { unitsInUse } from './prune.js';
import { Records, readRecord, type SubmissionRecord } from './records.js';

type Tests = Pick<Suite, 'tests' | 'groups'>;

export interface BatchOptions {
  /** The output folder, which holds the stored results. */
  readonly out: string;
  /** Runs everything, whatever is stored. */
  readonly fresh?: boolean;
  readonly onWarning?: (warning: string) => void;
  /** Told how many more tests are done. */
  readonly onProgress?: (tests: number) => void;
}

export interface JudgedSubmission {
  readonly judged: readonly Judged[];
  /** The name of its record. */
  readonly record: string;
  /** A hash of the student's own files. */
  readonly files: string;
  readonly reused: number;
}

/** Where a test's outcome is in a record. */
export interface OutcomeAddress {
  readonly unit: string;
  readonly index: number;
}

/** Judges a class on one suite, running only what is not stored, and storing each submission as it is done. */
export class Batch {
  readonly #judge: Judge;
  readonly #suite: Tests;
  readonly #options: BatchOptions;
  readonly #units: readonly { readonly key: string; readonly tests: Unit<Test> }[];
  readonly #records: Records;
  #unitsToKeep: ReadonlySet<string> | undefined;
  #unfinished = 1;

  static async open(judge: Judge, suite: Tests, options: BatchOptions): Promise<Batch> {
    const units = unitsOf(suite.tests, suite.groups);
    return new Batch(judge, suite, options, units, await unitKeys(judge, units));
  }

  private constructor(
    judge: Judge,
    suite: Tests,
    options: BatchOptions,
    units: readonly Unit<Test>[],
    keys: readonly string[],
  ) {
    this.#judge = judge;
    this.#suite = suite;
    this.#options = options;
    this.#units = units.map((tests, at) => ({ key: keys[at] ?? '', tests }));
    this.#records = new Records(options.out);
  }

  /** By test id. */
  addresses(): Map<string, OutcomeAddress> {
    return new Map(
      this.#units.flatMap(({ key, tests }) => tests.map((test, index) => [test.id, { unit: key, index }] as const)),
    );
  }

  /** Maps submissions a few at a time, so that only those under way are in memory. After a failure, no more start. */
  async map<Item, Result>(items: readonly Item[], grade: (item: Item) => Promise<Result>): Promise<Result[]> {
    this.#unfinished = items.length;
    const failures: unknown[] = [];
    const results = await pLimit(this.#judge.capacity).map(items, async (item) => {
      try {
        return failures.length === 0 ? [await grade(item)] : [];
      } catch (error) {
        failures.push(error);
        return [];
      } finally {
        this.#unfinished--;
      }
    });
    if (failures.length > 0) throw failures[0];
    return results.flat();
  }

  async judge(id: string, handedIn: Program): Promise<JudgedSubmission> {
    const program = withoutOutputFiles(handedIn, this.#suite.tests);
    const key = await submissionKey(this.#judge, id, program);
    const name = this.#options.fresh ? undefined : this.#records.newest(key);
    const stored = this.#stored(id, name);
    const missing = this.#units.filter((unit) => stored[unit.key]?.some(isJudgeError) ?? true);
    const toRun = missing.reduce((total, unit) => total + unit.tests.length, 0);
    const reused = this.#suite.tests.length - toRun;
    this.#options.onProgress?.(reused);
    const ran = await this.#run(
      program,
      missing.map((unit) => unit.tests),
      toRun,
    );
    // A judge error that only happens again is no news, and must not make the store grow.
    const news = missing.flatMap(({ key }, at) => {
      const now = ran[at] ?? [];
      return now.length > 0 && gist(now) !== gist(stored[key] ?? []) ? [[key, now] as const] : [];
    });
    const outcomes = { ...stored, ...Object.fromEntries(news) };
    const own = program.files.filter((file) => !file.provided);
    const record = name && news.length === 0 ? name : await this.#store(key, { ...program, files: own }, outcomes);
    const judged = inOrder(
      this.#suite.tests,
      this.#units.map((unit) => unit.tests),
      this.#units.map((unit) => outcomes[unit.key] ?? []),
    );
    return { judged, record, files: fingerprint([program.entry, own]).slice(0, 16), reused };
  }

  #stored(id: string, name: string | undefined): SubmissionRecord['outcomes'] {
    const record = name ? readRecord(this.#options.out, name) : undefined;
    if (name && !record)
      this.#options.onWarning?.(`the stored results of ${id} are damaged, so its tests are run again`);
    return record?.outcomes ?? {};
  }

  async #store(key: string, { files, language }: Program, outcomes: SubmissionRecord['outcomes']): Promise<string> {
    this.#unitsToKeep ??= new Set([...this.#units.map((unit) => unit.key), ...unitsInUse(this.#options.out)]);
    return this.#records.add(key, {
      files: files.map(({ path, content, executable }) => ({ path, content: content.toString('base64'), executable })),
      versions: { aval: BUILD_ID, toolchain: await this.#judge.toolchainVersion(language) },
      outcomes: Object.fromEntries(Object.entries(outcomes).filter(([unit]) => this.#unitsToKeep?.has(unit))),
    });
  }

  async #run(program: Program, units: readonly Unit<Test>[], tests: number): Promise<Outcome[][]> {
    if (units.length === 0) return [];
    let unreported = tests;
    const onProgress = (done: number): void => {
      unreported -= done;
      this.#options.onProgress?.(done);
    };
    // The last few submissions spread over the jobs that the others have left.
    const width = (): number => Math.max(1, Math.floor(this.#judge.capacity / Math.max(1, this.#unfinished)));
    const outcomes = await this.#judge.judge(program, units, { width, onProgress });
    onProgress(unreported);
    return outcomes;
  }
}

function isJudgeError({ verdict }: Outcome): boolean {
  return verdict === 'judge-error';
}

/** Outcomes, less the times and memory that differ on every run. */
function gist(outcomes: readonly Outcome[]): string {
  return JSON.stringify(outcomes.map(({ usage, ...outcome }) => outcome));
}
