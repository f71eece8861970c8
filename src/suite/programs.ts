import { basename, dirname, join } from 'node:path';
import { quote, type Stated } from '../core/format/stated.js';
import { languageOf, scriptLanguage } from '../core/languages/table.js';
import { sayRepair } from '../core/messages/repairs.js';
import type { Language, NamedFile, Program } from '../core/model/program.js';
import type { Solution, UploadRules } from '../core/model/suite.js';
import type { Upload } from '../core/model/upload.js';
import { VERDICTS, type Verdict } from '../core/model/verdict.js';
import { NOTEBOOK_NAME } from '../core/source/cells.js';
import { toText } from '../core/text/bytes.js';
import { compareNaturally } from '../core/text/natural-order.js';
import { suggest } from '../core/text/suggest.js';
import { assembleProgram } from '../core/upload/assemble.js';
import { overlay } from '../core/upload/files.js';
import { rulesForUpload } from '../core/upload/language-rules.js';
import { HEADER, involvesNotebook } from '../core/upload/names.js';
import { SUPPORT } from '../node/files/package.js';
import { readFolder } from '../node/files/read.js';
import { PROGRAM_LIMITS } from '../node/uploads/unpack.js';
import { locate, reportError, reporting } from './paths.js';
import type { SuiteReader } from './reader.js';
import { filesUnder, portablePath, type Tree } from './tree.js';

/** The verdicts that a folder of solutions can be named for. No program can be written to get the other two. */
const FOLDER_VERDICTS = VERDICTS.filter((verdict) => verdict !== 'skipped' && verdict !== 'judge-error');

const SCRIPTS = ['build', 'run'];

export async function programAt(
  reader: SuiteReader,
  stated: Stated<string> | undefined,
  rules: UploadRules,
): Promise<Program | undefined> {
  const path = stated && locate(reader.tree, stated);
  if (!path) return undefined;
  return readAt(reader, path, rules, basename(path)).catch((error) => reportError(stated.place, error));
}

/** Reads a generator, a validator, a checker or an interactor. */
export async function toolAt(
  reader: SuiteReader,
  stated: Stated<string> | undefined,
  languages: readonly Language[],
): Promise<Program | undefined> {
  const path = stated && locate(reader.tree, stated);
  if (!stated || !path) return undefined;
  if (!hasScripts(reader.tree, path)) return programAt(reader, stated, { languages });
  return reporting(stated.place, () => scriptedProgram(basename(path), filesAt(reader, path)));
}

/** Whether this is a folder with its own `build` or `run` script. */
export function hasScripts(tree: Tree, path: string): boolean {
  return SCRIPTS.some((name) => tree.kindOf(join(path, name)) === 'file');
}

export function scriptedProgram(name: string, given: readonly NamedFile[]): Program {
  // Zips and copies made on Windows lose the executable permission.
  const files = given.map((file) => (SCRIPTS.includes(file.path) ? { ...file, executable: true } : file));
  return { name, language: scriptLanguage(files.some(({ path }) => path === 'build')), entry: 'run', files };
}

/** Reads one file, or all the files under a folder. Links are followed. */
export function filesAt(reader: SuiteReader, path: string): NamedFile[] {
  const { tree } = reader;
  reader.markPrivate(path);
  return filesUnder(tree, path).map((file) => ({
    path: portablePath(path, file) || basename(path),
    content: reader.raw(file),
    ...(tree.isExecutable(file) && { executable: true }),
  }));
}

export async function readSolutions(
  reader: SuiteReader,
  stated: Stated<string> | undefined,
  rules: UploadRules,
): Promise<Solution[]> {
  const { tree } = reader;
  const root = stated && locate(tree, stated, 'folder');
  if (!stated || !root) return [];
  reader.markPrivate(root);
  const folders = tree.list(root).filter((name) => tree.kindOf(join(root, name)) === 'folder');
  for (const name of folders) {
    const near = nearVerdict(name);
    if (near && near !== name)
      stated.place.report(`the folder ${quote(name)} is not named for a verdict`, `rename it "${near}"`);
  }
  const verdicts = FOLDER_VERDICTS.filter((verdict) => folders.includes(verdict));
  if (!folders.some(nearVerdict)) reader.warn(root, 'holds no folder named for a verdict, such as accepted');
  const solutions: Solution[] = [];
  for (const verdict of verdicts) {
    for (const name of tree.list(join(root, verdict)).sort(compareNaturally)) {
      const path = join(root, verdict, name);
      if (tree.kindOf(path) === 'file' && !languageOf(name, rules.languages) && !NOTEBOOK_NAME.test(name)) {
        if (!/\.(md|txt|h|hh|hpp)$/i.test(name)) reader.warn(path, 'in no known language, so it is not verified');
        continue;
      }
      const program = await readAt(reader, path, rules, `${verdict}/${name}`).catch((error) =>
        reportError(stated.place, error),
      );
      const permitted = [...new Set<Verdict>([verdict, 'accepted'])];
      if (program) solutions.push({ program, folderName: verdict, required: [verdict], permitted });
    }
  }
  return solutions;
}

function nearVerdict(name: string): string | undefined {
  const plain = name
    .toLowerCase()
    .replace(/[_ ]/g, '-')
    .replace(/-exceeded$/, '')
    .replace('partially-accepted', 'partial');
  return suggest(plain, FOLDER_VERDICTS);
}

/** For a single C or C++ file, the headers in its folder are read too, because a checker needs `testlib.h`. */
async function readAt(reader: SuiteReader, path: string, rules: UploadRules, name: string): Promise<Program> {
  const { tree } = reader;
  reader.markPrivate(path);
  const isFolder = tree.kindOf(path) === 'folder';
  const files = isFolder && !tree.zip ? readFolder(path, PROGRAM_LIMITS) : filesAt(reader, path);
  const wantsHeaders = !isFolder && files.some(({ content }) => toText(content).includes('#include "'));
  const headers = (wantsHeaders ? tree.list(dirname(path)) : [])
    .filter((each) => HEADER.test(each))
    .flatMap((each) => filesAt(reader, join(dirname(path), each)));
  const own = await withoutNotebooks(reader, path, rules, { id: name, files });
  const forLanguage = await rulesForUpload(SUPPORT, own.rules, own.upload);
  return assembleProgram(SUPPORT, name, overlay(headers, own.upload.files), forLanguage);
}

async function withoutNotebooks(
  reader: SuiteReader,
  path: string,
  rules: UploadRules,
  upload: Upload,
): Promise<{ rules: UploadRules; upload: Upload }> {
  if (!involvesNotebook(rules, upload.files)) return { rules, upload };
  const { convertNotebooks } = await import('../core/upload/notebook/convert.js');
  const conversion = await convertNotebooks(SUPPORT, rules, upload);
  for (const repair of conversion.upload.repairs ?? []) reader.warn(path, sayRepair(repair));
  return conversion;
}
