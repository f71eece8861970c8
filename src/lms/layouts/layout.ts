import type { Student } from '../../core/model/results.js';
import type { ListedFile, Listing } from '../../node/uploads/listing.js';

/** Whose a file is, by its name. */
export interface Claim {
  readonly id: string;
  /** Tells apart one student's attempts in one download. */
  readonly attempt?: string;
  /** The file's path in the submission. Empty for what the LMS adds, such as a receipt. */
  readonly path: string;
  readonly student?: Student;
  readonly submittedAt?: string;
  readonly markedLate?: boolean;
  /** The file is named for the student, and not by them. */
  readonly namedForStudent?: boolean;
}

/** One way of naming the files of a class. */
export interface Layout {
  readonly name: string;
  /** Several for a team's file, and none for a file that is nobody's. */
  claim(file: ListedFile): readonly Claim[];
  /** Files of the LMS's own, which are nobody's and need no mention. */
  readonly ownFiles?: readonly string[];
}

/** Makes a layout for one download, where it needs to look at the whole of it first. */
export type LayoutFor = (listing: Listing) => Layout | undefined | Promise<Layout | undefined>;

/** What all the names begin with, up to the last separator that they share. */
export function commonPrefix(names: readonly string[], separator: string): string {
  const [first = ''] = names;
  let end = 0;
  for (let at = first.indexOf(separator); at >= 0; at = first.indexOf(separator, at + 1)) {
    if (names.every((name) => name.length > at + 1 && name.startsWith(first.slice(0, at + 1)))) end = at + 1;
  }
  return first.slice(0, end);
}
