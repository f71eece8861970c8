import { basename, join } from 'node:path';
import { quote } from '../files/yaml-problems.js';
import { assembleProgram, type ProgramRules, readAuthorProgram } from '../languages/program.js';
import { languageOf } from '../languages/table.js';
import type { Program } from '../model/program.js';
import type { Solution } from '../model/suite.js';
import { VERDICTS, type Verdict } from '../model/verdict.js';
import { compareNaturally } from '../text/natural-order.js';
import { suggest } from '../text/suggest.js';
import type { SuiteReader } from './reader.js';
import { locate, reporting, type Stated } from './stated.js';
import { filesUnder, portablePath } from './tree.js';

/** No program can be written so as to earn the other two. */
const FILED_VERDICTS = VERDICTS.filter((verdict) => verdict !== 'skipped' && verdict !== 'judge-error');

export function programAt(
  reader: SuiteReader,
  stated: Stated<string> | undefined,
  rules: ProgramRules,
): Program | undefined {
  const path = stated && locate(reader.tree, stated);
  return stated && path ? reporting(stated.place, () => readAt(reader, path, rules, basename(path))) : undefined;
}

export function readSolutions(
  reader: SuiteReader,
  stated: Stated<string> | undefined,
  rules: ProgramRules,
): Solution[] {
  const { tree } = reader;
  const root = stated && locate(tree, stated, 'folder');
  if (!stated || !root) return [];
  reader.guard(root);
  const folders = tree.list(root).filter((name) => tree.kindOf(join(root, name)) === 'folder');
  for (const name of folders) {
    const near = nearVerdict(name);
    if (near && near !== name)
      stated.place.report(`the folder ${quote(name)} is not named for a verdict`, `rename it "${near}"`);
  }
  const verdicts = FILED_VERDICTS.filter((verdict) => folders.includes(verdict));
  if (!folders.some(nearVerdict)) reader.warn(root, 'holds no folder named for a verdict, such as accepted');
  return verdicts.flatMap((verdict) =>
    tree
      .list(join(root, verdict))
      .sort(compareNaturally)
      .flatMap((name) => {
        const path = join(root, verdict, name);
        if (tree.kindOf(path) === 'file' && !languageOf(name, rules.languages)) {
          if (!/\.(md|txt|h|hh|hpp)$/i.test(name)) reader.warn(path, 'in no known language, so it is not verified');
          return [];
        }
        const program = reporting(stated.place, () => readAt(reader, path, rules, `${verdict}/${name}`));
        const permitted = [...new Set<Verdict>([verdict, 'accepted'])];
        return program ? [{ program, filedAs: verdict, required: [verdict], permitted }] : [];
      }),
  );
}

function nearVerdict(name: string): string | undefined {
  const plain = name
    .toLowerCase()
    .replace(/[_ ]/g, '-')
    .replace(/-exceeded$/, '')
    .replace('partially-accepted', 'partial');
  return suggest(plain, FILED_VERDICTS);
}

function readAt(reader: SuiteReader, path: string, rules: ProgramRules, name: string): Program {
  const { tree } = reader;
  reader.guard(path);
  if (!tree.zip) return readAuthorProgram(path, rules, name);
  const files =
    tree.kindOf(path) === 'folder'
      ? filesUnder(tree, path).map((file) => ({ path: portablePath(path, file), content: reader.raw(file) }))
      : [{ path: basename(path), content: reader.raw(path) }];
  return assembleProgram(name, files, rules);
}
