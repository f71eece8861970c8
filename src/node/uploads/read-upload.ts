import { join, parse } from 'node:path';
import { BUILD_FILE, buildsWholeFolder } from '../../core/languages/make.js';
import { EXECUTABLE, languageOf } from '../../core/languages/table.js';
import { translate } from '../../core/messages/catalogue.js';
import { commandMessages } from '../../core/messages/commands.js';
import { InputError } from '../../core/messages/errors.js';
import type { NamedFile } from '../../core/model/program.js';
import type { UploadRules } from '../../core/model/suite.js';
import type { Upload } from '../../core/model/upload.js';
import { followMentions } from '../../core/source/outline.js';
import { suggest } from '../../core/text/suggest.js';
import { HEADER, isProvided, isSource } from '../../core/upload/names.js';
import { fileError, listFolder, readLimited, statOf } from '../files/read.js';
import { listedFile, listTree } from './listing.js';
import { PROGRAM_LIMITS, unpack } from './unpack.js';

/** An upload that was read from a path. The paths of its files start from `folder`. */
export interface LocalUpload extends Upload {
  readonly folder: string;
}

/** Reads a file, an archive or a folder. With no path, it reads the file that the suite asks for in the current folder. */
export async function readUpload(given: string | undefined, suite: UploadRules): Promise<LocalUpload> {
  const path = given ?? (suite.exercises ? '.' : findEntry(suite));
  const { dir, base } = parse(path);
  const stats = statOf(path);
  if (!stats) {
    const near = statOf(dir || '.')?.isDirectory() ? nearName(base, filesIn(dir || '.')) : undefined;
    throw fileError((m) => m.notFound(path) + (near ? `. ${m.didYouMean(join(dir, near))}` : ''));
  }
  if (stats.isDirectory()) return readFolder(path);
  if (!isSource(base, suite)) return { ...(await unpack(path, [listedFile(path)])), folder: dir };
  const language = languageOf(base, suite.languages);
  if (language && buildsWholeFolder(language) && filesIn(dir || '.').some((name) => BUILD_FILE.test(name)))
    return { ...(await readFolder(dir || '.')), id: path, runAsIs: base };
  return { id: path, files: readWithMentioned(dir, base, suite), runAsIs: base, folder: dir };
}

async function readFolder(folder: string): Promise<LocalUpload> {
  // A link could point at the answers.
  const files = listTree(folder).files.filter(({ isLink }) => !isLink);
  return { ...(await unpack(folder, files)), folder };
}

function findEntry(suite: UploadRules): string {
  // If the entry is the instructor's driver, the student's file is the starter file.
  const wanted = isProvided(suite.entry, suite) ? suite.starter?.[0]?.path : suite.entry;
  if (wanted === undefined) throw new InputError(translate(commandMessages, (m) => m.noEntry));
  const names = filesIn('.');
  if (names.includes(wanted)) return wanted;
  const [only, ...others] = names.filter(
    (name) =>
      parse(name).name === parse(wanted).name &&
      name.toLowerCase() !== wanted.toLowerCase() &&
      languageOf(name, suite.languages),
  );
  if (only && others.length === 0) return only;
  throw new InputError(translate(commandMessages, (m) => m.entryMissing(wanted, nearName(wanted, names))));
}

/**
 * Reads a file and the sources next to it that it mentions. The rest of the folder could be anything, so it is not
 * read.
 */
function readWithMentioned(folder: string, name: string, { languages }: UploadRules): NamedFile[] {
  const read = (path: string): NamedFile => ({ path, content: readLimited(join(folder, path), PROGRAM_LIMITS.bytes) });
  const language = languageOf(name, languages);
  if (language?.id === EXECUTABLE.id) return [{ ...read(name), executable: true }];
  const isRelated = (path: string): boolean => HEADER.test(path) || languageOf(path, languages) === language;
  return followMentions(read(name), filesIn(folder || '.').filter(isRelated), (path) => [read(path)]);
}

/** Also finds `lab11.py.txt` and `lab11 (1).py`, which differ too much from `lab11.py` for `suggest`. */
function nearName(wanted: string, names: readonly string[]): string | undefined {
  const stem = parse(wanted).name.toLowerCase();
  const longer = names.filter((name) => name.toLowerCase().startsWith(stem));
  return longer.find((name) => name.toLowerCase().includes(parse(wanted).ext)) ?? suggest(wanted, names) ?? longer[0];
}

function filesIn(folder: string): string[] {
  return listFolder(folder)
    .filter((entry) => !entry.isDirectory())
    .map((entry) => entry.name);
}
