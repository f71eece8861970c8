/**
 * Divides an upload among the exercises of a suite. A file belongs to the exercise that expects its name. If no exercise
 * expects the name, or several do, the file's folder decides. Any other file is given to every exercise, since it may be
 * a module or data that they share.
 */
import type { SupportFiles } from '../host.js';
import { ReviewError } from '../messages/reasons.js';
import type { NamedFile } from '../model/program.js';
import type { Exercise } from '../model/suite.js';
import type { Repair, Upload } from '../model/upload.js';
import { isImportedBy, wordsIn } from '../source/outline.js';
import { toText } from '../text/bytes.js';
import { fileNameOf, folderOf, stemOf } from '../text/path.js';
import { findChosen } from './chosen.js';
import { pathsOf } from './files.js';
import { isCode, isSameExercise, matchesName, plainName } from './names.js';

export interface Division {
  /** The upload of each exercise that was handed in, by its id. */
  readonly uploads: ReadonlyMap<string, Upload>;
  /** The files that belong to no exercise. */
  readonly shared: readonly NamedFile[];
}

export async function divideUpload(
  support: SupportFiles,
  exercises: readonly Exercise[],
  upload: Upload,
): Promise<Division> {
  const { id, files, runAsIs, chosenByStaff, repairs = [] } = upload;
  // The path of a file that the user named is relative to its own folder. The id has the whole path.
  const named = files.find(({ path }) => path === runAsIs);
  const pathOf = (file: NamedFile): string => (file === named ? id : file.path);
  const owners = new Map(files.map((file) => [file, ownersOf(pathOf(file), exercises)]));
  const workOf = (exercise: Exercise): NamedFile[] =>
    files.filter(
      (file) => owners.get(file)?.length === 1 && owners.get(file)?.[0] === exercise && isWork(file, exercise),
    );

  const chosen = chosenByStaff === undefined ? undefined : findChosen(id, files, chosenByStaff);
  const missing = exercises.filter((exercise) => workOf(exercise).length === 0);
  const decided = new Map<Exercise, Repair>();
  for (const [file, candidates] of owners) {
    if (candidates.length === 1 || (candidates.length === 0 && file !== chosen)) continue;
    const left = (candidates.length > 0 ? candidates : exercises).filter((each) => missing.includes(each));
    const [only, ...others] = left.filter((exercise) => isWork(file, exercise));
    if (!only && file !== chosen) continue;
    if (!only || others.length > 0) throw unknownExercise(id, [file], only ? left : exercises);
    owners.set(file, [only]);
    if (file !== chosen) decided.set(only, { kind: 'only-exercise-left', path: file.path, exercise: only.exercise.id });
  }

  const shared = files.filter((file) => owners.get(file)?.length === 0);
  const uploads = new Map<string, Upload>();
  for (const exercise of exercises) {
    const work = workOf(exercise);
    if (work.length === 0 || (named && !work.includes(named))) continue;
    const own = files.filter((file) => shared.includes(file) || isOwnFile(file, exercise, owners));
    uploads.set(exercise.exercise.id, {
      id,
      files: await withImported(support, own, work, files),
      repairs: [...(uploads.size === 0 ? repairs : []), ...[decided.get(exercise) ?? []].flat()],
      runAsIs,
      chosenByStaff: chosen && work.includes(chosen) ? chosenByStaff : undefined,
    });
  }
  return { uploads, shared };
}

export function unknownExercise(id: string, files: readonly NamedFile[], missing: readonly Exercise[]): ReviewError {
  const expected = missing.map((exercise) => expectedName(exercise, missing));
  return new ReviewError(id, { kind: 'unknown-exercise', files: pathsOf(files), expected });
}

/** What a student should call the work. It has a folder when another of these exercises expects the same name. */
export function expectedName(own: Exercise, all: readonly Exercise[]): string {
  const [name] = studentNames(own);
  if (name === undefined) return own.exercise.id;
  return all.some((other) => other !== own && studentNames(other).includes(name)) ? `${own.exercise.id}/${name}` : name;
}

