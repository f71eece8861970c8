import { basename, join } from 'node:path';
import { languageOf, scriptLanguage } from '../core/languages/table.js';
import type { Language, NamedFile, Program } from '../core/model/program.js';
import type { Solution } from '../core/model/suite.js';
import { VERDICTS, type Verdict } from '../core/model/verdict.js';
import { compareNaturally } from '../core/text/natural-order.js';
import { suggest } from '../core/text/suggest.js';
import { assembleProgram, type ProgramRules, readAuthorProgram } from '../core/upload/assemble.js';
import { quote } from '../node/yaml/problems.js';
import type { SuiteReader } from './reader.js';
import { locate, reporting, type Stated } from './stated.js';
import { filesUnder, portablePath, type Tree } from './tree.js';

/** No program can be written so as to earn the other two. */
const FILED_VERDICTS = VERDICTS.filter((verdict) => verdict !== 'skipped' && verdict !== 'judge-error');

const SCRIPTS = ['build', 'run'];

export function programAt(
  reader: SuiteReader,
  stated: Stated<string> | undefined,
  rules: ProgramRules,
): Program | undefined {
  const path = stated && locate(reader.tree, stated);
  return stated && path ? reporting(stated.place, () => readAt(reader, path, rules, basename(path))) : undefined;
}

/** A generator, validator, checker or interactor. */
export function toolAt(
  reader: SuiteReader,
  stated: Stated<string> | undefined,
  languages: readonly Language[],
): Program | undefined {
  const path = stated && locate(reader.tree, stated);
  if (!stated || !path) return undefined;
  if (!hasScripts(reader.tree, path)) return programAt(reader, stated, { languages });
  return reporting(stated.place, () => scriptedProgram(basename(path), filesAt(reader, path)));
}

/** Whether this is a folder that says by itself how it is built and run. */
export function hasScripts(tree: Tree, path: string): boolean {
  return SCRIPTS.some((name) => tree.kindOf(join(path, name)) === 'file');
}

export function scriptedProgram(name: string, given: readonly NamedFile[]): Program {
  // Zips, and copies made on Windows, lose the mode.
  const files = given.map((file) => (SCRIPTS.includes(file.path) ? { ...file, executable: true } : file));
  return { name, language: scriptLanguage(files.some(({ path }) => path === 'build')), entry: 'run', files };
}

/** A file, or those under a folder. Links are followed. */
export function filesAt(reader: SuiteReader, path: string): NamedFile[] {
  const { tree } = reader;
  reader.guard(path);
  const isFolder = tree.kindOf(path) === 'folder';
  return (isFolder ? filesUnder(tree, path) : [path]).map((file) => ({
    path: isFolder ? portablePath(path, file) : basename(path),
    content: reader.raw(file),
    ...(tree.isExecutable(file) && { executable: true }),
  }));
}

export function readSolutions(
  reader: SuiteReader,
  stated: Stated<string> | undefined,
  rules: ProgramRules,
): Solution[] {
  const { tree } = reader;
  const root = stated && locate(tree, stated, 'folder');
  if (!stated || !root) return [];
  reader.guard(root);
  const folders = tree.list(root).filter((name) => tree.kindOf(join(root, name)) === 'folder');
  for (const name of folders) {
    const near = nearVerdict(name);
    if (near && near !== name)
      stated.place.report(`the folder ${quote(name)} is not named for a verdict`, `rename it "${near}"`);
  }
  const verdicts = FILED_VERDICTS.filter((verdict) => folders.includes(verdict));
  if (!folders.some(nearVerdict)) reader.warn(root, 'holds no folder named for a verdict, such as accepted');
  return verdicts.flatMap((verdict) =>
    tree
      .list(join(root, verdict))
      .sort(compareNaturally)
      .flatMap((name) => {
        const path = join(root, verdict, name);
        if (tree.kindOf(path) === 'file' && !languageOf(name, rules.languages)) {
          if (!/\.(md|txt|h|hh|hpp)$/i.test(name)) reader.warn(path, 'in no known language, so it is not verified');
          return [];
        }
        const program = reporting(stated.place, () => readAt(reader, path, rules, `${verdict}/${name}`));
        const permitted = [...new Set<Verdict>([verdict, 'accepted'])];
        return program ? [{ program, filedAs: verdict, required: [verdict], permitted }] : [];
      }),
  );
}

function nearVerdict(name: string): string | undefined {
  const plain = name
    .toLowerCase()
    .replace(/[_ ]/g, '-')
    .replace(/-exceeded$/, '')
    .replace('partially-accepted', 'partial');
  return suggest(plain, FILED_VERDICTS);
}

function readAt(reader: SuiteReader, path: string, rules: ProgramRules, name: string): Program {
  reader.guard(path);
  return reader.tree.zip ? assembleProgram(name, filesAt(reader, path), rules) : readAuthorProgram(path, rules, name);
}
