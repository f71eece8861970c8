/** From the files that a student handed in to a program. A repair never chooses between two files that differ. */
import { posix } from 'node:path';
import { splitTop } from '../../node/uploads/listing.js';
import { clashes, type Tidied } from '../../node/uploads/unpack.js';
import { InputError } from '../messages/errors.js';
import type { NamedFile, Program } from '../model/program.js';
import { toLf, toUtf8 } from '../text/encoding.js';
import { compareText } from '../text/natural-order.js';
import { assembleProgram } from './assemble.js';
import { aroundChosen, findChosen } from './chosen.js';
import {
  type Assignment,
  expectedPaths,
  goesBy,
  importsOf,
  isCode,
  isProvided,
  isSource,
  listedPaths,
  ownPath,
  plainName,
} from './names.js';
import { type Note, withLoneSourceNamed, withPlainNames } from './rename.js';

export interface Repaired {
  readonly program: Program;
  readonly repairs: readonly string[];
}

interface Hints {
  /** The file to run, as the instructor chose it. */
  readonly entry?: string;
  /** The file's name is the student's id, so it never was the expected one. */
  readonly namedForStudent?: boolean;
}

export function repair(id: string, unpacked: Tidied, suite: Assignment, hints: Hints): Repaired {
  const repairs = [...unpacked.repairs];
  const note = (text: string): void => void repairs.push(text);
  let files = withoutWrappers(unpacked.files, suite);
  if (files.length === 0) throw new InputError(`${id}: there are no files in this submission`);
  let { entry } = suite;
  if (hints.entry === undefined) {
    files = withoutWrappers(withoutCopies(id, files, suite, note), suite);
  } else {
    const chosen = findChosen(id, files, hints.entry);
    const path = ownPath(chosen.path, suite) ?? posix.basename(chosen.path);
    files = aroundChosen(files, chosen, path, suite);
    if (entry === undefined || !isProvided(entry, suite)) entry = path;
    note(`${chosen.path} is run, as the policy says`);
  }
  const renamed = hints.namedForStudent ? () => {} : note;
  files = withLoneSourceNamed(withPlainNames(files, suite, renamed), suite, renamed);
  if (!files.some(({ path }) => isSource(path, suite))) refuseWithoutSource(id, files, suite);
  const sorted = files.toSorted((a, b) => compareText(a.path, b.path));
  const program = assembleProgram(id, sorted, { ...suite, entry });
  if (hints.entry === undefined) refuseWhenInDoubt(program, suite);
  return { program, repairs };
}

/** Takes off the folders that hold all of the code, unless the suite expects the code in them. */
function withoutWrappers(files: readonly NamedFile[], suite: Assignment): readonly NamedFile[] {
  const code = files.filter(({ path }) => isCode(plainName(path), suite));
  const [top, rest] = splitTop(code[0]?.path ?? '');
  const isInside = ({ path }: NamedFile): boolean => path.startsWith(`${top}/`);
  if (rest === undefined || !code.every(isInside)) return files;
  const isPackage = importsOf(suite.provide)(top) && code.some(({ path }) => path === `${top}/__init__.py`);
  const folders = expectedPaths(suite).map((path) => posix.dirname(path));
  if (isPackage || code.some(({ path }) => folders.includes(posix.dirname(path)))) return files;
  const inside = files.filter(isInside).map((file) => ({ ...file, path: file.path.slice(top.length + 1) }));
  return withoutWrappers([...files.filter((file) => !isInside(file) && !clashes(inside, [file])), ...inside], suite);
}

/** Of the files that go by one expected name, keeps one. A copy, or the starter as it was handed out, is no rival. */
function withoutCopies(id: string, all: readonly NamedFile[], suite: Assignment, note: Note): readonly NamedFile[] {
  let files = all;
  const expected = expectedPaths(suite).filter((path) => isCode(path, suite));
  const plain = all.map(({ path }) => posix.join(posix.dirname(path), plainName(path)));
  const mains = plain.filter((path) => /^main\.\w+$/i.test(path) && isSource(path, suite));
  for (const name of new Set([...expected, ...mains])) {
    const rivals = files
      .filter(({ path }) => goesBy(path, name) && (path === name || !expected.includes(path)))
      .sort((a, b) => Number(b.path === name) - Number(a.path === name) || a.path.length - b.path.length);
    const written = isProvided(name, suite) ? [] : rivals.filter((file) => !isStarter(file, suite));
    const kept = written[0] ?? rivals[0];
    if (!kept) continue;
    if (written.some((file) => !sameText(file, kept))) throw cannotTell(id, written);
    const copies = rivals.filter((file) => file !== kept);
    for (const copy of copies) {
      note(`left out ${copy.path}, ${isStarter(copy, suite) ? 'the untouched starter' : `a copy of ${kept.path}`}`);
    }
    files = files.filter((file) => !copies.includes(file));
  }
  return files;
}

/** Says what came in place of a program. */
function refuseWithoutSource(id: string, files: readonly NamedFile[], suite: Assignment): void {
  try {
    assembleProgram(id, files, suite);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${error.message}. Handed in: ${listedPaths(files)}`);
  }
}

/** Cases that would run, and get a zero that the student's work may not deserve. */
function refuseWhenInDoubt(program: Program, suite: Assignment): void {
  const sources = program.files.filter((file) => isSource(file.path, suite));
  const own = sources.filter((file) => !file.provided);
  if (own.length === 0) {
    throw new InputError(
      `${program.name}: all of its code is in files that the suite replaces: ${listedPaths(sources)}`,
    );
  }
  const path = ownPath(program.entry, suite);
  const expected = own.find((file) => file.path === path);
  const linksAll = program.language.build?.includes('{sources}') === true;
  if (path !== undefined && !expected && !linksAll && isProvided(program.entry, suite) && own.length > 1) {
    throw cannotTell(program.name, own);
  }
  const written = own.filter((file) => !isStarter(file, suite));
  const isImported = importsOf(sources.filter((file) => !written.includes(file)));
  const isUsed = (file: NamedFile): boolean => expectedPaths(suite).includes(file.path) || isImported(file.path);
  if (expected && isStarter(expected, suite) && written.length > 0 && !written.some(isUsed)) {
    throw new InputError(
      `${program.name}: ${path} is the untouched starter. The work may be in ${listedPaths(written)}`,
    );
  }
}

function isStarter(file: NamedFile, suite: Assignment): boolean {
  return suite.starter.some((starter) => goesBy(file.path, starter.path) && sameText(file, starter));
}

function sameText(a: NamedFile, b: NamedFile): boolean {
  return toLf(toUtf8(a.content).content).equals(toLf(toUtf8(b.content).content));
}

function cannotTell(id: string, files: readonly NamedFile[]): InputError {
  return new InputError(`${id}: cannot tell which file to run: ${listedPaths(files)}`);
}
