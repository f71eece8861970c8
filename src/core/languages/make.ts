/** Builds that find the sources themselves, as `make` does. */
import { JudgeError } from '../messages/errors.js';
import type { Language, NamedFile, Program } from '../model/program.js';
import { hasTestName } from '../source/own-tests.js';
import { stemOf } from '../text/path.js';

export const BUILD_FILE = /^((GNU)?makefile|CMakeLists\.txt|pom\.xml|build\.(gradle(\.kts)?|xml)|Cargo\.toml)$/i;

/** Whether the build is not told which files to compile, so that the names and folders of the files must stay. */
export function buildsWholeFolder({ build }: Language): boolean {
  return build !== undefined && !build.some((word) => /\{(sources|entry)\}/.test(word));
}

/** The dates of uploaded files mean nothing, so `make` must not take any target to be up to date. */
export function alwaysRebuilding(build: readonly string[]): readonly string[] {
  const [tool = '', ...rest] = build;
  return /^g?make$/.test(tool) && !rest.includes('-B') ? [tool, '-B', ...rest] : build;
}

/** The build succeeded, but it is not clear which file to run. */
export class UnclearBuildError extends JudgeError {
  constructor(readonly made: readonly string[]) {
    const what = made.length > 0 ? `made ${made.join(', ')}` : 'made no program';
    super(`the build ${what}. Say which file to run, with "run" in the suite's "languages"`);
  }
}

/** The file to run after a build. If the build was not told what to call it, it is the executable that the build made. */
export function binaryAfterBuild(program: Program, binary: string, built: readonly NamedFile[]): string {
  const { language, files, entry } = program;
  const [command = ''] = language.run;
  const isNamedByRun = buildsWholeFolder(language) && /^\.\/[^{]+$/.test(command);
  if (!isNamedByRun && !language.run.some((word) => word.includes('{binary}'))) return binary;
  if (built.some(({ path }) => path === (isNamedByRun ? command.slice(2) : binary))) return binary;
  const made = built
    .filter(({ path, executable }) => executable && !files.some((file) => file.path === path))
    .map(({ path }) => path)
    .filter((path) => !/(^|\/)CMakeFiles\/|\.(so|dylib|dll)$/.test(path));
  const named = made.filter((path) => stemOf(path) === stemOf(entry));
  const [only, ...others] = [named, made.filter((path) => !hasTestName(path))].find((some) => some.length > 0) ?? made;
  if (only && others.length === 0 && !isNamedByRun) return only;
  throw new UnclearBuildError(made);
}

/** The folder that a compiler could not write into. An upload has no empty folders, and loses those of build products. */
export function missingFolderIn(log: string): string | undefined {
  const failure =
    /(?:can't create|cannot open output file|opening \w+ file|^ar:) (?:\.\/)?((?:\w[\w.-]*\/)+)[\w.-]+: No such file/m;
  return failure.exec(log)?.[1];
}

/** `make -B` also runs the rule that makes a folder, and that fails if the folder was handed in. */
export function remakesFolder(log: string): boolean {
  return /^mkdir: .*: File exists/m.test(log);
}
