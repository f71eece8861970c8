import type { SupportFiles } from '../host.js';
import { ReviewError } from '../messages/reasons.js';
import type { NamedFile, Program } from '../model/program.js';
import type { Reason } from '../model/reason.js';
import type { UploadRules } from '../model/suite.js';
import type { Choice, Repair, Upload } from '../model/upload.js';
import { isImportedBy } from '../source/outline.js';
import { sameBytes } from '../text/bytes.js';
import { cleanText } from '../text/encoding.js';
import { compareText } from '../text/natural-order.js';
import { fileNameOf, filesInside, folderOf, wrapperOf } from '../text/path.js';
import { assembleProgram, withLowerCaseExtension } from './assemble.js';
import { findChosen, withChosenAsEntry } from './chosen.js';
import { clashes, pathsOf } from './files.js';
import { rulesForUpload } from './language-rules.js';
import { expectedPaths, expectedStudentPath, isCode, isProvided, isSource, matchesName, plainName } from './names.js';
import { withLoneSourceNamed, withPlainNames } from './rename.js';

/**
 * Finds the program in an upload. Every command uses this, so all of them grade the same files. A repair never chooses
 * between two files that differ: when it is not certain which work was meant, this throws a `ReviewError`.
 */
export async function chooseProgram(support: SupportFiles, rules: UploadRules, upload: Upload): Promise<Choice> {
  const suite = await rulesForUpload(support, rules, upload);
  const { id, runAsIs, chosenByStaff, namedForStudent } = upload;
  const repairs = [...(upload.repairs ?? [])];
  let { files } = upload;
  let entry = runAsIs ?? suite.entry;
  if (runAsIs === undefined) {
    files = await withoutWrappers(support, files, suite);
    if (chosenByStaff === undefined || files.length === 0) {
      files = await withoutWrappers(support, withoutCopies(id, files, suite, repairs), suite);
    } else {
      const chosen = findChosen(id, files, chosenByStaff);
      const path = expectedStudentPath(chosen.path, suite) ?? fileNameOf(chosen.path);
      files = withChosenAsEntry(files, chosen, path, suite);
      if (!isProvided(entry, suite)) entry = path;
      repairs.push({ kind: 'chosen-by-staff', path: chosen.path });
    }
    const renames = namedForStudent ? [] : repairs;
    files = withLoneSourceNamed(await withPlainNames(support, files, suite, renames), suite, renames);
  }
  const sorted = files.toSorted((a, b) => compareText(a.path, b.path));
  const program = await assembleProgram(support, id, sorted, { ...suite, entry });
  const reason = (runAsIs ?? chosenByStaff) === undefined && (await reasonForReview(support, program, suite));
  if (reason) throw new ReviewError(id, reason);

  const origins = new Map(upload.files.map(({ path, content }) => [content, path]));
  const uploadedAs = new Map(
    files.map(({ path, content }) => [withLowerCaseExtension(path), origins.get(content) ?? path]),
  );
  return { program, repairs, uploadedAs };
}

/** Removes the folders that hold all of the code, unless the suite expects the code in them. */
async function withoutWrappers(
  support: SupportFiles,
  files: readonly NamedFile[],
  suite: UploadRules,
): Promise<readonly NamedFile[]> {
  const code = pathsOf(files).filter((path) => isCode(plainName(path), suite));
  const wrapper = wrapperOf(code);
  const expected = expectedPaths(suite).map(folderOf);
  if (wrapper === undefined || code.some((path) => expected.includes(folderOf(path)))) return files;
  const isPackage = code.includes(`${wrapper}__init__.py`);
  if (isPackage && (await isImportedBy(support, suite.provide ?? [], wrapper.slice(0, -1)))) return files;
  const inside = filesInside(wrapper, files);
  const outside = files.filter((file) => !file.path.startsWith(wrapper) && !clashes(inside, [file]));
  return withoutWrappers(support, [...outside, ...inside], suite);
}

/** Keeps one of the files that have the same expected name. An exact copy or an untouched starter is left out. */
function withoutCopies(
  id: string,
  all: readonly NamedFile[],
  suite: UploadRules,
  repairs: Repair[],
): readonly NamedFile[] {
  let files = all;
  const expected = expectedPaths(suite).filter((path) => isCode(path, suite));
  const mains = all
    .map(({ path }) => folderOf(path) + plainName(path))
    .filter((path) => /^main\.\w+$/i.test(path) && isSource(path, suite));
  for (const name of new Set([...expected, ...mains])) {
    const sameNamed = files
      .filter(({ path }) => matchesName(path, name) && (path === name || !expected.includes(path)))
      .sort((a, b) => Number(b.path === name) - Number(a.path === name) || a.path.length - b.path.length);
    const written = isProvided(name, suite) ? [] : sameNamed.filter((file) => !isStarter(file, suite));
    const kept = written[0] ?? sameNamed[0];
    if (!kept) continue;
    if (written.some((file) => !sameText(file, kept)))
      throw new ReviewError(id, { kind: 'several-programs', files: pathsOf(written) });
    const copies = sameNamed.filter((file) => file !== kept);
    for (const copy of copies) {
      const { path } = copy;
      repairs.push(
        isStarter(copy, suite)
          ? { kind: 'left-out-starter', path }
          : { kind: 'left-out-copy', path, original: kept.path },
      );
    }
    files = files.filter((file) => !copies.includes(file));
  }
  return files;
}

/** Finds the cases in which a program would run, but get a zero that the student's work may not deserve. */
async function reasonForReview(
  support: SupportFiles,
  program: Program,
  suite: UploadRules,
): Promise<Reason | undefined> {
  const sources = program.files.filter((file) => isSource(file.path, suite));
  const own = sources.filter((file) => !file.provided);
  if (own.length === 0) return { kind: 'only-provided-files', files: pathsOf(sources) };

  const path = expectedStudentPath(program.entry, suite);
  const expected = own.find((file) => file.path === path);
  const linksAll = program.language.build?.includes('{sources}') === true;
  if (path !== undefined && !expected && !linksAll && isProvided(program.entry, suite) && own.length > 1) {
    return { kind: 'several-programs', files: pathsOf(own) };
  }

  const written = own.filter((file) => !isStarter(file, suite));
  if (!expected || written.includes(expected) || written.length === 0) return undefined;
  const handedOut = sources.filter((file) => !written.includes(file));
  for (const file of written) {
    if (expectedPaths(suite).includes(file.path) || (await isImportedBy(support, handedOut, file.path)))
      return undefined;
  }
  return { kind: 'untouched-starter', path: expected.path, files: pathsOf(written) };
}

function isStarter(file: NamedFile, { starter = [] }: UploadRules): boolean {
  return starter.some((each) => matchesName(file.path, each.path) && sameText(file, each));
}

function sameText(a: NamedFile, b: NamedFile): boolean {
  return sameBytes(cleanText(a.content), cleanText(b.content));
}
