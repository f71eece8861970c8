import type { Limits } from './limits.js';
import type { Language, NamedFile, Program } from './program.js';
import type { Verdict } from './verdict.js';

/** An assignment as it was written, whatever the format. Some inputs and outputs are still to be made by running programs. */
export interface SuiteDraft extends Omit<Suite, 'tests'> {
  readonly tests: readonly TestDraft[];
  /** Present when the time limit is still to be found by running programs. */
  readonly timing?: Timing;
}

/** The time limit is the slowest run of these programs, times `factor`, rounded up to a whole number of steps. */
export interface Timing {
  readonly programs: readonly Program[];
  /** All of the suite's, so that the limit is the same whichever are chosen. */
  readonly tests: readonly Test[];
  readonly factor: number;
  readonly stepMs: number;
}

/** An assignment ready for judging. */
export interface Suite {
  readonly name: string;
  readonly title?: string;
  /** The absolute path of the file or folder that it was read from. */
  readonly path: string;
  /** The absolute paths of all folders that hold its tests and programs, for a sandbox to hide. */
  readonly folders: readonly string[];
  /** It ships with aval, so its hidden tests are public. */
  readonly bundled: boolean;
  readonly statement: readonly NamedFile[];
  readonly entry?: string;
  /** What students may use. */
  readonly languages: readonly Language[];
  readonly reference?: Program;
  readonly solutions: readonly Solution[];
  readonly generator?: Program;
  readonly validators: readonly InputValidator[];
  /** By test id, in place of `validators`, where their arguments differ from test to test. */
  readonly validatorsByTest?: ReadonlyMap<string, readonly InputValidator[]>;
  readonly starter: readonly NamedFile[];
  readonly provide: readonly NamedFile[];
  readonly points: number;
  /** The settings of a test that overrides none. */
  readonly defaults: { readonly limits: Limits; readonly compare: Comparison; readonly view: View };
  readonly game?: Game;
  readonly interactor?: Evaluator;
  readonly efficiency?: Efficiency;
  readonly groups: readonly Group[];
  readonly tests: readonly Test[];
  /** How many hidden tests the instructor kept out of this students' bundle. */
  readonly withheldTests: number;
  /** What the reader of the suite should be told, though it stops nothing. */
  readonly warnings: readonly string[];
}

/** A program filed under the verdict that it must get. */
export interface Solution {
  readonly program: Program;
  /** The folder that it is filed under. */
  readonly filedAs: string;
  /** Some test must get one of these. */
  readonly required: readonly Verdict[];
  /** Every test must get one of these. */
  readonly permitted: readonly Verdict[];
  /** It was filed by a judge that stops at the first failure, so a stray verdict after that one only earns a warning. */
  readonly filedByFirstFailure?: boolean;
}

export interface InputValidator {
  readonly program: Program;
  readonly args: readonly string[];
  /** The exit status that means "legal". */
  readonly legalStatus: number;
}

export interface Group {
  readonly name: string;
  /** `min`: each test gets the lowest credit among them. */
  readonly scoring: 'sum' | 'all-or-nothing' | 'min';
  /** Unless every test of these groups passes, this group's tests count as skipped. */
  readonly requires?: readonly string[];
  /** `shared`: the tests run in order in one working folder, and those after a failure are skipped. */
  readonly folder: 'fresh' | 'shared';
}

export interface Test {
  readonly id: string;
  /** Its id is only its position, which changes when a test is added before it. */
  readonly positional?: boolean;
  readonly hidden: boolean;
  readonly weight: number;
  readonly group?: string;
  readonly hint?: Hint;
  readonly limits: Limits;
  readonly args: readonly string[];
  /** Files for the working folder. */
  readonly data: readonly NamedFile[];
  readonly task: Task;
}

/** The author's words to a student who fails a test. */
export interface Hint {
  readonly text: string;
  /** In place of `text`, for those who read Portuguese. */
  readonly 'pt-BR'?: string;
}

