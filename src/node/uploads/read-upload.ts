import { join, parse } from 'node:path';
import { languageOf } from '../../core/languages/table.js';
import { translate } from '../../core/messages/catalogue.js';
import { commandMessages } from '../../core/messages/commands.js';
import { InputError } from '../../core/messages/errors.js';
import { fileMessages } from '../../core/messages/files.js';
import type { Program } from '../../core/model/program.js';
import type { SuiteDraft } from '../../core/model/suite.js';
import { suggest } from '../../core/text/suggest.js';
import { assembleProgram, HEADER, readProgram, readProgramFiles } from '../../core/upload/assemble.js';
import { listFolder, statOf } from '../files/read.js';

type Rules = Pick<SuiteDraft, 'languages' | 'entry' | 'provide' | 'starter'>;

/** The program at a path or, with none, the file that the suite asks for in the current folder. */
export function findProgram(path: string | undefined, suite: Rules): Program {
  if (path === undefined) return readWithCompanions(findEntry(suite), suite);
  if (statOf(path)) return statOf(path)?.isDirectory() ? readProgram(path, suite) : readWithCompanions(path, suite);
  const { dir, base } = parse(path);
  const near = statOf(dir || '.')?.isDirectory() ? nearName(base, filesIn(dir || '.')) : undefined;
  throw new InputError(
    translate(fileMessages, (m) => m.notFound(path) + (near ? `. ${m.didYouMean(join(dir, near))}` : '')),
  );
}

function findEntry(suite: Rules): string {
  // Where the entry is the instructor's driver, the student's file is the one handed out to start from.
  const wanted = isDriven(suite) ? suite.starter[0]?.path : suite.entry;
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

/** A file, and the sources beside it that it names, and that they name. The rest of the folder may be anything. */
function readWithCompanions(path: string, suite: Rules): Program {
  const { dir, base } = parse(path);
  const language = languageOf(base, suite.languages);
  const isKin = (name: string): boolean => HEADER.test(name) || languageOf(name, suite.languages) === language;
  const files = readProgramFiles(path);
  const others = new Set(language ? filesIn(dir || '.').filter((name) => name !== base && isKin(name)) : []);
  for (const { content } of files) {
    const words = new Set(content.toString().match(/[\p{L}\p{N}_-]+/gu));
    for (const name of others)
      if (words.has(parse(name).name) && others.delete(name)) files.push(...readProgramFiles(join(dir, name)));
  }
  return assembleProgram(path, files, isDriven(suite) ? suite : { ...suite, entry: base });
}

function isDriven({ provide, entry }: Rules): boolean {
  return provide.some((file) => file.path === entry);
}

/** Also finds `lab11.py.txt` and `lab11 (1).py`, which are far from `lab11.py` by their letters. */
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
