import type { SupportFiles } from '../host.js';
import { languageOf } from '../languages/table.js';
import { ReviewError } from '../messages/reasons.js';
import type { NamedFile } from '../model/program.js';
import type { UploadRules } from '../model/suite.js';
import type { Choice, Repair, Upload } from '../model/upload.js';
import { usesDriver } from '../run/drivers.js';
import { isImportedBy } from '../source/outline.js';
import { toText } from '../text/bytes.js';
import { compareText } from '../text/natural-order.js';
import { fileNameOf, filesInside, folderOf, stemOf, wrapperOf } from '../text/path.js';
import { assembleProgram, sourcePathOf, unopenedArchives } from './assemble.js';
import { findChosen, withChosenAsEntry } from './chosen.js';
import { reasonForReview, unreadCodeIn, whyNotSource, whyOtherExercise } from './doubts.js';
import { clashes, pathsOf, sameText } from './files.js';
import { withPortableIncludes } from './includes.js';
import { rulesForUpload } from './language-rules.js';
import { withoutLeftovers } from './leftovers.js';
import {
  C_FAMILY,
  expectedPaths,
  expectedStudentPath,
  isCode,
  isOtherExercise,
  isProvided,
  isSource,
  isStarter,
  matchesName,
  ownBuildFileOf,
  plainName,
} from './names.js';
import { withLoneSourceNamed, withPlainNames } from './rename.js';
import { usageOf } from './unused.js';

/**
 * Finds the program in an upload. Every command uses this, so all of them grade the same files. A repair never chooses
 * between two files that differ: when it is not certain which work was meant, this throws a `ReviewError`.
 */
export async function chooseProgram(support: SupportFiles, rules: UploadRules, given: Upload): Promise<Choice> {
  const suite = await rulesForUpload(support, rules, given);
  // With a driver, the file that the user named is not the one to run.
  const isDriven = isProvided(suite.entry, suite) && given.files.some(({ path }) => path === given.runAsIs);
  const upload = isDriven ? { ...given, runAsIs: undefined } : given;
  const repairs = [...(upload.repairs ?? [])];
  const { files, entry } = await arrangeFiles(support, suite, upload, repairs);
  const sorted = files.toSorted((a, b) => compareText(a.path, b.path));
  const assembled = await assembleProgram(support, upload.id, sorted, { ...suite, entry });
  const program = withPortableIncludes(assembled, repairs);

  const origins = new Map(upload.files.map(({ path, content }) => [content, path]));
  const uploadedAs = new Map(files.map((file) => [sourcePathOf(file), origins.get(file.content) ?? file.path]));
  const uploaded = ({ path }: { readonly path: string }): string => uploadedAs.get(path) ?? path;
  const { unreached, programs, versions } = await usageOf(support, program, suite);
  const isSettled = (upload.runAsIs ?? upload.chosenByStaff) !== undefined;
  const notSource = whyNotSource(
    program.files.filter((file) => isSource(file.path, suite) && !unreached.includes(file)),
  );
  if (notSource) throw new ReviewError(upload.id, { ...notSource, path: uploaded(notSource) });
  const unread = isSettled ? [] : unreadCodeIn(program, suite);
  const replaced = files.filter(
    (file) =>
      isSource(file.path, suite) && suite.provide?.some((each) => each.path === file.path && !sameText(each, file)),
  );
  const reason =
    !isSettled &&
    ((await reasonForReview(support, program, suite, [...unread, ...replaced])) ??
      whyOtherExercise(upload, program, suite, uploadedAs));
  if (reason) throw new ReviewError(upload.id, reason);

  // A test with a driver may use a file that the entry does not.
  if (program.language.build?.includes('{sources}') && !rules.tests?.some(usesDriver)) {
    for (const file of unreached.filter(({ path }) => languageOf(path, [program.language])))
      repairs.push({ kind: 'left-out-unused', path: file.path });
  }
  const work = expectedStudentPath(program.entry, suite) ?? program.entry;
  const sameExercise = programs.filter(({ path }) => !isOtherExercise(path, work));
  const rivals = isSettled ? [] : [...sameExercise, ...versions, ...unopenedArchives(files)].map(uploaded);
  return {
    program,
    repairs,
    uploadedAs,
    unusedPrograms: programs.map(uploaded),
    rivals,
    unreadCode: unread.map(uploaded),
  };
}

/** Leaves out what is not the work, and moves the rest to where the suite expects it. */
async function arrangeFiles(
  support: SupportFiles,
  suite: UploadRules,
  upload: Upload,
  repairs: Repair[],
): Promise<{ readonly files: readonly NamedFile[]; readonly entry: string | undefined }> {
  const { id, runAsIs, chosenByStaff, namedForStudent } = upload;
  let files = await withoutLeftovers(support, upload, suite, repairs);
  if (runAsIs !== undefined) return { files, entry: runAsIs };
  let { entry } = suite;
  files = await withoutWrappers(support, files, suite);
  if (chosenByStaff === undefined || files.length === 0) {
    files = await withoutWrappers(support, withoutCopies(id, files, suite, repairs), suite);
  } else {
    const chosen = findChosen(id, files, chosenByStaff);
    const expected = expectedStudentPath(chosen.path, suite);
    const callsExpected =
      expected !== undefined && !isProvided(entry, suite) && (await isImportedBy(support, [chosen], expected));
    const staysInPlace = ownBuildFileOf(files, suite) !== undefined || (callsExpected && !C_FAMILY.test(chosen.path));
    const path = staysInPlace ? chosen.path : (expected ?? fileNameOf(chosen.path));
    if (!staysInPlace) files = withChosenAsEntry(files, chosen, path, suite);
    if (!isProvided(entry, suite)) entry = path;
    repairs.push({ kind: 'chosen-by-staff', path: chosen.path });
  }
  const renames = namedForStudent ? [] : repairs;
  return { files: withLoneSourceNamed(await withPlainNames(support, files, suite, renames), suite, renames), entry };
}

/** Removes the folders that hold all of the code, unless the suite or the student's Makefile expects the code in them. */
async function withoutWrappers(
  support: SupportFiles,
  files: readonly NamedFile[],
  suite: UploadRules,
): Promise<readonly NamedFile[]> {
  const code = pathsOf(files).filter((path) => isCode(plainName(path), suite));
  const wrapper = wrapperOf(code);
  const expected = expectedPaths(suite).map(folderOf);
  if (wrapper === undefined || code.some((path) => expected.includes(folderOf(path)))) return files;
  if (ownBuildFileOf(files, suite)) return files;
  const isPackage = code.includes(`${wrapper}__init__.py`);
  if (isPackage && (await isImportedBy(support, suite.provide ?? [], wrapper.slice(0, -1)))) return files;
  const inside = filesInside(wrapper, files);
  const outside = files.filter((file) => !file.path.startsWith(wrapper) && !clashes(inside, [file]));
  // An IDE lets `src/lab.py` import `src.calc`. Such a module is needed in the folder too.
  const scripts = files.filter(({ path }) => path.endsWith('.py'));
  const name = wrapper.slice(0, -1);
  if (scripts.some(({ content }) => toText(content).includes(name)) && (await isImportedBy(support, scripts, name))) {
    const isModule = await Promise.all(scripts.map(({ path }) => isImportedBy(support, scripts, path)));
    const modules = scripts.filter((_, at) => isModule[at]);
    if (!inside.some(({ path }) => stemOf(path) === name) && !clashes(inside, modules) && modules.length > 0)
      return [...outside, ...inside, ...modules];
  }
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
