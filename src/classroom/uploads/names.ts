import { posix } from 'node:path';
import { languageOf } from '../../languages/table.js';
import type { NamedFile } from '../../model/program.js';
import type { SuiteDraft } from '../../model/suite.js';
import { compareText } from '../../text/natural-order.js';

/** What a suite asks of a submission. */
export type Assignment = Pick<SuiteDraft, 'languages' | 'entry' | 'provide' | 'starter'>;

export const HEADER = /\.(h|hh|hpp)$/i;

const COPY_MARK = /(-\d{1,2}| ?\(\d+\)|( -)? (copy|c[oó]pia)( \d+)?)$/i;

/** A file's name without what browsers, editors and an LMS add to it: `lab11 (1).py`, `Main-1.java`, `a.py.txt`. */
export function plainName(path: string): string {
  const { name, ext } = posix.parse(posix.basename(path).replace(/(\.\w{1,4})(\.txt|\1)$/i, '$1'));
  let stem = name;
  while (COPY_MARK.test(stem)) stem = stem.replace(COPY_MARK, '');
  return (stem.trim() || name) + ext.toLowerCase();
}

/** Whether a file is the one of this name, or a copy of it. */
export function goesBy(path: string, name: string): boolean {
  const wanted = posix.basename(name).toLowerCase();
  return posix.basename(path).toLowerCase() === wanted || plainName(path).toLowerCase() === wanted;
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

/** Whether one of the files imports or includes a file of this name. */
export function isImported(name: string, files: readonly NamedFile[]): boolean {
  const stem = posix.parse(name).name.replace(/\W/g, '.');
  const use = new RegExp(`(^[ \\t]*(import|from|#[ \\t]*include)\\b|\\brequire\\b).{0,200}\\b${stem}\\b`, 'm');
  return files.some((file) => use.test(file.content.toString()));
}

/** A few of the files' paths, for a message. */
export function listed(files: readonly NamedFile[]): string {
  const paths = files.map((file) => file.path).sort(compareText);
  return paths.slice(0, 8).join(', ') + (paths.length > 8 ? ` and ${paths.length - 8} more` : '');
}
