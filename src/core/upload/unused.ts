/** Finds the student's sources that the chosen program does not use, and tells which of them may be the real work. */
import type { SupportFiles } from '../host.js';
import { buildsWholeFolder } from '../languages/make.js';
import { sourcesOf } from '../languages/sources.js';
import { languageOf } from '../languages/table.js';
import type { NamedFile, Program } from '../model/program.js';
import type { UploadRules } from '../model/suite.js';
import { hasMain, importsFile, isImportedBy, outlineOf } from '../source/outline.js';
import { toText } from '../text/bytes.js';
import { fileNameOf, stemOf } from '../text/path.js';
import { TEST_FILE } from './entry.js';
import { sameText } from './files.js';
import { isSource, isStarter, matchesName } from './names.js';

export interface Usage {
  /** The student's sources that the entry does not reach. */
  readonly unreached: readonly NamedFile[];
  /** Those of them that could be run in place of the entry. */
  readonly programs: readonly NamedFile[];
  /** Those of them that are a different version of a module that is in use. */
  readonly versions: readonly NamedFile[];
}

export async function usageOf(support: SupportFiles, program: Program, suite: UploadRules): Promise<Usage> {
  const own = program.files.filter((file) => !file.provided && isSource(file.path, suite));
  const used = own.length > 1 ? await usedSources(support, program, suite) : own;
  const unreached = own.filter((file) => !used.includes(file));
  const isDriven = program.files.some(({ path, provided }) => provided && path === program.entry);
  const [programs, versions]: [NamedFile[], NamedFile[]] = [[], []];
  for (const file of unreached) {
    if (isStarter(file, suite) || used.some((other) => sameText(file, other))) continue;
    const { code, unconditionalCode, onlyDefines } = await outlineOf(support, file);
    if (!/\S/.test(code) || (await isTest(support, file, used))) continue;
    const runs = !onlyDefines && hasMain(unconditionalCode, languageOf(file.path, suite.languages));
    if (!runs && (await isVersionOf(support, file, used))) versions.push(file);
    else if (runs && !(await triesOut(support, file, used, isDriven ? undefined : program.entry))) programs.push(file);
  }
  return { unreached, programs, versions };
}

async function usedSources(support: SupportFiles, program: Program, suite: UploadRules): Promise<NamedFile[]> {
  const { language, files, entry } = program;
  const isCompiled = buildsWholeFolder(language) || language.build?.includes('{sources}');
  const used = isCompiled ? await sourcesOf(support, program) : files.filter(({ path }) => path === entry);
  const others = new Set(files.filter((file) => isSource(file.path, suite) && !used.includes(file)));
  for (const file of used) {
    const outline = await outlineOf(support, file);
    for (const other of others) {
      const isImported = !isCompiled && languageOf(other.path, [language]) && importsFile(outline, other.path);
      if ((isImported || outline.includes.includes(fileNameOf(other.path))) && others.delete(other)) used.push(other);
    }
  }
  return used;
}

/** A name such as `test.c` is not enough: beginners also give it to their program. */
async function isTest(support: SupportFiles, file: NamedFile, used: readonly NamedFile[]): Promise<boolean> {
  const stem = stemOf(file.path);
  if (TEST_FILE.test(stem) || /(^|\/)teste?s?\//i.test(file.path)) return true;
  const text = toText(file.content);
  if (/\b(import|from|include)\b.*\b(unittest|pytest|junit|gtest)\b/.test(text)) return true;
  if (!/^test/i.test(stem)) return false;
  if (/\bassert/.test(text) || used.some(({ path }) => text.includes(fileNameOf(path)))) return true;
  return (await Promise.all(used.map(({ path }) => isImportedBy(support, [file], path)))).includes(true);
}

/** Whether the file only calls the student's work. If the entry does nothing by itself, its caller may be the program. */
async function triesOut(
  support: SupportFiles,
  file: NamedFile,
  used: readonly NamedFile[],
  entry: string | undefined,
): Promise<boolean> {
  for (const work of used.filter(({ path }) => entry === undefined || path === entry)) {
    const isIdle = entry !== undefined && (await outlineOf(support, work)).onlyDefines;
    if (!isIdle && (await isImportedBy(support, [file], work.path))) return true;
  }
  return false;
}

async function isVersionOf(support: SupportFiles, file: NamedFile, used: readonly NamedFile[]): Promise<boolean> {
  const definedIn = async (each: NamedFile): Promise<string[]> => {
    const { definitions, classes } = await outlineOf(support, each);
    return [...definitions.flatMap(({ key }) => key ?? []), ...classes.map(({ path }) => path.join('.'))];
  };
  const defined = new Set((await Promise.all(used.map(definedIn))).flat());
  return (
    used.some(({ path }) => matchesName(file.path, path)) || (await definedIn(file)).some((key) => defined.has(key))
  );
}
