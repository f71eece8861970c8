import type { Reason } from '../../core/model/reason.js';
import type { Student, Team } from '../../core/model/results.js';
import type { Sheet } from '../../node/files/sheet.js';
import type { ListedFile, Listing } from '../../node/uploads/listing.js';

/** The name that a grading has for its layout when the work was handed in to `aval serve`. */
export const SITE_LAYOUT = "the course's site";

/** What a file's name says about the student who handed it in. */
export interface Claim {
  readonly id: string;
  /** Distinguishes one student's attempts within one download. */
  readonly attempt?: string;
  /** The file's path in the upload. It is empty for a file that the LMS adds, such as a receipt. */
  readonly path: string;
  readonly student?: Student;
  readonly team?: Team;
  /** Canvas's form of the name of the student or of the group. */
  readonly label?: string;
  /** Why the attempt needs review, whatever its files hold. */
  readonly doubt?: Reason;
  readonly submittedAt?: string;
  readonly markedLate?: boolean;
  /** The file's name is the student's id, not a name that the student chose. */
  readonly namedForStudent?: boolean;
}

/** One way of naming the files of a class. */
export interface Layout {
  readonly name: string;
  /** Returns several claims for a team's file, and none for a file that matches no student. */
  claim(file: ListedFile): readonly Claim[];
  /** Files that the LMS adds. They belong to no student, and are not reported as unmatched. */
  readonly ownFiles?: readonly string[];
  readonly warnings?: readonly string[];
}

/** Makes the layout for one download. Some layouts must look at all of its files first. */
export type LayoutFor = (
  listing: Listing,
  roster: Sheet | undefined,
) => Layout | undefined | Promise<Layout | undefined>;

/** The longest prefix that all the names share and that ends in the separator. */
export function commonPrefix(names: readonly string[], separator: string): string {
  const [first = ''] = names;
  let end = 0;
  for (let at = first.indexOf(separator); at >= 0; at = first.indexOf(separator, at + 1)) {
    if (names.every((name) => name.length > at + 1 && name.startsWith(first.slice(0, at + 1)))) end = at + 1;
  }
  return first.slice(0, end);
}
