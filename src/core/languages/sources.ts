import type { SupportFiles } from '../host.js';
import type { NamedFile, Program } from '../model/program.js';
import { followMentions, hasMain, outlineOf } from '../source/outline.js';
import { fileNameOf } from '../text/path.js';
import { reachableFrom } from './java.js';
import { languageOf } from './table.js';

/** The files to give to the compiler. Other files that a student left beside the work must not break its build. */
export async function sourcesOf(support: SupportFiles, { language, files, entry }: Program): Promise<NamedFile[]> {
  const sources = files.filter(
    (file) => languageOf(file.path, [language]) || (language.id === 'cpp' && file.path.endsWith('.c')),
  );
  const main = sources.find((file) => file.path === entry);
  if (!main || sources.length === 1) return sources;
  if (language.id === 'java') return main.provided ? sources : reachableFrom(support, main, sources);
  if (language.id === 'haskell' || language.id === 'prolog') {
    return followMentions(
      main,
      sources.map(({ path }) => path),
      (path) => sources.filter((file) => file.path === path),
    );
  }
  if (!language.build?.includes('{binary}')) return sources;

  const outlines = await Promise.all(sources.map((file) => outlineOf(support, file)));
  const included = new Set(outlines.flatMap(({ includes }) => includes));
  // Beside the instructor's driver, a student's own `main` is a mistake that the linker should report.
  const dropsOtherMains =
    language.mainMarker && !main.provided && hasMain((await outlineOf(support, main)).code, language);
  const isOtherProgram = (at: number): boolean =>
    Boolean(dropsOtherMains) && hasMain(outlines[at]?.unconditionalCode ?? '', language);
  return sources.filter((file, at) => file === main || !(included.has(fileNameOf(file.path)) || isOtherProgram(at)));
}
