import { posix } from 'node:path';
import { languageOf } from '../languages/table.js';
import type { NamedFile } from '../model/program.js';
import type { SuiteDraft } from '../model/suite.js';
import { listed } from '../text/listed.js';
import { compareText } from '../text/natural-order.js';
import { HEADER } from './assemble.js';

/** What a suite asks of a submission. */
export type Assignment = Pick<SuiteDraft, 'languages' | 'entry' | 'provide' | 'starter'>;

const COPY_MARK = /(-\d{1,2}| ?\(\d+\)|( -)? (copy|c[oó]pia)( \d+)?)$/i;
const MOST_MARKS = 5;
const IMPORT = /(?:^[ \t]*(?:import|from|#[ \t]*include)|\brequire)\b(.{0,200})/gm;

/** A file's name without what browsers, editors and an LMS add to it: `lab11 (1).py`, `Main-1.java`, `a.py.txt`. */
export function plainName(path: string): string {
  return earlierNames(path).at(-1) ?? path;
}

/** Whether a file is the one of this name, or a copy of it. */
export function goesBy(path: string, name: string): boolean {
  const wanted = posix.basename(name).toLowerCase();
  return [posix.basename(path), ...earlierNames(path)].some((each) => each.toLowerCase() === wanted);
}

/** With one mark after another taken off, since the right name may itself end like one: `lab-1 (1).py`. */
function earlierNames(path: string): string[] {
  const { name, ext } = posix.parse(posix.basename(path).replace(/(\.\w{1,4})(\.txt|\1)$/i, '$1'));
  const stems = [name];
  for (let stem = name; stems.length <= MOST_MARKS && stem.search(COPY_MARK) > 0; stems.push(stem)) {
    stem = stem.replace(COPY_MARK, '');
  }
  return stems.map((stem) => stem.trim() + ext.toLowerCase());
}

export function isSource(path: string, suite: Assignment): boolean {
  return languageOf(path, suite.languages) !== undefined;
}

export function isCode(path: string, suite: Assignment): boolean {
  return isSource(path, suite) || HEADER.test(path);
}

export function isProvided(path: string, suite: Assignment): boolean {
  return suite.provide.some((file) => file.path === path);
}

/** Every path that the suite knows a file by. */
export function expectedPaths(suite: Assignment): string[] {
  const paths = [...suite.starter, ...suite.provide].map((file) => file.path);
  return [...new Set([...(suite.entry === undefined ? [] : [suite.entry]), ...paths])];
}

/** What the suite calls the student's own file in the language of `path`: the entry, or else the one starter file. */
export function ownPath(path: string, suite: Assignment): string | undefined {
  const language = languageOf(path, suite.languages);
  const fitting = expectedPaths(suite).filter(
    (each) => language !== undefined && languageOf(each, suite.languages) === language && !isProvided(each, suite),
  );
  return fitting.find((each) => each === suite.entry) ?? (fitting.length === 1 ? fitting[0] : undefined);
}

/** Tells whether one of the files imports or includes the file at a path. */
export function importsOf(files: readonly NamedFile[]): (path: string) => boolean {
  const lines = files.flatMap((file) => Array.from(file.content.toString().matchAll(IMPORT), ([, rest = '']) => rest));
  const words = new Set(lines.flatMap((line) => line.split(/[^\p{L}\p{N}_-]+/u)));
  return (path) => words.has(posix.parse(path).name);
}

/** A few of the files' paths, for a message. */
export function listedPaths(files: readonly NamedFile[]): string {
  return listed(files.map((file) => file.path).sort(compareText), 8);
}