export interface TestDraft extends Omit<Test, 'task'> {
  readonly task: TaskDraft;
}

export type Task = PlainTask | InteractiveTask | GameTask | BrokenTask;

export type TaskDraft = PlainTaskDraft | InteractiveTaskDraft | GameTask;

export interface PlainTask {
  readonly kind: 'plain';
  readonly input: Buffer;
  readonly expected: Buffer;
  /** The files that the program must write, with their expected content. */
  readonly outputFiles: readonly NamedFile[];
  readonly compare: Comparison;
  readonly view: View;
  /** How much of the output to keep as evidence, where the usual excerpt is too little. */
  readonly keptBytes?: number;
}

/** Content that is absent comes from the reference. */
export interface PlainTaskDraft extends Omit<PlainTask, 'input' | 'expected' | 'outputFiles'> {
  readonly input: Buffer | Generated;
  readonly expected?: Buffer;
  readonly outputFiles: readonly { readonly path: string; readonly content?: Buffer }[];
}

/** The input and the answer are for the interactor: the program sees neither. */
export interface InteractiveTask {
  readonly kind: 'interactive';
  readonly interactor: Evaluator;
  readonly input: Buffer;
  readonly answer: Buffer;
  /** Judges the log that a testlib interactor writes. */
  readonly checker?: Evaluator;
}

export interface InteractiveTaskDraft extends Omit<InteractiveTask, 'input'> {
  readonly input: Buffer | Generated;
}

export interface GameTask {
  readonly kind: 'game';
  readonly game: Game;
  /** A code, or `adversary`, or `impossible`. */
  readonly secret: string;
}

/** A secret that the evaluator holds to from the start, unlike `adversary` and `impossible`. */
export function isFixedSecret(secret: string): boolean {
  return secret !== 'adversary' && secret !== 'impossible';
}

/** The generator or the reference failed on this test, so every program gets a judge error for it. */
export interface BrokenTask {
  readonly kind: 'broken';
  readonly reason: string;
}

/** The arguments of the suite's generator. */
export interface Generated {
  readonly seed: number;
  readonly size: number;
}

export type View = 'text' | 'grid';

export type Comparison = TextComparison | { readonly mode: 'checker'; readonly checker: Evaluator };

export type TextComparison =
  | { readonly mode: 'exact' }
  | { readonly mode: 'lines'; readonly ignoreCase: boolean }
  | { readonly mode: 'tokens'; readonly ignoreCase: boolean; readonly tolerance?: Tolerance }
  | KattisComparison;

/** Kattis's default validator: tokens, with case known only in ASCII and numbers compared as doubles. */
export interface KattisComparison {
  readonly mode: 'kattis';
  readonly ignoreCase: boolean;
  /** Every run of whitespace must match too. */
  readonly exactSpaces: boolean;
  readonly tolerance?: Tolerance;
}

/** A number passes when it is within either. */
export interface Tolerance {
  readonly absolute: number;
  readonly relative: number;
}

/** An author's checker or interactor, and the convention by which it is called. */
export interface Evaluator {
  readonly program: Program;
  readonly protocol: 'kattis' | 'testlib';
  readonly args: readonly string[];
  /** The score that is worth the whole test. With 0, a score that it gives is ignored. */
  readonly fullScore: number;
  /** The time that it may take over one test, when the suite sets it. */
  readonly timeMs?: number;
}

export type Game = Mastermind;

export interface Mastermind {
  readonly name: 'mastermind';
  readonly length: number;
  /** Codes use the digits from 1 to this. */
  readonly digits: number;
  readonly rule: 'course' | 'classic';
  readonly maxGuesses: number;
  readonly endings: 'optional' | 'required';
}

/** `share` of the points goes by mean guesses: all at `full` or fewer, none at `zero` or more. */
export interface Efficiency {
  readonly share: number;
  readonly full: number;
  readonly zero: number;
}
