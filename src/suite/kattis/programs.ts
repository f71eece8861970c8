/** Reads the programs of a package. Each is a file or a folder, and may be in a language that aval does not support. */
import { basename, dirname, join, posix } from 'node:path';
import { LANGUAGES, languageOf } from '../../core/languages/table.js';
import type { Language, NamedFile, Program } from '../../core/model/program.js';
import type { Suite, UploadRules } from '../../core/model/suite.js';
import { fromCharCodes } from '../../core/text/bytes.js';
import { assembleProgram } from '../../core/upload/assemble.js';
import { overlay } from '../../core/upload/files.js';
import { SUPPORT } from '../../node/files/package.js';
import { filesAt, hasScripts, scriptedProgram } from '../programs.js';
import { portablePath, unwrap } from '../tree.js';
import { namesIn, PROBLEM_FILE, type Problem, refusal, unsupported, withConstants } from './problem.js';

/** A program that aval cannot run. `reason` is a phrase such as "in Python 2". */
interface Unrunnable {
  readonly reason: string;
}

const NO_PROGRAM = /\.(md|txt|h|hh|hpp|yaml)$|^README$/i;

/** The files and folders in a folder that are meant as programs. */
export function programPaths(problem: Problem, folder: string): string[] {
  return namesIn(problem, folder)
    .filter((name) => !NO_PROGRAM.test(name))
    .map((name) => join(folder, name));
}

export async function readValidator(problem: Problem, path: string): Promise<Program | Unrunnable> {
  const { tree } = problem.reader;
  const isFolder = tree.kindOf(path) === 'folder';
  const inner = (isFolder && unwrap(tree, path).at(-1)) || path;
  const name = portablePath(problem.root, path);
  if (hasScripts(tree, inner)) return scriptedProgram(name, programFiles(problem, inner));
  const headers = (isFolder ? [] : namesIn(problem, dirname(path)))
    .filter((each) => /\.h(h|pp)?$/.test(each))
    .flatMap((each) => programFiles(problem, join(dirname(path), each)));
  return toProgram(name, overlay(headers, programFiles(problem, inner)), { languages: LANGUAGES });
}

export async function toProgram(
  name: string,
  files: readonly NamedFile[],
  rules: UploadRules,
): Promise<Program | Unrunnable> {
  const isPython2 = ({ path, content }: NamedFile): boolean =>
    path.endsWith('.py2') ||
    (path.endsWith('.py') && /^#!.*(python2|pypy2)/.test(fromCharCodes(content.subarray(0, 200))));
  if (files.some(isPython2)) return { reason: 'in Python 2' };
  if (files.some(({ path }) => languageOf(path, rules.languages))) return assembleProgram(SUPPORT, name, files, rules);
  return { reason: `in a language that is not run here (${posix.extname(files[0]?.path ?? '') || 'no extension'})` };
}

export function programFiles(problem: Problem, path: string): NamedFile[] {
  return filesAt(problem.reader, path).map((file) => ({ ...file, content: withConstants(problem, file.content) }));
}

/** The aval language for a Kattis language code. */
export function languageFor(code: string): Language | undefined {
  return LANGUAGES.find(({ id }) => id === (code === 'python3' ? 'python' : code));
}

/** The rules for submissions: the allowed languages, and the files under `include/`. */
export function readRules(problem: Problem): Pick<Suite, 'languages' | 'provide' | 'entry'> {
  const { root, settings, reader } = problem;
  const codes = settings.languages ?? ['all'];
  const allowed = codes.includes('all') ? LANGUAGES : codes.flatMap((code) => languageFor(code) ?? []);
  const [include, ...others] = programPaths(problem, join(root, 'include'));
  if (others.length > 0) throw unsupported(join(root, 'include'), 'included files for more than one language');
  const code = include ? basename(include) : 'default';
  const languages = code === 'default' ? allowed : allowed.filter((language) => language === languageFor(code));
  if (languages.length === 0) throw refusal(include ?? join(root, PROBLEM_FILE), 'allows no language that aval has');
  if (!include) return { languages, provide: [] };
  if (languages.length < allowed.length) reader.warn(include, 'is for one language, so no other is allowed');
  const provide = programFiles(problem, include);
  const entry = provide.find(({ path }) => /^(main|__main__)\.\w+$/i.test(path) && languageOf(path, languages));
  return { languages, provide, entry: entry?.path };
}
