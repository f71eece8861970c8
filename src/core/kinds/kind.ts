/**
 * The two ways to extend aval. Put a new kind in a folder beside this file, and add it to `core/registry.ts`.
 * A kind that adds findings or fields to the results extends the interfaces of `model/extensions.ts`, with
 * `declare module`.
 */
import type * as z from 'zod';
import type { PartFormat, TestFormat } from '../format/format.js';
import type { Host } from '../host.js';
import type { Catalogue, Locale } from '../messages/catalogue.js';
import type { Comparison } from '../model/comparison.js';
import type { SubmissionFields, TestFields } from '../model/extensions.js';
import type { Finding, SourcePlace } from '../model/finding.js';
import type { Outcome, TestRun } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { Decisions, Part, SubmissionScore, TestPreview, TestResult } from '../model/results.js';
import type { PartSettings, ScoredSuite, SuiteDraft } from '../model/suite.js';
import type { Task, Test, TestDraft, Unit } from '../model/test.js';
import type { Box, Run, RunRequest } from '../runner.js';
import type { Assessment } from '../score/score.js';

/** A way to test a program. `Own` is the kind's settings for one test. */
export interface TestKind<Own extends Task = Task> {
  readonly name: Own['kind'];
  readonly taskSchema: z.ZodType<Own>;
  readonly findingSchema?: z.ZodType<Finding>;
  readonly testFields?: z.ZodRawShape;
  readonly submissionFields?: z.ZodRawShape;
  readonly format: TestFormat<Own>;

  /**
   * Present when one entry of the suite is a file with many tests, and only a run can tell which. Returns those tests. It
   * is called when the suite is loaded.
   */
  listTests?(listing: Listing, test: TestDraft & { readonly task: Own }): Promise<TestDraft[]>;
  /** For a kind that lists its tests: the suite's rules, with what this file asks of an upload. */
  uploadRules?(suite: SuiteDraft, task: Own): Pick<SuiteDraft, 'languages' | 'entry' | 'testFiles'>;
  /** Fills in the expected outputs of tests that run in one folder, where the suite leaves them to the reference. */
  prepare?(
    host: Host,
    reference: Program | undefined,
    unit: Unit<TestDraft<Uint8Array>>,
    useCache: boolean,
  ): Promise<Test[]>;
  /**
   * Present when the tests start a driver that calls the student's code, and not the program itself. Each test must be in
   * exactly one driver. The tests are either all open or all hidden, so an open test never shares a box with a hidden one.
   * A test's outcome must not depend on which other tests are in its driver, because it is stored alone.
   */
  drivers?(host: Host, program: Program, tests: readonly Test<Own>[]): Promise<readonly Driver[]>;
  /** Runs the program on the test once, and judges that run. */
  run(context: RunContext, test: Test<Own>): Promise<Outcome>;
  /** Present when `run` starts nothing but this one run of the box. Several such runs can be done before any is judged. */
  onlyRun?(request: RunRequest, test: Test<Own>): Run | undefined;
  /** True when `run` is one conversation with an evaluator inside aval, which answers at once. See `run/walk.ts`. */
  readonly canWalk?: boolean;
  /** The settings that can change the outcome, apart from limits, arguments and data files. They key stored results. */
  identify(test: Test<Own>): object;
  /** The checkers and interactors that the test runs. */
  programs?(task: Own): Program[];

  /** Present when the program's output is compared with an expected one. */
  readonly expectedOutput?: {
    comparison(task: Own): Comparison;
    /** The same task, compared byte for byte. */
    exactly(task: Own): Own;
  };
  /** Present when the kind knows all the legal inputs itself. Its suites have no input files, generator or validator. */
  readonly builtInInputs?: {
    /** The keys of a test entry that give one input, and several. The second takes `{ random, seed }`. */
    readonly keys: { readonly one: string; readonly many: string };
    /** What to tell a student who gives an input file. */
    readonly noInputFile: Catalogue<string>;
    /** Up to `count` different inputs. */
    draw(task: Own, count: number, seed: number): string[];
  };

  /** What may be shown of the test itself. */
  preview?(test: Test<Own>): Pick<TestPreview, 'input' | 'expected'>;
  /** Figures about all of a submission's tests of this kind. */
  summarize?(tests: readonly ScoredTest<Own>[]): SubmissionFields;

