/** Finds the student's sources that the chosen program does not use, and tells which of them may be the real work. */
import type { SupportFiles } from '../host.js';
import { buildsWholeFolder } from '../languages/make.js';
import { sourcesOf } from '../languages/sources.js';
import { languageOf } from '../languages/table.js';
import type { NamedFile, Program } from '../model/program.js';
import type { UploadRules } from '../model/suite.js';
import { hasMain, importsFile, isImportedBy, outlineOf } from '../source/outline.js';
import { isOwnTest } from '../source/own-tests.js';
import { fileNameOf, stemOf } from '../text/path.js';
import { overlay, sameText } from './files.js';
import { HEADER, isCode, isSource, isStarter, matchesName } from './names.js';

export interface Usage {
  /** The student's sources that the entry does not reach. */
  readonly unreached: readonly NamedFile[];
  /** Those of them that could be run in place of the entry. */
  readonly programs: readonly NamedFile[];
  /** The sources and headers that are a different version of one that is in use. */
  readonly versions: readonly NamedFile[];
}

/** The name of a function or a class at the top level of a Python or JavaScript file. */
const SCRIPT_DEFINITION = /(?<=^(?:export )?(?:async )?(?:def|class|function) )(?!main\b)[\p{L}\p{N}_]+/gmu;

export async function usageOf(support: SupportFiles, program: Program, suite: UploadRules): Promise<Usage> {
  const own = program.files.filter((file) => !file.provided && isSource(file.path, suite));
  const used = own.length > 1 ? await usedByAny(support, program, suite) : own;
  const unreached = own.filter((file) => !used.includes(file));
  const isDriven =
    suite.testFiles !== undefined || program.files.some(({ path, provided }) => provided && path === program.entry);
  const programs: NamedFile[] = [];
  const versions = await headerVersions(support, program, suite);
  for (const file of unreached) {
    if (isStarter(file, suite) || used.some((other) => sameText(file, other))) continue;
    const { code, unconditionalCode, onlyDefines } = await outlineOf(support, file);
    if (!/\S/.test(code) || (await isOwnTest(support, file, used))) continue;
    const runs = !onlyDefines && hasMain(unconditionalCode, languageOf(file.path, suite.languages));
    const modules = used.filter(({ path }) => path !== program.entry);
    if (await isVersionOf(support, file, runs ? modules.filter(({ path }) => isNamedAfter(file.path, path)) : used))
      versions.push(file);
    else if (runs && !(isDriven && (await callsAny(support, file, used)))) programs.push(file);
  }
  return { unreached, programs, versions };
}

/** The sources that the entry reaches, and those that a file of unit tests reaches. */
async function usedByAny(support: SupportFiles, program: Program, suite: UploadRules): Promise<NamedFile[]> {
  const used = new Set(await usedSources(support, program, suite));
  for (const test of suite.testFiles ?? []) {
    const withTest = { ...program, entry: test.path, files: overlay(program.files, [test]) };
    for (const file of await usedSources(support, withTest, suite)) if (file !== test) used.add(file);
  }
  return [...used];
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

async function callsAny(support: SupportFiles, file: NamedFile, work: readonly NamedFile[]): Promise<boolean> {
  return (await Promise.all(work.map(({ path }) => isImportedBy(support, [file], path)))).includes(true);
}

/** Headers that nothing includes, and that are named after one that is included. */
async function headerVersions(support: SupportFiles, { files }: Program, suite: UploadRules): Promise<NamedFile[]> {
  const headers = files.filter(({ path, provided }) => HEADER.test(path) && !provided);
  if (headers.length < 2) return [];
  const code = files.filter(({ path }) => isCode(path, suite));
  const included = new Set(
    (await Promise.all(code.map((file) => outlineOf(support, file)))).flatMap(({ includes }) => includes),
  );
  const used = headers.filter(({ path }) => included.has(fileNameOf(path)));
  return headers.filter(
    (file) =>
      !used.includes(file) &&
      !isStarter(file, suite) &&
      used.some((other) => isNamedAfter(file.path, other.path) && !sameText(file, other)),
  );
}

/** `calc (1).h`, `calc2.py` and `calc_final.py` are named after `calc`. */
function isNamedAfter(path: string, original: string): boolean {
  const [stem, start] = [stemOf(path).toLowerCase(), stemOf(original).toLowerCase()];
  return stem.startsWith(start) && !/^\p{L}/u.test(stem.slice(start.length));
}

async function isVersionOf(support: SupportFiles, file: NamedFile, used: readonly NamedFile[]): Promise<boolean> {
  const definedIn = async (each: NamedFile): Promise<string[]> => {
    const { code, definitions, classes } = await outlineOf(support, each);
    const inScript = /\.(py|[cm]?js)$/i.test(each.path) ? (code.match(SCRIPT_DEFINITION) ?? []) : [];
    return [...definitions.flatMap(({ key }) => key ?? []), ...classes.map(({ path }) => path.join('.')), ...inScript];
  };
  const defined = new Set((await Promise.all(used.map(definedIn))).flat());
  return (
    used.some(({ path }) => matchesName(file.path, path)) || (await definedIn(file)).some((key) => defined.has(key))
  );
}
