/** Finds the cases in which a program would run, but get a grade that the student's work may not deserve. */
import type { SupportFiles } from '../host.js';
import { LANGUAGES, languageOf } from '../languages/table.js';
import type { NamedFile, Program } from '../model/program.js';
import type { Reason } from '../model/reason.js';
import type { UploadRules } from '../model/suite.js';
import type { Upload } from '../model/upload.js';
import { isImportedBy } from '../source/outline.js';
import { toText } from '../text/bytes.js';
import { toUtf8 } from '../text/encoding.js';
import { fileNameOf, stemOf } from '../text/path.js';
import { pathsOf } from './files.js';
import { formatOf } from './formats.js';
import {
  expectedPaths,
  expectedStudentPath,
  isCode,
  isOtherExercise,
  isProvided,
  isSource,
  isStarter,
  plainName,
} from './names.js';

const LOOKS_LIKE_CODE = /\b(print[fl]?n?|input|main|console\.log) ?\(|^(#include|def |import )/m;

/** A suite's own language may have files of any format, so only the built-in languages are checked. */
export function whyNotSource(files: readonly NamedFile[]): (Reason & { kind: 'not-source' }) | undefined {
  for (const { path, content, provided } of files) {
    if (provided || !languageOf(path, LANGUAGES)) continue;
    const format = formatOf(content) ?? (isBinary(content) ? 'binary' : undefined);
    if (format) return { kind: 'not-source', path, format };
  }
  return undefined;
}

/** A compiler forgives a stray zero byte in a source. */
function isBinary(content: Uint8Array): boolean {
  const start = content.subarray(0, 1024);
  return toUtf8(content).encoding === 'binary' && start.filter((byte) => byte < 9).length * 50 > start.length;
}

/** Files that hold code which aval does not run: a notebook, `lab.py.txt`, `lab.txt`, or a language that is not allowed. */
export function unreadCodeIn({ files, entry }: Program, suite: UploadRules): NamedFile[] {
  const stems = [entry, ...expectedPaths(suite)].map((path) => stemOf(path).toLowerCase());
  return files.filter((file) => {
    const { path, content, provided } = file;
    if (provided || isCode(path, suite) || isStarter(file, suite)) return false;
    if (
      formatOf(content) === 'notebook' ||
      isSource(plainName(path), { languages: [...suite.languages, ...LANGUAGES] })
    )
      return true;
    const isNamedLikeWork = stems.includes(stemOf(path).toLowerCase()) && /^[^.]*(\.txt)?$/i.test(fileNameOf(path));
    return isNamedLikeWork && LOOKS_LIKE_CODE.test(toText(content.subarray(0, 4096)));
  });
}

/** `notRun` are the student's files that may hold the work, and are not sources of the program. */
export async function reasonForReview(
  support: SupportFiles,
  program: Program,
  suite: UploadRules,
  notRun: readonly NamedFile[],
): Promise<Reason | undefined> {
  const sources = program.files.filter((file) => isSource(file.path, suite));
  const own = sources.filter((file) => !file.provided);
  if (own.length === 0) return { kind: 'only-provided-files', files: pathsOf(sources) };

  const path = expectedStudentPath(program.entry, suite);
  const expected = own.find((file) => file.path === path);
  const isDriven = isProvided(program.entry, suite);
  const linksAll = program.language.build?.includes('{sources}') === true;
  if (path !== undefined && !expected && !linksAll && isDriven && own.length > 1) {
    return { kind: 'several-programs', files: pathsOf(own) };
  }

  const written = own.filter((file) => !isStarter(file, suite));
  if (!expected || written.includes(expected) || written.length + notRun.length === 0) return undefined;
  const handedOut = sources.filter((file) => !written.includes(file));
  for (const file of written) {
    if (expectedPaths(suite).includes(file.path) || (await isImportedBy(support, handedOut, file.path)))
      return undefined;
  }
  return { kind: 'untouched-starter', path: expected.path, files: pathsOf([...written, ...notRun]) };
}

/** The work was handed in as `ex2.py`, and the suite asks for `ex1.py`. */
export function whyOtherExercise(
  { id }: Upload,
  { files, entry }: Program,
  suite: UploadRules,
  uploadedAs: ReadonlyMap<string, string>,
): Reason | undefined {
  const isDriven = isProvided(entry, suite);
  const expected = expectedStudentPath(entry, suite) ?? (isDriven ? undefined : suite.entry);
  const own = pathsOf(files.filter((file) => !file.provided && isSource(file.path, suite)));
  const work = isDriven ? (own.find((path) => path === expected) ?? own[0]) : entry;
  const path = work && uploadedAs.get(work);
  if (!path || !expected || stemOf(path) === id || expectedPaths(suite).includes(fileNameOf(path))) return undefined;
  return isOtherExercise(path, expected) ? { kind: 'other-exercise', path, expected } : undefined;
}
