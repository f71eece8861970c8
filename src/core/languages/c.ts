import type { SupportFiles } from '../host.js';
import type { NamedFile, Program } from '../model/program.js';
import { type Outline, outlineOf, wordsIn } from '../source/outline.js';
import { fileNameOf, folderOf, stemOf } from '../text/path.js';

/** What gcc 14 and clang 16 began to refuse, and their earlier versions only warned of. */
const CLANG_ERRORS = [
  ...['implicit-function-declaration', 'implicit-int', 'int-conversion', 'incompatible-pointer-types'],
  ...['incompatible-function-pointer-types', 'return-type'],
];

const EXTERNAL_USE = /\bextern\b[^;{]{0,500}|(?<![\p{L}\p{N}_])[\p{L}\p{N}_]+\s*\(/gu;

/** Flags that make a newer C compiler accept what gcc 12 accepts. An older one would complain of the flags themselves. */
export function leniencyFlags(version: string, flags: readonly string[]): string[] {
  if (flags.includes('-Werror') || flags.includes('-pedantic-errors')) return [];
  if (version.includes('clang')) return CLANG_ERRORS.map((name) => `-Wno-error=${name}`);
  return Number(/\) (\d+)\./.exec(version)?.[1]) >= 14 ? ['-fpermissive'] : [];
}

/**
 * The C or C++ sources that `roots` need, found as a linker finds the members of a library: a file is added when it
 * defines a name that is in use. A second version of a file that is already there is never added, and a file that
 * another one includes is not compiled again.
 */
export async function linkedWith(
  support: SupportFiles,
  { files, entry, language }: Program,
  roots: readonly NamedFile[],
  candidates: readonly NamedFile[],
  onlyCertain: boolean,
): Promise<NamedFile[]> {
  const [words, headers, keys] = [new Set<string>(), new Set<string>(), new Set<string>()];
  /** The names that are called or declared as functions, or declared `extern`. */
  const externals = new Set<string>();
  const read = async (file: NamedFile): Promise<void> => {
    const { code, includes, definitions } = await outlineOf(support, file);
    for (const word of wordsIn(code.replaceAll('-', ' '))) words.add(word);
    for (const [use] of code.matchAll(EXTERNAL_USE)) for (const word of wordsIn(use)) externals.add(word);
    for (const { key } of definitions) if (key) keys.add(key);
    for (const header of files.filter(({ path }) => includes.includes(fileNameOf(path)))) {
      if (headers.has(header.path)) continue;
      headers.add(header.path);
      await read(header);
    }
  };
  const hasHeader = ({ path }: NamedFile): boolean => [...headers].some((header) => stemOf(header) === stemOf(path));
  const isNeeded = (file: NamedFile, { definitions, includes }: Outline): boolean => {
    const own = new Set(definitions.flatMap(({ key }) => key ?? []));
    const repeated = [...own].filter((key) => keys.has(key)).length;
    const hasNamesake = linked.some(({ path }) => stemOf(path) === stemOf(file.path));
    if (repeated > 0 && repeated * 2 >= own.size && (hasNamesake || !hasHeader(file))) return false;
    if (hasHeader(file) || definitions.some(({ name }) => externals.has(name))) return true;
    if (onlyCertain) return false;
    if (definitions.some(({ name }) => words.has(name))) return true;
    // An operator, an object that registers itself and a function that a macro defines are used without their names.
    const mayHideUse = language.id === 'cpp' || definitions.length === 0;
    return mayHideUse && [...headers].some((header) => includes.includes(fileNameOf(header)));
  };

  const linked = [...roots];
  for (const root of roots) await read(root);
  const rank = (file: NamedFile): number =>
    2 * Number(hasHeader(file)) + Number(folderOf(file.path) === folderOf(entry));
  for (let count = 0; count < linked.length; ) {
    count = linked.length;
    const left = candidates.filter((file) => !linked.includes(file));
    for (const file of left.sort((a, b) => rank(b) - rank(a) || a.path.length - b.path.length)) {
      if (!isNeeded(file, await outlineOf(support, file))) continue;
      linked.push(file);
      await read(file);
    }
  }
  return linked.filter(({ path }) => path === entry || !headers.has(path));
}
