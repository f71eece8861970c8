import { posix } from 'node:path';
import type { NamedFile, Program } from '../model/program.js';
import { canStart, withoutConditionals } from '../upload/entry.js';
import { reachableFrom } from './java.js';
import { languageOf } from './table.js';

/** The files to hand to a compiler. What students leave beside their work must not break its build. */
export function sourcesOf({ language, files, entry }: Program): NamedFile[] {
  const sources = files.filter(
    (file) => languageOf(file.path, [language]) || (language.id === 'cpp' && file.path.endsWith('.c')),
  );
  const main = sources.find((file) => file.path === entry);
  if (!main || sources.length === 1) return sources;
  if (language.id === 'java') return main.provided ? sources : reachableFrom(main, sources);
  if (language.id === 'haskell' || language.id === 'prolog') return namedFrom(main, sources);
  if (!language.build?.includes('{binary}')) return sources;
  const included = new Set(sources.flatMap(includesOf));
  // Beside the instructor's driver, a student's own `main` is a mistake that the linker should report.
  const isRival = (file: NamedFile): boolean =>
    language.mainMarker !== undefined &&
    !main.provided &&
    canStart(main, language) &&
    canStart(file, language, withoutConditionals);
  return sources.filter((file) => file === main || !(included.has(posix.basename(file.path)) || isRival(file)));
}

function includesOf(file: NamedFile): string[] {
  const lines = file.content.toString().split('\n');
  return lines
    .flatMap((line) => /^#\s*include\s*"([^"]+)"/.exec(line.trimStart())?.[1] ?? [])
    .map((path) => posix.basename(path));
}

/** A file, the others that it names by their stem, and those that they name. */
function namedFrom(first: NamedFile, all: readonly NamedFile[]): NamedFile[] {
  const others = new Set(all.filter((file) => file !== first));
  const named = [first];
  for (const { content } of named) {
    const words = new Set(content.toString().match(/[\p{L}\p{N}_-]+/gu));
    for (const file of others) if (words.has(posix.parse(file.path).name) && others.delete(file)) named.push(file);
  }
  return named;
}
