import { BUILD_FILE, buildsWholeFolder } from '../languages/make.js';
import { languageOf } from '../languages/table.js';
import type { NamedFile } from '../model/program.js';
import type { UploadRules } from '../model/suite.js';
import { fileNameOf, stemOf } from '../text/path.js';
import { pathsOf, sameText } from './files.js';

export const HEADER = /\.(h|hh|hpp)$/i;
export const C_FAMILY = /\.(c|cc|cpp|cxx|c\+\+|h|hh|hpp)$/i;

const COPY_MARK = /(-\d{1,2}| ?\(\d+\)|( -)? (copy|c[oó]pia)( \d+)?)$/i;
const VERSION_MARK = / ?\(\d+\)|[ _-](v|ver|version|vers[aã]o|rev|try|tentativa)[ _-]?\d+|(?<=[a-z\d])V\d+$/giu;
const MOST_MARKS = 5;

/** A file's name without what browsers, editors and an LMS add to it: `lab11 (1).py`, `Main-1.java`, `a.py.txt`. */
export function plainName(path: string): string {
  return namesWithoutCopyMarks(path).at(-1) ?? path;
}

/** Whether a file has this name, apart from letter case and the marks of a copy. */
export function matchesName(path: string, name: string): boolean {
  const wanted = fileNameOf(name).toLowerCase();
  return [fileNameOf(path), ...namesWithoutCopyMarks(path)].some((each) => each.toLowerCase() === wanted);
}

/**
 * The name after each copy mark is removed in turn. The right name may itself end like a mark, as in `lab-1 (1).py`.
 */
function namesWithoutCopyMarks(path: string): string[] {
  const whole = fileNameOf(path).replace(/(\.\w{1,4})(\.txt|\1)$/i, '$1');
  const name = stemOf(whole);
  const stems = [name];
  for (let stem = name; stems.length <= MOST_MARKS && stem.search(COPY_MARK) > 0; stems.push(stem)) {
    stem = stem.replace(COPY_MARK, '');
  }
  return stems.map((stem) => stem.trim() + whole.slice(name.length).toLowerCase());
}

/** Whether two names differ as those of two exercises do: `ex1` and `Exercise 2`, or `part_a` and `part_b`. */
export function isOtherExercise(path: string, expected: string): boolean {
  const [one, other] = numberingsOf(path, expected);
  return (
    isSameSeries(one.word, other.word) && one.numbers.some((number, at) => number !== (other.numbers[at] ?? number))
  );
}

/** Whether two names are of one series, with the same numbers: `ex1` and `Exercise 01`. */
export function isSameExercise(path: string, expected: string): boolean {
  const [one, other] = numberingsOf(path, expected);
  return isSameSeries(one.word, other.word) && one.numbers.length > 0 && one.numbers.join() === other.numbers.join();
}

function isSameSeries(...words: [string, string]): boolean {
  const [short, long] = words.sort((a, b) => a.length - b.length);
  return short.length > 1 ? long.startsWith(short) : short !== '' && short === long;
}

interface Numbering {
  readonly word: string;
  readonly numbers: readonly string[];
}

/** A year or a student's id is not the number of an exercise, unless the expected name has such a number too. */
function numberingsOf(path: string, expected: string): [Numbering, Numbering] {
  return [numberingOf(/\d{4}/.test(expected) ? path : path.replace(/\d{4}[^/.]*/g, '')), numberingOf(expected)];
}

function numberingOf(path: string): Numbering {
  const stem = stemOf(path.replace(/(\.\w+)\.txt$/i, '$1')).replace(VERSION_MARK, '');
  const lettered = stem.replace(/(?<=[a-z])[A-Z]$/, '_$&').toLowerCase();
  const numbers = lettered.match(/[1-9]\d*|0(?!\d)|(?<=[\d _-])[a-z]$/g) ?? [];
  return { word: /^\p{L}*/u.exec(lettered)?.[0] ?? '', numbers };
}

export function isStarter(file: NamedFile, { starter = [] }: UploadRules): boolean {
  return starter.some((each) => matchesName(file.path, each.path) && sameText(file, each));
}

export function isSource(path: string, suite: UploadRules): boolean {
  return languageOf(path, suite.languages) !== undefined;
}

export function isCode(path: string, suite: UploadRules): boolean {
  return isSource(path, suite) || HEADER.test(path);
}

export function isProvided(path: string | undefined, { provide = [] }: UploadRules): boolean {
  return provide.some((file) => file.path === path);
}

/** The student's own Makefile or similar, at the top of these files, if the suite's build would use it. */
export function ownBuildFileOf(files: readonly NamedFile[], suite: UploadRules): NamedFile | undefined {
  if (!suite.languages.some(buildsWholeFolder)) return undefined;
  return files.find(({ path }) => BUILD_FILE.test(path) && !isProvided(path, suite));
}

/** Every path that the suite knows a file by. */
export function expectedPaths({ entry, starter = [], provide = [] }: UploadRules): string[] {
  return [...new Set([entry ?? [], pathsOf(starter), pathsOf(provide)].flat())];
}

/** What the suite calls the student's own file in the language of `path`: the entry, or else the one starter file. */
export function expectedStudentPath(path: string, suite: UploadRules): string | undefined {
  const language = languageOf(path, suite.languages);
  const fitting = expectedPaths(suite).filter(
    (each) => language !== undefined && languageOf(each, suite.languages) === language && !isProvided(each, suite),
  );
  return fitting.find((each) => each === suite.entry) ?? (fitting.length === 1 ? fitting[0] : undefined);
}
