import type { NamedFile, Program } from './program.js';

/** The files that one student handed in, with any archives opened. */
export interface Upload {
  readonly id: string;
  readonly files: readonly NamedFile[];
  /** What was done to get these files. */
  readonly repairs?: readonly Repair[];
  /** The file to run, when the files need no repair: the user named the file, or it was chosen in an earlier grading. */
  readonly runAsIs?: string;
  /** The file that the policy says to run. It is renamed and moved to where the suite expects the program. */
  readonly chosenByStaff?: string;
  /** The file's name is the student's id, so giving it the expected name is not listed as a repair. */
  readonly namedForStudent?: boolean;
}

/** A change that aval made to an upload in order to run it. `sayRepair` puts it into words. */
export type Repair =
  | { readonly kind: 'renamed'; readonly from: string; readonly to: string }
  | { readonly kind: 'left-out-starter'; readonly path: string }
  | { readonly kind: 'left-out-copy'; readonly path: string; readonly original: string }
  | { readonly kind: 'left-out-old'; readonly path: string; readonly original: string }
  | { readonly kind: 'left-out-generated'; readonly path: string }
  | { readonly kind: 'left-out-unused'; readonly path: string }
  | { readonly kind: 'include'; readonly path: string; readonly from: string; readonly to: string }
  | { readonly kind: 'chosen-by-staff'; readonly path: string }
  | { readonly kind: 'only-exercise-left'; readonly path: string; readonly exercise: string }
  | { readonly kind: 'inner-zip'; readonly path: string };

/** The program that was found in an upload. */
export interface Choice {
  readonly program: Program;
  readonly repairs: readonly Repair[];
  /** For each of the student's files in the program, its path in the upload. */
  readonly uploadedAs: ReadonlyMap<string, string>;
  /** The paths in the upload of the sources that could be a program, and that this program does not use. */
  readonly unusedPrograms: readonly string[];
  /**
   * The paths in the upload that may hold the work that was meant: unused programs that are not another exercise, other
   * versions of a module, and archives that aval cannot open. Empty when a person named the file to run.
   */
  readonly rivals: readonly string[];
  /** Files that hold code but are not sources, such as `lab.py.txt`. They are rivals only of a program that earns nothing. */
  readonly unreadCode: readonly string[];
}
