/** Reads the programs of a package. Each is a file or a folder, and may be in a language that aval does not support. */
import { dirname, join, posix } from 'node:path';
import { LANGUAGES, languageOf } from '../../core/languages/table.js';
import { InputError } from '../../core/messages/errors.js';
import { ReviewError } from '../../core/messages/reasons.js';
import type { Language, NamedFile, Program } from '../../core/model/program.js';
import type { UploadRules } from '../../core/model/suite.js';
import { fromCharCodes } from '../../core/text/bytes.js';
import { listed } from '../../core/text/listed.js';
import { assembleProgram } from '../../core/upload/assemble.js';
import { overlay } from '../../core/upload/files.js';
import { rulesForUpload } from '../../core/upload/language-rules.js';
import { SUPPORT } from '../../node/files/package.js';
import { filesAt, hasScripts, scriptedProgram } from '../programs.js';
import { SuiteTooLarge } from '../reader.js';
import { filesUnder, portablePath, unwrap } from '../tree.js';
import { namesIn, type Problem, withConstants } from './problem.js';

/** A program that aval cannot run. `reason` is a phrase such as "in Python 2". */
interface Unrunnable {
  readonly reason: string;
}

const NO_PROGRAM = /\.(md|txt|h|hh|hpp|yaml)$|^README$/i;

/** The extensions of all the languages in the format's table. */
const SOURCE = new RegExp(
  '\\.(ad[bs]|a68|apl|sh|[cC]|cob|cc|cpp|cxx|c\\+\\+|cr|cs|d|dart|ex|erl|fth|4th|forth|frt|f90|fs|ss|go|hs|java|[cm]?js|jl|kt|' +
    'lisp|cl|lua|mod|def|nim|ml?|odin|pas|p[lm]|php|py[23]?|rkt|rb|rs|sc|scala|sim|st|sno|swift|ts|vb|zig)$',
);

/** The built-in languages, with the extension that the format adds. */
export const PACKAGE_LANGUAGES = LANGUAGES.map((language) =>
  language.id === 'python' ? { ...language, extensions: [...language.extensions, '.py3'] } : language,
);

/** The files and folders in a folder that are meant as programs. */
export function programPaths(problem: Problem, folder: string): string[] {
  return namesIn(problem, folder)
    .filter((name) => !NO_PROGRAM.test(name))
    .map((name) => join(folder, name));
}

/** Whether the format takes this file or folder for a program, in any of its languages. */
export function isProgram({ reader: { tree } }: Problem, path: string): boolean {
  return filesUnder(tree, path).some((file) => SOURCE.test(file) || hasScripts(tree, dirname(file)));
}

export function readValidator(problem: Problem, path: string): Promise<Program | Unrunnable> {
  return orUnrunnable(async () => {
    const { tree } = problem.reader;
    const isFolder = tree.kindOf(path) === 'folder';
    const inner = (isFolder && unwrap(tree, path).at(-1)) || path;
    const name = portablePath(problem.root, path);
    if (hasScripts(tree, inner)) return scriptedProgram(name, programFiles(problem, inner));
    const headers = (isFolder ? [] : namesIn(problem, dirname(path)))
      .filter((each) => /\.h(h|pp)?$/.test(each))
      .flatMap((each) => programFiles(problem, join(dirname(path), each)));
    return toProgram(name, overlay(headers, programFiles(problem, inner)), { languages: PACKAGE_LANGUAGES });
  });
}

/** `entrypoint` is the file to run, unless the package has a driver. */
export function readSubmission(
  problem: Problem,
  path: string,
  rules: UploadRules,
  entrypoint: string | undefined,
): Promise<Program | Unrunnable> {
  const name = portablePath(join(problem.root, 'submissions'), path);
  return orUnrunnable(() => toProgram(name, programFiles(problem, path), rules, entrypoint));
}

/** A program that cannot be read, or that has no clear entry, must not stop the rest of the package. */
async function orUnrunnable(read: () => Promise<Program | Unrunnable>): Promise<Program | Unrunnable> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof SuiteTooLarge) throw error;
    if (error instanceof ReviewError && error.reason.kind === 'several-programs')
      return { reason: `with several files that could be the one to run (${listed(error.reason.files)})` };
    return { reason: `in a form that cannot be read (${error.message})` };
  }
}

async function toProgram(
  name: string,
  given: readonly NamedFile[],
  allRules: UploadRules,
  entrypoint?: string,
): Promise<Program | Unrunnable> {
  const isPython2 = ({ path, content }: NamedFile): boolean =>
    path.endsWith('.py2') ||
    (path.endsWith('.py') && /^#!.*(python2|pypy2)/.test(fromCharCodes(content.subarray(0, 200))));
  if (given.some(isPython2)) return { reason: 'in Python 2' };
  // In the format, `.C` means C++. Elsewhere, aval ignores the case of an extension.
  const files = given.map((file) => ({ ...file, path: file.path.replace(/\.C$/, '.cpp') }));
  if (!files.some(({ path }) => languageOf(path, allRules.languages)))
    return { reason: `in a language that is not run here (${posix.extname(files[0]?.path ?? '') || 'no extension'})` };
  const rules = await rulesForUpload(SUPPORT, allRules, { id: name, files, runAsIs: entrypoint });
  const entry = rules.entry ?? entrypoint ?? defaultEntry(files, rules.languages);
  return assembleProgram(SUPPORT, name, files, { ...rules, entry });
}

/** The file that the format runs by default, such as `Main.java`. */
export function defaultEntry(files: readonly NamedFile[], languages: readonly Language[]): string | undefined {
  const mains = files.filter(({ path }) => /^(main|__main__)\.\w+$/i.test(path) && languageOf(path, languages));
  return (mains.find(({ path }) => path.startsWith('__')) ?? mains[0])?.path;
}

export function programFiles(problem: Problem, path: string): NamedFile[] {
  return filesAt(problem.reader, path).map((file) => ({ ...file, content: withConstants(problem, file.content) }));
}

/** The aval language for a Kattis language code. */
export function languageFor(code: string): Language | undefined {
  return PACKAGE_LANGUAGES.find(({ id }) => id === (code === 'python3' ? 'python' : code));
}
