/** Leaves out the files of an upload that are not the student's present work. `tool-folders.ts` does whole folders. */
import type { SupportFiles } from '../host.js';
import { ReviewError } from '../messages/reasons.js';
import type { NamedFile } from '../model/program.js';
import type { UploadRules } from '../model/suite.js';
import type { Repair, Upload } from '../model/upload.js';
import { isImportedBy, outlineOf } from '../source/outline.js';
import { sameBytes, toText } from '../text/bytes.js';
import { fileNameOf, folderOf, stemOf } from '../text/path.js';
import { pathsOf } from './files.js';
import { formatOf } from './formats.js';
import { expectedPaths, isCode, isSource, isStarter, plainName } from './names.js';

/** `.obj` and `.lib` are also names of text data, so these need a zero byte too. */
const BINARY_PRODUCT = /\.(o|obj|a|lib|so|dylib|dll|exe|gch|pch|pdb|ilk|class|py[co]|hi|qlf|rlib|jar)$/i;
/** A library that the program needs is not built from the student's source. */
const LIBRARY_JAR = /(^|\/)(libs?|wrapper)\/[^/]+\.jar$/i;
/** These hold paths on the student's machine, which stop `cmake` and `make` on any other. */
const TEXT_PRODUCTS: readonly (readonly [path: RegExp, start: RegExp])[] = [
  [/(^|\/)(CMakeCache\.txt|cmake_install\.cmake)$/, /^/],
  [/(^|\/)(Makefile|build\.ninja)$/, /^# CMAKE generated file/],
  [/\.d$/, /^[^\s:]+\.o\b[^\n:]*:/],
];

/** Code Runner saves the selected lines, and Emacs saves copies for its syntax checks and for recovery. */
const SCRATCH = /(^|\/)(tempCodeRunnerFile\.\w+|flycheck_[^/]+|[^/]+_flymake\.\w+|#[^/]+#)$/;

const OLD = '(old|bak|bkp|backups?|orig|antig[oa]s?|velh[oa]s?)[ _-]?\\d*';
const OLD_NAME = new RegExp(`[ _.-]+${OLD}(?=\\.\\w+$)|^${OLD}[ _-]+`, 'i');
const OLD_FOLDER = new RegExp(`(?<=^|/)${OLD}(?=/)`, 'i');

export async function withoutLeftovers(
  support: SupportFiles,
  { id, files, runAsIs, chosenByStaff }: Upload,
  suite: UploadRules,
  repairs: Repair[],
): Promise<readonly NamedFile[]> {
  const named = [runAsIs, chosenByStaff?.normalize('NFC'), ...expectedPaths(suite)];
  const isNamed = ({ path }: NamedFile): boolean =>
    isCode(path, suite) && named.some((name) => name !== undefined && fileNameOf(name) === fileNameOf(path));
  const work = files.filter((file) => isNamed(file) || !(SCRATCH.test(file.path) || isBuildProduct(file, suite)));
  const generated = files.filter((file) => !work.includes(file));
  if (!work.some(({ path }) => isSource(plainName(path), suite))) {
    if (!generated.some(({ path }) => isSource(path, suite))) return files;
    throw new ReviewError(id, { kind: 'only-leftovers', files: pathsOf(files) });
  }
  for (const { path } of generated) repairs.push({ kind: 'left-out-generated', path });
  // The staff may want the old copy.
  if ((runAsIs ?? chosenByStaff) !== undefined) return work;
  const code = work.filter(({ path }) => isCode(path, suite));
  const current = code.filter(({ path }) => !OLD_FOLDER.test(path) && !OLD_NAME.test(fileNameOf(path)));
  const old = new Set<NamedFile>();
  for (const file of code) {
    if (current.includes(file) || named.includes(file.path)) continue;
    const original = originalOf(file, current);
    if (
      !original ||
      isStarter(original, suite) ||
      (await isInUse(support, file, original, [...current, ...(suite.provide ?? [])]))
    )
      continue;
    repairs.push({ kind: 'left-out-old', path: file.path, original: original.path });
    old.add(file);
  }
  return work.filter((file) => !old.has(file));
}

/** With `make`, or on a search path, such a file could be used in place of the source. A starter file is the suite's. */
function isBuildProduct({ path, content }: NamedFile, suite: UploadRules): boolean {
  if (isSource(path, suite) || LIBRARY_JAR.test(path)) return false;
  const isProduct =
    formatOf(content) === 'compiled' ||
    (BINARY_PRODUCT.test(path) && (content.length === 0 || content.includes(0))) ||
    TEXT_PRODUCTS.some(([name, start]) => name.test(path) && start.test(toText(content.subarray(0, 400))));
  return isProduct && !suite.starter?.some((file) => sameBytes(file.content, content));
}

/** The file that `lab_old.c` or `backup/lab.c` is an old copy of. It may be in a subfolder, such as `src/`. */
function originalOf({ path }: NamedFile, current: readonly NamedFile[]): NamedFile | undefined {
  const name = fileNameOf(path).replace(OLD_NAME, '').toLowerCase();
  const namesakes = current.filter((other) => fileNameOf(other.path).toLowerCase() === name);
  return (
    namesakes.find((other) => folderOf(other.path) === folderOf(path)) ??
    namesakes.find((other) => OLD_FOLDER.test(path) || other.path.startsWith(folderOf(path)))
  );
}

/** A name alone does not make an old copy: `list_old.c` may be a module of its own. */
async function isInUse(
  support: SupportFiles,
  file: NamedFile,
  original: NamedFile,
  users: readonly NamedFile[],
): Promise<boolean> {
  const folder = OLD_FOLDER.exec(file.path)?.[0];
  const namesFolder = new RegExp(`\\b(import|from|include|require)\\b.*\\b${folder}\\b`);
  if (folder && users.some(({ content }) => namesFolder.test(toText(content)))) return true;
  if (stemOf(file.path) !== stemOf(original.path) && (await isImportedBy(support, users, file.path))) return true;
  const [own = [], others = []] = await Promise.all(
    [file, original].map(async (each) => (await outlineOf(support, each)).definitions.map(({ name }) => name)),
  );
  return own.length > 0 && !own.some((name) => others.includes(name));
}
