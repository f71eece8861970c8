import type { SupportFiles } from '../host.js';
import { LANGUAGES } from '../languages/table.js';
import { ReviewError } from '../messages/reasons.js';
import type { NamedFile } from '../model/program.js';
import type { UploadRules } from '../model/suite.js';
import type { Choice, Upload } from '../model/upload.js';
import { isImportedBy } from '../source/outline.js';
import { unopenedArchives } from './assemble.js';
import { chooseProgram } from './choose-program.js';
import { divideUpload, unknownExercise } from './divide.js';
import { formatOf } from './formats.js';
import { isSource, plainName } from './names.js';

export interface ExerciseChoice extends Choice {
  /** Undefined in a suite that has no exercises. */
  readonly exercise: string | undefined;
  /** The files in which the program was found. */
  readonly upload: Upload;
}

/**
 * Finds the program of each exercise that was handed in, or the one program of an ordinary suite. An exercise counts as
 * missing only when no other file could be its work. Otherwise this throws a `ReviewError`.
 */
export async function choosePrograms(
  support: SupportFiles,
  suite: UploadRules,
  whole: Upload,
): Promise<ExerciseChoice[]> {
  const { exercises } = suite;
  if (!exercises) return [{ ...(await chooseProgram(support, suite, whole)), exercise: undefined, upload: whole }];
  const { uploads, shared } = await divideUpload(support, exercises, whole);
  const choices: ExerciseChoice[] = [];
  for (const rules of exercises) {
    const exercise = rules.exercise.id;
    const upload = uploads.get(exercise);
    if (!upload) continue;
    choices.push({
      ...(await aboutExercise(whole.id, exercise, chooseProgram(support, rules, upload))),
      exercise,
      upload,
    });
  }

  const missing = exercises.filter(({ exercise }) => !uploads.has(exercise.id));
  if (whole.files.length === 0) throw new ReviewError(whole.id, { kind: 'no-files' });
  if (choices.length === 0) throw unknownExercise(whole.id, whole.files, missing);
  if (missing.length === 0 || (whole.runAsIs ?? whole.chosenByStaff) !== undefined) return choices;
  const unexplained: NamedFile[] = [];
  for (const file of shared) if (await mayBeWork(support, file, suite, choices)) unexplained.push(file);
  if (unexplained.length > 0) throw unknownExercise(whole.id, unexplained, missing);
  return choices;
}

/** Names the exercise in the reason for a review. */
export function aboutExercise<T>(id: string, exercise: string | undefined, work: Promise<T>): Promise<T> {
  return work.catch((error) => {
    throw error instanceof ReviewError && exercise ? new ReviewError(id, { ...error.reason, exercise }) : error;
  });
}

async function mayBeWork(
  support: SupportFiles,
  file: NamedFile,
  { languages }: UploadRules,
  choices: readonly Choice[],
): Promise<boolean> {
  if (unopenedArchives([file]).length > 0 || formatOf(file.content) === 'notebook') return true;
  if (!isSource(plainName(file.path), { languages: [...languages, ...LANGUAGES] })) return false;
  const isLeftover = choices.some(({ repairs }) =>
    repairs.some(({ kind, ...repair }) => kind !== 'left-out-unused' && 'path' in repair && repair.path === file.path),
  );
  if (isLeftover) return false;
  const others = choices.flatMap(({ program, uploadedAs }) =>
    program.files.filter(({ path }) => uploadedAs.get(path) !== file.path),
  );
  const isProgram = choices.some(({ unusedPrograms }) => unusedPrograms.includes(file.path));
  return isProgram || !(await isImportedBy(support, others, file.path));
}
