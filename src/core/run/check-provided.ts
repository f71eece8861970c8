/** A syntax error in a file that the suite provides fails every student. It is the suite's fault, not theirs. */

import type { Host } from '../host.js';
import { languageOf } from '../languages/table.js';
import { JudgeError } from '../messages/errors.js';
import type { Outcome } from '../model/outcome.js';
import type { NamedFile, Program } from '../model/program.js';
import { once } from '../once.js';
import { syntaxErrorLines } from '../source/syntax-errors.js';
import { canonicalText } from '../text/canonical.js';
import { fileNameOf } from '../text/path.js';
import { build, openBox, planBuild } from './build.js';

/** The first error of gcc, clang and javac, and then that of rustc. */
const FIRST_ERROR = /^(?:\.\/)?([^:\n]+):(\d+)(?::\d+)?: (?:fatal )?error: (.*)|^error: (.*)\n *--> ([^:\n]+):(\d+)/m;
const ABOUT_SYNTAX = /expected|terminating|unterminated|stray|unclosed|illegal|end of file|not a statement|mismatched/;

const logs = new WeakMap<Host, Map<string, Promise<string | undefined>>>();

/** Throws a judge error if these failures name a provided file, and that file has a syntax error of its own. */
export async function checkProvidedFiles(host: Host, program: Program, outcomes: readonly Outcome[]): Promise<void> {
  const texts = outcomes.map(
    ({ findings, evidence }) =>
      findings.find((each) => each.kind === 'build-failed')?.log ?? evidence.stderr?.text ?? '',
  );
  for (const file of program.files.filter(({ provided }) => provided)) {
    const text = texts.find((each) => each.includes(fileNameOf(file.path)));
    if (text === undefined) continue;
    const log = program.language.syntaxCheckFiles
      ? await checkAlone(host, program, file)
      : await findInLog(host, file, text);
    if (log !== undefined) throw new JudgeError(`the suite's file ${file.path} has a syntax error:\n${log}`);
  }
}

/** For a language whose build only checks the syntax of one file. */
async function checkAlone(host: Host, { language }: Program, file: NamedFile): Promise<string | undefined> {
  if (!languageOf(file.path, [language])) return undefined;
  const done = once(logs, host, () => new Map());
  return once(done, canonicalText([language, file]), () =>
    host.slots.share(async () => {
      const plan = await planBuild(host, { name: file.path, language, entry: file.path, files: [file] });
      const box = await openBox(host, plan);
      const built = await build(host, plan, box).finally(() => box.close());
      return 'log' in built ? built.log : undefined;
    }),
  );
}

/**
 * A compiled file cannot be built without the student's part, and a mistake in that part can show as an error in the
 * provided file. So the parser must find an error at the same place, in the file alone.
 */
async function findInLog(host: Host, file: NamedFile, log: string): Promise<string | undefined> {
  const found = FIRST_ERROR.exec(log);
  const [path, line, message = ''] = [
    found?.[1] ?? found?.[5],
    Number(found?.[2] ?? found?.[6]),
    found?.[3] ?? found?.[4],
  ];
  if (path !== file.path || !ABOUT_SYNTAX.test(message)) return undefined;
  const errors = await syntaxErrorLines(host, file);
  return errors.some(({ first, last }) => line >= first - 1 && line <= last + 1) ? log : undefined;
}
