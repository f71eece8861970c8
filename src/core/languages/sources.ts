import type { SupportFiles } from '../host.js';
import type { NamedFile, Program } from '../model/program.js';
import { followMentions, hasMain, outlineOf } from '../source/outline.js';
import { fileNameOf } from '../text/path.js';
import { linkedWith } from './c.js';
import { javaSourcesOf } from './java.js';
import { languageOf } from './table.js';

/** The files to give to the compiler. Other files that a student left beside the work must not break its build. */
export async function sourcesOf(support: SupportFiles, program: Program): Promise<NamedFile[]> {
  const { language, files, entry } = program;
  const sources = files.filter(
    (file) => languageOf(file.path, [language]) || (language.id === 'cpp' && file.path.endsWith('.c')),
  );
  const main = sources.find((file) => file.path === entry);
  if (!main || sources.length === 1) return sources;
  if (language.id === 'java') return javaSourcesOf(support, main, sources);
  if (language.id === 'haskell' || language.id === 'prolog') {
    return followMentions(
      main,
      sources.map(({ path }) => path),
      (path) => sources.filter((file) => file.path === path),
    );
  }
  const isC = language.id === 'c' || language.id === 'cpp';
  if (!isC && !language.build?.includes('{binary}')) return sources;

  const outlines = await Promise.all(sources.map((file) => outlineOf(support, file)));
  const included = new Set(outlines.flatMap(({ includes }) => includes));
  const isProgram = (file: NamedFile): boolean =>
    language.mainMarker !== undefined && hasMain(outlines[sources.indexOf(file)]?.unconditionalCode ?? '', language);
  const others = sources.filter((file) => file !== main && !included.has(fileNameOf(file.path)));
  // Beside the instructor's driver, a `main` in a file that the driver needs is a mistake for the linker to report.
  const dropsOtherMains = !main.provided && hasMain((await outlineOf(support, main)).code, language);
  const candidates = others.filter((file) => !(dropsOtherMains && isProgram(file)));
  const roots = [main, ...candidates.filter((file) => file.provided || !isC)];
  const modules = await linkedWith(
    support,
    program,
    roots,
    candidates.filter((file) => !isProgram(file)),
  );
  const linked = modules.length > roots.length ? modules : await linkedWith(support, program, roots, candidates);
  return sources.filter((file) => linked.includes(file));
}
