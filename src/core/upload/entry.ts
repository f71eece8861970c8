import type { SupportFiles } from '../host.js';
import { languageOf } from '../languages/table.js';
import type { NamedFile } from '../model/program.js';
import type { UploadRules } from '../model/suite.js';
import { hasMain, importsFile, outlineOf, wordsIn } from '../source/outline.js';
import { isNamedAsTestOfWork } from '../source/own-tests.js';
import { toText } from '../text/bytes.js';
import { stemOf } from '../text/path.js';

/**
 * The sources that could be the one to run. Each clue rules files out, unless it would rule out all of them. No name is
 * preferred except the suite's `entry`: beside `lab.py`, a `main.py` may well be an editor's template.
 */
export async function entryCandidates(
  support: SupportFiles,
  sources: readonly NamedFile[],
  { languages, entry }: UploadRules,
  buildFile?: NamedFile,
): Promise<readonly NamedFile[]> {
  const withoutTests = sources.filter(({ path }) => !isNamedAsTestOfWork(path));
  const hasMainIn = (part: 'code' | 'unconditionalCode') => async (file: NamedFile) => {
    const language = languageOf(file.path, languages);
    return !language?.mainMarker || hasMain((await outlineOf(support, file))[part], language);
  };
  const isNotImported = async (file: NamedFile): Promise<boolean> => {
    for (const other of withoutTests)
      if (other !== file && importsFile(await outlineOf(support, other), file.path)) return false;
    return true;
  };
  const clues: ((file: NamedFile) => boolean | Promise<boolean>)[] = [
    (file) => file.path === entry,
    (file) => entry !== undefined && stemOf(file.path).toLowerCase() === stemOf(entry).toLowerCase(),
    (file) => file.path === '__main__.py',
    (file) => /\S/.test(toText(file.content)),
    (file) => withoutTests.includes(file),
    hasMainIn('code'),
    isNotImported,
    hasMainIn('unconditionalCode'),
    (file) => buildFile !== undefined && wordsIn(toText(buildFile.content)).has(stemOf(file.path)),
  ];
  let left = sources;
  for (const clue of clues) {
    const fits = left.length > 1 ? await Promise.all(left.map(clue)) : [];
    if (fits.includes(true)) left = left.filter((_, at) => fits[at]);
  }
  return left;
}
