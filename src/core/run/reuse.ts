/** Decides which stored outcomes can be used without running anything, and which must be confirmed or made again. */

import type { Outcome } from '../model/outcome.js';
import type { Language } from '../model/program.js';
import { canonicalText } from '../text/canonical.js';

/** What the runtimes and the system's loader print when a module, a class or a shared library is not installed. */
const NOT_INSTALLED =
  /ModuleNotFoundError|ImportError|Cannot find (module|package)|NoClassDefFoundError|ClassNotFoundException|UnsatisfiedLinkError|error while loading shared libraries|source_sink .* does not exist/;

export function isReusable(outcomes: readonly Outcome[], language: Language): boolean {
  return !hasJudgeError(outcomes) && !wasMachineBusy(outcomes) && !mayLackLibrary(outcomes, language);
}

/** The cause of a judge error may have been fixed, so a stored one is never reused. */
export function hasJudgeError(outcomes: readonly Outcome[]): boolean {
  return outcomes.some(({ verdict }) => verdict === 'judge-error');
}

/** A time limit that was reached on a busy machine is tried again, until it also happens on a quiet one. */
export function wasMachineBusy(outcomes: readonly Outcome[]): boolean {
  return outcomes.some(({ findings }) => findings.some(({ kind }) => kind === 'busy-machine'));
}

/**
 * Whether installing a header or a library could change these outcomes. No key covers all that is installed on a machine,
 * and such failures are quick to repeat. A build that only checks the syntax uses no library.
 */
function mayLackLibrary(outcomes: readonly Outcome[], { syntaxCheckFiles }: Language): boolean {
  return outcomes.some(({ verdict, findings, evidence }) =>
    verdict === 'compile-error'
      ? !syntaxCheckFiles
      : verdict !== 'accepted' &&
        (NOT_INSTALLED.test(evidence.stderr?.text ?? '') || findings.some(({ kind }) => kind === 'missing-module')),
  );
}

/** Paths are not compared, because the names of temporary files and folders differ in every run. */
export function failAlike(stored: readonly Outcome[], ran: readonly Outcome[]): boolean {
  const describe = (outcomes: readonly Outcome[]): string =>
    canonicalText(outcomes.map(({ verdict, credit, findings }) => [verdict, credit, findings]))
      .split(/\s|"|\\n/)
      .filter((word) => !/\/|\\\\/.test(word))
      .join(' ');
  return describe(stored) === describe(ran);
}
