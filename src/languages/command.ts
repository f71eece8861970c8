import { posix } from 'node:path';
import type { Limits } from '../model/limits.js';
import type { NamedFile, Program } from '../model/program.js';
import { mainClassOf } from './java.js';
import { languageOf } from './table.js';

/** For runtimes that count their own stack. Runners give 128 MB, but macOS allows only 64. */
const STACK_KB = 60 * 1024;

/** A placeholder that stands alone may become several words, or none. */
const PLACEHOLDERS: Readonly<Record<string, (program: Program, limits: Limits) => readonly string[]>> = {
  entry: (program) => [asArgument(program.entry)],
  sources: (program) => sourcesOf(program).map((file) => asArgument(file.path)),
  flags: (program) => program.language.flags,
  libs: (program) => program.language.libs.map((lib) => `-l${lib}`),
  binary: () => [process.platform === 'win32' ? 'program.exe' : 'program.bin'],
  mainClass: (program) => [mainClassOf(program)],
  memoryMb: (_, limits) => [String(Math.max(16, Math.ceil(limits.memoryKb / 1024)))],
  stackKb: () => [String(STACK_KB)],
};

/** A language's command with its placeholders filled in. No shell ever reads it. */
export function expandCommand(template: readonly string[], program: Program, limits: Limits): string[] {
  const fill = (whole: string, name: string): readonly string[] => PLACEHOLDERS[name]?.(program, limits) ?? [whole];
  return template.flatMap((word) => {
    const alone = /^\{(\w+)\}$/.exec(word)?.[1];
    return alone ? fill(word, alone) : [word.replace(/\{(\w+)\}/g, (whole, name) => fill(whole, name).join(' '))];
  });
}

/** The tool that a command needs. It needs none when it runs a file of the working folder. */
export function toolOf(template: readonly string[] | undefined): string | undefined {
  const first = template?.[0];
  return first === undefined || /^(\.\/|\{)/.test(first) ? undefined : first;
}

/** What is linked into one binary must leave out a second `main`, and a source that another includes. */
function sourcesOf(program: Program): NamedFile[] {
  const { language, files, entry } = program;
  const sources = files.filter((file) => languageOf(file.path, [language]));
  if (!language.build?.includes('{binary}') || sources.length === 1) return sources;
  const codes = sources.map((file) => file.content.toString().replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, ''));
  const included = new Set(
    codes.flatMap((code) =>
      Array.from(code.matchAll(/^[ \t]*#\s*include\s*"([^"]+)"/gm), ([, path = '']) => posix.basename(path)),
    ),
  );
  const hasMain = (code = ''): boolean =>
    language.mainMarker !== undefined && new RegExp(language.mainMarker, 'm').test(code);
  const entryHasMain = hasMain(codes[sources.findIndex((file) => file.path === entry)]);
  const driven = sources.some((file) => file.path === entry && file.provided);
  return sources.filter(
    (file, index) =>
      file.path === entry ||
      !(included.has(posix.basename(file.path)) || (entryHasMain && !driven && hasMain(codes[index]))),
  );
}

/** A file called `-o.c` or `@x.java` must not be read as an option. */
function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}
