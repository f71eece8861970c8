/** How a kind is read from a suite file and written to a bundle. `suite/` does all the work with files. */
import type * as z from 'zod';
import type { NamedFile, Program } from '../model/program.js';
import type { PartSettings } from '../model/suite.js';
import type { Task, Test, TestDraft } from '../model/test.js';
import { canonicalText } from '../text/canonical.js';
import type { CaseEntry, CaseRules, TestCase } from './cases.js';
import type { Complaint, Layers, Stated } from './stated.js';

/** Each reader reports its problems at their place in the file, and goes on. It returns undefined or nothing for a faulty value. */
export interface TestFormat<Own extends Task> {
  readonly suiteKeys: z.ZodRawShape;
  readonly entryKeys: z.ZodRawShape;
  /** The key that selects this kind. The last three fields are for messages. The default kind has none. */
  readonly selectedBy?: {
    readonly key: string;
    /** The key is in a test entry, not in the suite. Such tests can stand among those of the default kind. */
    readonly inEntry?: boolean;
    readonly noun: string;
    readonly example: string;
    readonly wrongKey: Complaint;
  };
  /** The task of a test that overrides nothing. */
  readDefault(source: SuiteSource<object>): Promise<Own | undefined>;
  readEntry(entry: Stated<object>, usual: Own | undefined, source: SuiteSource<object>): Promise<EntryTests<Own>>;
  writeDefault?(task: Own, bundle: BundleWriter): object;
  /** `usual` is the suite's default task, if it is of this kind. `stem` starts the name of each of the test's files. */
  writeEntry(test: Test<Own>, usual: Own | undefined, bundle: BundleWriter, stem: string): object;
}

export interface EntryTests<Own extends Task = Task> {
  readonly task: Own | undefined;
  readonly cases: readonly TestCase[];
  /** The entry is a list or a pattern, so its tests are named NAME-1, NAME-2 and so on. */
  readonly numbered: boolean;
}

export interface PartFormat<Own extends PartSettings> {
  readonly suiteKeys?: z.ZodRawShape;
  /** `tests` is undefined when some of the suite's tests are missing, because of a fault or because this is a bundle. */
  read(source: SuiteSource<object>, usual: Task | undefined, tests: readonly TestDraft[] | undefined): Own[];
  /** The suite keys to add or replace. */
  write(parts: readonly Own[], usual: Task): object;
}

export interface SuiteSource<Settings> {
  readonly layers: Layers<Settings>;
  /** Reads a checker, an interactor or another of the author's programs. */
  readTool(path: Stated<string> | undefined): Promise<Program | undefined>;
  readCases(entry: Stated<CaseEntry>, rules: CaseRules): Omit<EntryTests, 'task'>;
}

/** Each `add` method puts files in the bundle, and returns what the suite file needs to name them. */
export interface BundleWriter {
  add(path: string, content: Uint8Array): string;
  addFiles(folder: string, files: readonly NamedFile[]): Record<string, string> | undefined;
  addProgram(program: Program): string;
}

/** Undefined when a value is the default, so that a bundle leaves it out. */
export function unless<T>(value: T, usual: T | undefined): T | undefined {
  return value === usual || canonicalText(value) === canonicalText(usual) ? undefined : value;
}
