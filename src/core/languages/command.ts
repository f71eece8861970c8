import type { Tool } from '../host.js';
import type { Language, Program } from '../model/program.js';
import type { Limits } from '../model/test.js';
import { leniencyFlags } from './c.js';
import { buildsWholeFolder } from './make.js';
import { LANGUAGES } from './table.js';

/** For runtimes that limit their own stack. Runners give 128 MB, but macOS allows only 64. */
const STACK_KB = 60 * 1024;

/** A program, with the values of the placeholders that depend on its source code or on the platform. */
export interface CommandContext {
  readonly program: Program;
  readonly sources: readonly string[];
  readonly mainClass: string;
  readonly binary: string;
  readonly toolchain: ReadonlyMap<string, Tool>;
}

/** A placeholder that stands alone may become several words, or none. */
const PLACEHOLDERS: Readonly<Record<string, (context: CommandContext, limits: Limits) => readonly string[]>> = {
  entry: ({ program }) => [asArgument(program.entry)],
  sources: ({ sources }) => sources.map(asArgument),
  flags: ({ program: { language }, toolchain }) => [
    ...leniencyFlags(toolchain.get('gcc')?.version ?? '', language.flags),
    ...language.flags,
  ],
  libs: ({ program }) => program.language.libs.map((lib) => `-l${lib}`),
  binary: ({ binary }) => [binary],
  mainClass: ({ mainClass }) => [mainClass],
  memoryMb: (_, limits) => [String(Math.max(16, Math.ceil(limits.memoryKb / 1024)))],
  stackKb: () => [String(STACK_KB)],
};

export const PLACEHOLDER_NAMES = Object.keys(PLACEHOLDERS);

/** A language's command with its placeholders filled in. No shell ever reads it. */
export function expandCommand(template: readonly string[], context: CommandContext, limits: Limits): string[] {
  const fill = (whole: string, name: string): readonly string[] => PLACEHOLDERS[name]?.(context, limits) ?? [whole];
  return template.flatMap((word) => {
    const alone = /^\{(\w+)\}$/.exec(word)?.[1];
    return alone ? fill(word, alone) : [word.replace(/\{(\w+)\}/g, (whole, name) => fill(whole, name).join(' '))];
  });
}

/**
 * The tools that a language's commands start. A command that starts a file of the working folder needs none. `make`
 * also needs the language's usual compiler.
 */
export function toolsOf(language: Language): string[] {
  const { id, build, run, libraries = [] } = language;
  const usesMake = buildsWholeFolder(language) && /make$/.test(build?.[0] ?? '');
  const compiler = usesMake ? LANGUAGES.find((usual) => usual.id === id)?.build?.[0] : undefined;
  return [
    ...new Set(
      [build?.[0] ?? [], compiler ?? [], run[0] ?? [], libraries].flat().filter((first) => !/^(\.\/|\{)/.test(first)),
    ),
  ];
}

/** A file called `-o.c` or `@x.java` must not be read as an option. */
function asArgument(path: string): string {
  return /^[-@+]/.test(path) ? `./${path}` : path;
}
