/** Builds that find the sources themselves, as `make` does. */
import { JudgeError } from '../messages/errors.js';
import type { Language, NamedFile, Program } from '../model/program.js';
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

/** The file to run after a build. If the build was not told what to call it, it is the executable that the build made. */
export function binaryAfterBuild(program: Program, binary: string, built: readonly NamedFile[]): string {
  const { language, files, entry } = program;
  if (!language.run.some((word) => word.includes('{binary}')) || built.some(({ path }) => path === binary))
    return binary;
  const made = built
    .filter(({ path, executable }) => executable && !files.some((file) => file.path === path))
    .map(({ path }) => path)
    .filter((path) => !/(^|\/)CMakeFiles\/|\.(so|dylib|dll)$/.test(path));
  const named = made.filter((path) => stemOf(path) === stemOf(entry));
  const [only, ...others] = named.length > 0 ? named : made;
  if (only && others.length === 0) return only;
  const what = only ? `several programs (${made.join(', ')})` : 'no program';
  throw new JudgeError(`the build made ${what}. Say which file to run, with "run" in the suite's "languages"`);
}
