import type { SupportFiles } from '../host.js';
import type { NamedFile, Program } from '../model/program.js';
import { followMentions, hasMain, outlineOf } from '../source/outline.js';
import { hasTestName } from '../source/own-tests.js';
import { fileNameOf } from '../text/path.js';
import { linkedWith } from './c.js';
import { javaSourcesOf } from './java.js';
import { languageOf } from './table.js';

/**
 * The files to give to the compiler. Other files that a student left beside the work must not break its build. With
 * `onlyCertain`, a file that is only possibly needed is left out too.
 */
export async function sourcesOf(support: SupportFiles, program: Program, onlyCertain = false): Promise<NamedFile[]> {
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
  const included = new Set(outlines[sources.indexOf(main)]?.includes);
  const isProgram = (file: NamedFile): boolean =>
    language.mainMarker !== undefined && hasMain(outlines[sources.indexOf(file)]?.unconditionalCode ?? '', language);
  const others = sources.filter((file) => file !== main && !included.has(fileNameOf(file.path)));
  const given = [main, ...others.filter((file) => file.provided && (main.provided || !isProgram(file)))];
  const own = others.filter((file) => !file.provided);
  const [programs, modules] = [own.filter(isProgram), own.filter((file) => !isProgram(file))];
  // The entry may leave `main` to another file.
  const lacksMain = !given.some((file) => hasMain(outlines[sources.indexOf(file)]?.code ?? '', language));
  const withMain = [...others.filter((file) => file.provided && isProgram(file)), ...programs];
  const starts = lacksMain ? (withMain.find(({ path }) => !hasTestName(path)) ?? withMain[0] ?? []) : [];
  // Beside the instructor's driver, a `main` in the student's only file is a mistake that the linker should report.
  const roots = [given, starts, !isC ? modules : main.provided && own.length === 1 ? own : []].flat();
  const linked = await linkedWith(support, program, roots, modules, onlyCertain);
  return sources.filter((file) => linked.includes(file));
}
