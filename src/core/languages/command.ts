import type { Limits } from '../model/limits.js';
import type { Program } from '../model/program.js';
import { mainClassOf } from './java.js';
import { sourcesOf } from './sources.js';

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

export const PLACEHOLDER_NAMES = Object.keys(PLACEHOLDERS);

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

/** A file called `-o.c` or `@x.java` must not be read as an option. */
function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}
