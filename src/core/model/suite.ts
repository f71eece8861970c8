import type { Language, NamedFile, Program } from './program.js';
import type { Group, Test, TestDraft } from './test.js';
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
  /** All the tests of the suite, so that the limit is the same whichever tests are chosen. */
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
  /** The files of unit tests. A student's file that one of them uses is a part of the work. */
  readonly testFiles?: readonly NamedFile[];
  readonly provide: readonly NamedFile[];
  /** By language id. For a program in that language, these replace `provide` and `entry`. */
  readonly perLanguage?: ReadonlyMap<string, Pick<Suite, 'provide' | 'entry'>>;
  readonly points: number;
  /** The settings of a test that overrides none. */
  readonly defaults: Pick<Test, 'limits' | 'task'>;
  /** What earns or costs points besides the tests. */
  readonly parts: readonly PartSettings[];
  readonly groups: readonly Group[];
  readonly tests: readonly Test[];
  /** How many hidden tests the instructor kept out of this students' bundle. */
  readonly withheldTests: number;
  /** Problems that do not stop the suite from being used. */
  readonly warnings: readonly string[];
  /**
   * Present when an upload holds several programs. Then the settings of this suite are only a summary, and each test
   * names its exercise. `exercisesOf` gives each exercise as a suite.
   */
  readonly exercises?: readonly Exercise[];
  /** Present when this suite is an exercise of another. Its grade is scaled from its own `points` to these. */
  readonly exercise?: { readonly id: string; readonly points: number };
}

/** The settings of one exercise. Its tests and groups are in the suite that lists it. */
export type Exercise = Omit<SuiteDraft, 'tests' | 'groups'> & Required<Pick<Suite, 'exercise'>>;

/** One of the suite's sample programs. The name of its folder says which verdict it must get. */
export interface Solution {
  readonly program: Program;
  /** The name of that folder. */
  readonly folderName: string;
  /** Some test must get one of these. */
  readonly required: readonly Verdict[];
  /** Every test must get one of these. */
  readonly permitted: readonly Verdict[];
  /**
   * Its folder was chosen for a judge that stops at the first failure. So another verdict after that failure is only a
   * warning.
   */
  readonly onlyFirstFailureCounts?: boolean;
}

export interface InputValidator {
  readonly program: Program;
  readonly args: readonly string[];
  /** The exit status that means "legal". */
  readonly legalStatus: number;
}

/** The kind of a part of the grade, with the settings of that kind. Only the kind's own folder knows the other fields. */
export interface PartSettings {
  readonly kind: string;
  /** Present for a part that can only cost points. A policy names it by this, to waive it. */
  readonly id?: string;
}

/** What the scorer needs of a suite. */
export type ScoredSuite = Pick<Suite, 'title' | 'points' | 'groups' | 'parts' | 'tests' | 'exercises' | 'exercise'>;

/** What a suite asks of the files of a program. */
export type UploadRules = Pick<Suite, 'languages' | 'entry'> &
  Partial<Pick<Suite, 'provide' | 'starter' | 'perLanguage' | 'exercises' | 'testFiles'>> & {
    readonly tests?: readonly Pick<Test, 'task' | 'fault'>[];
  };
