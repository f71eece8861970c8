/** Puts a student's files, one test file and the framework's driver together as one program. */
import type { Host } from '../../host.js';
import type { Language, NamedFile, Program } from '../../model/program.js';
import { splitTop, stemOf } from '../../text/path.js';
import { overlay } from '../../upload/files.js';
import { FRAMEWORKS } from './frameworks.js';
import { javaFilesFor } from './java.js';
import { testFileOf, type UnitTask } from './model.js';

/** By language: the student's files that would configure a framework, or be loaded in its place. */
const LEFT_OUT: Readonly<Record<string, RegExp>> = {
  python: /^(\.?pytest\.(ini|toml)|__init__\.py|(conftest|_?pytest|pluggy|unittest|unit_report)([./].*)?)$|\.pyc$/i,
  java: /^(junit-platform\.properties$|META-INF\/)|\.(class|jar)$/i,
  javascript: /^package\.json$/i,
};

export async function driverFor(host: Host, program: Program, task: UnitTask): Promise<Program> {
  const { language } = task.file;
  const test = testFileOf(task);
  const { files: names } = FRAMEWORKS[task.framework];
  const support = names.map((name) => ({ path: `.aval/${name}`, content: host.supportFile(name), provided: true }));
  // Python would import a folder with the name of the test file in its place.
  const reserved = ['.aval', test.path, ...(language.id === 'python' ? [stemOf(test.path)] : [])];
  const isKept = ({ path, provided }: NamedFile): boolean =>
    provided || !(reserved.includes(splitTop(path)[0]) || LEFT_OUT[language.id]?.test(path));
  const kept = program.files.filter(isKept);

  if (language.id === 'java') {
    const files = overlay(await javaFilesFor(host, { ...program, files: kept }, test), support);
    return { name: program.name, language: await javaFor(host, program, task, files), entry: test.path, files };
  }
  const main = `.aval/${names[0]}`;
  const reporter = language.id === 'javascript' ? [`--test-reporter=./${main}`] : [];
  const run = language.run.flatMap((word) => (word === '{entry}' ? [...reporter, main] : word));
  const files = overlay(withModule(kept, program, task), [test, ...support]);
  // The build checks the syntax of the entry.
  const entry = [task.module, program.entry].find((each) => files.some(({ path }) => path === each)) ?? test.path;
  return { name: program.name, language: { ...language, run }, entry, files };
}

/** The suite's own solutions have names such as `off-by-one.py`, and the tests import them under another. */
function withModule(files: readonly NamedFile[], { entry }: Program, { module }: UnitTask): readonly NamedFile[] {
  if (module === undefined || files.some(({ path }) => path === module)) return files;
  const own = files.filter(({ provided }) => !provided);
  const work = own.find(({ path }) => path === entry) ?? (own.length === 1 ? own[0] : undefined);
  return work ? [...files, { ...work, path: module }] : files;
}

/** The framework comes first on the class path, so no class of the student's can replace one of its own. */
async function javaFor(host: Host, program: Program, task: UnitTask, files: readonly NamedFile[]): Promise<Language> {
  const { language } = task.file;
  const libraries = await Promise.all((language.libraries ?? []).map((name) => host.findTool(name)));
  const jars = [...libraries, ...files.filter(({ path }) => path.endsWith('.jar'))].map(({ path }) => path);
  const classPath = ['-cp', [...jars, '.'].join(host.platform.startsWith('win32') ? ';' : ':')];
  const main = `aval.${stemOf(FRAMEWORKS[task.framework].files[0])}`;
  return {
    ...language,
    flags: program.language.id === language.id ? program.language.flags : [],
    // Debian's jars name other jars that may not be installed, which `-Xlint -Werror` would count against the student.
    build: language.build?.flatMap((word) =>
      word === '{flags}' ? [word, '-Xlint:-path,-classfile', ...classPath] : word,
    ),
    run: [...language.run.slice(0, language.run.indexOf('-cp')), '-ea', ...classPath, main],
  };
}