  // Each method below is called for every result, and must return undefined for the results of other kinds.
  sayFinding?(finding: Finding, locale: Locale): string | undefined;
  describeTest?(outcome: TestFields & Partial<Outcome>, locale: Locale): TestNotes | undefined;
  describeSubmission?(result: SubmissionScore, locale: Locale): SubmissionNotes | undefined;
  /** A title for a failure, for the staff. Students whose failures have the same title are grouped. */
  nameMistake?(outcome: Outcome, all: readonly Outcome[]): string | undefined;
}

/** A source of points other than the tests. `Own` is its settings in one suite. */
export interface PartKind<Own extends PartSettings = PartSettings> {
  readonly name: Own['kind'];
  readonly submissionFields?: z.ZodRawShape;
  readonly partFields?: z.ZodRawShape;
  readonly testFields?: z.ZodRawShape;
  readonly format: PartFormat<Own>;
  /** Present for a part that earns points: how many of the suite's `points` it takes from the tests. */
  maxPoints?(settings: Own, points: number): number;
  /** The program to run on the tests, when the part needs more from those runs. The change keys their stored results. */
  adapt?(settings: Own, program: Program): Program;
  /**
   * Undefined when the part does not apply to these tests. Its points then go to the tests. Throws a `ReviewError` when
   * a person must decide.
   */
  assess(settings: Own, work: AssessedWork): Promise<Assessment | undefined>;
  describe(part: Part, result: SubmissionScore, locale: Locale): PartNotes;
}

export interface Listing {
  /** Absent when the suite has no reference to run. */
  readonly host: Host | undefined;
  readonly suite: SuiteDraft;
  warn(warning: string): void;
}

/** A program that a kind makes around the student's code, with the tests that it runs. */
export interface Driver {
  readonly program: Program;
  readonly tests: readonly Test[];
  /** Returns the outcome of all its tests, or else for each test either its outcome or another driver to try. */
  whenBuildFails(log: string): Promise<Outcome | readonly (Driver | TestRun)[]>;
}

export interface RunContext {
  readonly host: Host;
  /** Holds the built program. */
  readonly box: Box;
  /** For a kind with drivers, this is the driver's program. */
  readonly program: Program;
  /** Starts the program with the test's limits, arguments and data files. */
  readonly request: RunRequest;
}

export interface ScoredTest<Own extends Task = Task> {
  readonly test: Test<Own>;
  readonly result: TestResult;
  /** A driver ran it, by calling the student's code. */
  readonly usesDriver?: boolean;
}

export interface AssessedWork {
  readonly host: Host;
  readonly program: Program;
  readonly suite: ScoredSuite;
  readonly tests: readonly ScoredTest[];
  readonly decisions: Decisions;
}

/** What a kind adds to the display of one test. */
export interface TestNotes {
  /** Shown where other tests show their input. */
  readonly input?: { readonly label: string; readonly text: string };
  /** A number that is shown beside the verdict. */
  readonly figure?: { readonly title: string; readonly value: number; readonly text: string };
  /** The number of the program's line that broke the protocol. */
  readonly faultyLine?: number;
  /** Each reply in the transcript is shown beside the line that it answers. */
  readonly pairsReplies?: boolean;
}

/** How a part is shown. */
export interface PartNotes {
  readonly title: string;
  /** The title, with the figures that explain the points. */
  readonly label: string;
  /** Present for a part that checks the work. Such parts are listed with their details, and `verify` checks them. */
  readonly status?: 'passed' | 'failed' | 'skipped';
  /** Why it did not pass. A student reads this. */
  readonly details?: readonly PartDetail[];
  /** Its result does not depend on the hidden tests, so it can be shown before their results are. */
  readonly isOpen?: boolean;
}

/** A sentence, followed by the lines of the student's source that it is about. */
export interface PartDetail {
  readonly text?: string;
  readonly places?: readonly SourcePlace[];
}

/** What a kind adds to the display of one submission. */
export interface SubmissionNotes {
  readonly summary?: string;
  /** A column of the class's table. */
  readonly column: { readonly title: string; readonly value?: number };
}
