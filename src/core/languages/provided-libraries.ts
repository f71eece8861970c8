/** Lets the built-in commands find a course's library, such as `<cs50.h>` or `stdlib.jar`, among the provided files. */
import type { Language, Program } from '../model/program.js';
import { folderOf } from '../text/path.js';

export function withProvidedLibraries(program: Program, platform: string): Program {
  const paths = program.files.filter(({ provided, path }) => provided && !path.startsWith('.')).map(({ path }) => path);
  const { language } = program;
  if (language.id === 'java') return { ...program, language: withJars(language, paths, platform) };
  return /^g(cc|\+\+)$/.test(language.build?.[0] ?? '')
    ? { ...program, language: withHeaders(language, paths) }
    : program;
}

/** The folders are searched last, so no file of the student's can replace a standard header. */
function withHeaders(language: Language, paths: readonly string[]): Language {
  const folders = paths.filter((path) => /\.(h|hh|hpp|hxx)$/i.test(path)).flatMap((path) => ['', folderOf(path)]);
  const options = [...new Set(folders)].flatMap((folder) => ['-idirafter', `./${folder}`]);
  return withBuildOptions(language, options);
}

/** A command that names any class path but the usual one is left as it is. */
function withJars(language: Language, paths: readonly string[], platform: string): Language {
  const jars = paths.filter((path) => /\.jar$/i.test(path));
  const at = language.run.indexOf('-cp') + 1;
  if (jars.length === 0 || at === 0 || language.run[at] !== '.') return language;
  const classPath = ['.', ...jars].join(platform.startsWith('win32') ? ';' : ':');
  return { ...withBuildOptions(language, ['-cp', classPath]), run: language.run.with(at, classPath) };
}

/** The suite's flags come later, so they can choose otherwise. */
function withBuildOptions(language: Language, options: readonly string[]): Language {
  return { ...language, build: language.build?.flatMap((word) => (word === '{flags}' ? [...options, word] : word)) };
}
