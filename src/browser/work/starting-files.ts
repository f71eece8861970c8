import { LANGUAGES, languageOf } from '../../core/languages/table.js';
import { exercisesOf } from '../../core/model/exercises.js';
import type { NamedFile } from '../../core/model/program.js';
import type { Suite } from '../../core/model/suite.js';
import { NOTEBOOK_NAME } from '../../core/source/cells.js';
import { NO_BYTES, sameBytes, toText } from '../../core/text/bytes.js';
import { folderOf, stemOf } from '../../core/text/path.js';
import { rulesForLanguage } from '../../core/upload/language-rules.js';
import { HEADER, isProvided } from '../../core/upload/names.js';
import { pythonOf } from '../../report/self-check/requirements.js';

export function isPythonFile(path: string): boolean {
  return /\.py$/i.test(path) || NOTEBOOK_NAME.test(path);
}

export function isOtherLanguage(path: string): boolean {
  return !isPythonFile(path) && (HEADER.test(path) || languageOf(path, LANGUAGES) !== undefined);
}

/** A notebook and a Python file of one name are two forms of one program. */
export function isSameProgram(one: string, other: string): boolean {
  const withoutEnding = (path: string): string => folderOf(path) + stemOf(path);
  return isPythonFile(one) && isPythonFile(other) && withoutEnding(one) === withoutEnding(other);
}

/** The starter files, and an empty file for each program that has none. Each has the name that must be handed in. */
export function startingFiles(suite: Suite): NamedFile[] {
  const all = exercisesOf(suite).map((own) => ({ id: own.exercise?.id, files: filesOf(own) }));
  const paths = all.flatMap(({ files }) => files.map(({ path }) => path));
  const isShared = ({ path }: NamedFile): boolean => paths.indexOf(path) !== paths.lastIndexOf(path);
  // Exercises that use the same file name are told apart by their folders.
  return all.flatMap(({ id, files }) =>
    files.some(isShared) ? files.map((file) => ({ ...file, path: `${id}/${file.path}` })) : files,
  );
}

/** The files to check and to hand in. A file that the page made is left out while it is empty. */
export function filesToHandIn(files: readonly NamedFile[], starting: readonly NamedFile[]): NamedFile[] {
  const isUnused = ({ path, content }: NamedFile): boolean =>
    !path.endsWith('__init__.py') && starting.some((each) => each.path === path) && toText(content).trim() === '';
  return files.filter((file) => !isUnused(file));
}

/** Whether a file has something that the `known` files do not have. An empty file has nothing. */
export function differsFrom(known: readonly NamedFile[], { path, content }: NamedFile): boolean {
  return !known.some((each) => each.path === path && sameBytes(each.content, content)) && toText(content).trim() !== '';
}

/** Work from another version of the page lacks the files that only this version has. */
export function withMissingFiles(files: readonly NamedFile[], starting: readonly NamedFile[]): NamedFile[] {
  const isThere = ({ path }: NamedFile): boolean =>
    files.some((each) => each.path === path || isSameProgram(each.path, path));
  return [...files, ...starting.filter((file) => !isThere(file))];
}

function filesOf(suite: Suite): NamedFile[] {
  const python = pythonOf(suite);
  if (!python) return [];
  const rules = rulesForLanguage(suite, python);
  const starter = (rules.starter ?? []).filter(({ path }) => !isOtherLanguage(path) && !isProvided(path, rules));
  const { entry } = rules;
  const ownEntry = entry === undefined || isProvided(entry, rules) ? undefined : pythonName(entry);
  const programs = starter.filter(({ path }) => isPythonFile(path));
  const isThere = programs.some(({ path }) => ownEntry === undefined || stemOf(path) === stemOf(ownEntry));
  const empty = { path: ownEntry ?? `${suite.exercise?.id ?? 'main'}.py`, content: NO_BYTES };
  const rank = ({ path }: NamedFile): number => (path === ownEntry ? 0 : isPythonFile(path) ? 1 : 2);
  return [...(isThere ? [] : [empty]), ...starter]
    .map(({ path, content }) => ({ path, content }))
    .sort((a, b) => rank(a) - rank(b));
}

function pythonName(entry: string): string {
  return `${folderOf(entry)}${stemOf(entry)}.py`;
}
