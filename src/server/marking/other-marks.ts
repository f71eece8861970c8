import { resolve } from 'node:path';
import { InputError } from '../../core/messages/errors.js';
import type { MarkedClass, MarkSource } from '../../marks/model.js';
import { marksFilesIn, readMarks } from '../../marks/read.js';
import { isSameFile, stampOf, statOf } from '../../node/files/read.js';
import { splitSheetPath } from '../../node/files/sheet.js';
import type { Marking } from '../../store/marking.js';
import { shownPath } from '../../suite/tree.js';

interface Found {
  readonly sources: readonly MarkSource[];
  readonly problems: readonly string[];
}

interface Known extends Found {
  readonly stamp: string;
  readonly marked: MarkedClass;
}

/**
 * The sheets, and the files of the other markers. A file is read again only when it changes. One that cannot be read is
 * reported, and does not stop the marking.
 */
export class OtherMarks {
  readonly #known = new Map<string, Known>();

  /** Reads `paths` and `folder`, except for the file `own`. */
  async read(
    paths: readonly string[],
    folder: string,
    own: string,
    marked: MarkedClass,
    marking: Marking | undefined,
  ): Promise<Found & { readonly stamps: readonly string[] }> {
    const problems: string[] = [];
    const files = new Set<string>();
    for (const path of new Set([folder, ...paths].map(shown))) {
      try {
        // The marker's own folder is empty or absent until the first change is saved.
        const isOwn = path === shown(folder);
        if (isOwn && !statOf(path)) continue;
        const found = marksFilesIn([path], isOwn ? undefined : (warning) => void problems.push(warning));
        for (const file of found.map(shown)) if (file !== shown(own) && !isSameFile(file, own)) files.add(file);
      } catch (error) {
        problems.push(problemFrom(error));
      }
    }
    const all: Known[] = [];
    for (const file of files) all.push(await this.#readFile(file, marked, marking));
    return {
      sources: all.flatMap((each) => each.sources),
      problems: [...problems, ...all.flatMap((each) => each.problems)],
      stamps: [...files, ...all.map((each) => each.stamp)],
    };
  }

  async #readFile(path: string, marked: MarkedClass, marking: Marking | undefined): Promise<Known> {
    const stamp = stampOf(splitSheetPath(path).file);
    const old = this.#known.get(path);
    if (old?.stamp === stamp && old.marked === marked) return old;
    const found = await readMarks([path], marked, marking).then(
      ({ sources, warnings }) => ({ sources, problems: warnings }),
      (error: unknown) => ({ sources: [], problems: [problemFrom(error)] }),
    );
    const known = { ...found, stamp, marked };
    this.#known.set(path, known);
    return known;
  }
}

function shown(path: string): string {
  return shownPath(resolve(path));
}

function problemFrom(error: unknown): string {
  if (error instanceof InputError) return `some marks are not shown. ${error.message}`;
  throw error;
}