/** The exercises that a file may belong to, by the surest sign that fits any. */
export function ownersOf(given: string, exercises: readonly Exercise[]): Exercise[] {
  const path = given.replaceAll('\\', '/');
  const stem = stemOf(plainName(path));
  const signs: ((exercise: Exercise) => boolean)[] = [
    (exercise) => [...studentNames(exercise), ...providedNames(exercise)].some((name) => matchesName(path, name)),
    (exercise) => [fileNameOf(path), stem].some((name) => isNameOf(name, exercise, isSameName)),
  ];
  const byName = signs.map((fits) => exercises.filter(fits)).find((some) => some.length > 0);
  const candidates = byName ?? exercises;
  if (byName?.length === 1) return byName;
  for (const folder of folderOf(path).split('/').slice(0, -1).reverse()) {
    for (const isLike of [isSameName, isSameExercise]) {
      const [only, ...others] = candidates.filter((exercise) =>
        isNameOf(folder.replace(/\.zip$/i, ''), exercise, isLike),
      );
      if (only && others.length === 0) return [only];
    }
  }
  return byName ?? exercises.filter((exercise) => isNameOf(fileNameOf(path), exercise, isSameExercise));
}

function isNameOf(name: string, own: Exercise, isLike: (one: string, other: string) => boolean): boolean {
  return [own.exercise.id, ...studentNames(own).slice(0, 1).map(stemOf)].some((each) => isLike(name, each));
}

function isSameName(one: string, other: string): boolean {
  const letters = (name: string): string =>
    name
      .normalize('NFD')
      .replace(/[^\p{L}\p{N}]/gu, '')
      .toLowerCase();
  return letters(one) === letters(other);
}

/** The names of the files that a student writes. The main one is first. */
function studentNames(exercise: Exercise): string[] {
  const entries = [exercise, ...(exercise.perLanguage?.values() ?? [])].flatMap(({ entry }) => entry ?? []);
  const provided = providedNames(exercise);
  const names = [...entries, ...pathsOf(exercise.starter).filter((path) => isCode(path, exercise))];
  return names.filter((name) => !provided.includes(name));
}

function providedNames(exercise: Exercise): string[] {
  return [exercise, ...(exercise.perLanguage?.values() ?? [])].flatMap(({ provide }) => pathsOf(provide));
}

/** A copy of a provided file does not show that an exercise was handed in, and neither does a test's input. */
function isWork({ path }: NamedFile, exercise: Exercise): boolean {
  return !/\.(in|out|ans)$/i.test(path) && !providedNames(exercise).some((name) => matchesName(path, name));
}

/** Several exercises may provide one file. If they expect one name instead, those that have their own file do not need it. */
function isOwnFile(file: NamedFile, exercise: Exercise, owners: ReadonlyMap<NamedFile, readonly Exercise[]>): boolean {
  const all = owners.get(file) ?? [];
  return all.includes(exercise) && (all.length === 1 || !isCode(file.path, exercise));
}

/** One exercise may import another. */
async function withImported(
  support: SupportFiles,
  own: readonly NamedFile[],
  work: readonly NamedFile[],
  all: readonly NamedFile[],
): Promise<NamedFile[]> {
  const files = new Set(own);
  const users = [...work];
  for (const user of users) {
    const words = wordsIn(toText(user.content));
    const mentioned = all.filter((file) => file !== user && !users.includes(file) && words.has(stemOf(file.path)));
    for (const file of mentioned) {
      const hasOwn = own.some((each) => each !== file && fileNameOf(each.path) === fileNameOf(file.path));
      if (hasOwn || !(await isImportedBy(support, [user], file.path))) continue;
      files.add(file);
      users.push(file);
    }
  }
  return [...files];
}
