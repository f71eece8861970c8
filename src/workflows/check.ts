import { join } from 'node:path';
import { assembleReport } from '../core/grade-submission.js';
import { translate } from '../core/messages/catalogue.js';
import { commandMessages } from '../core/messages/commands.js';
import { InputError } from '../core/messages/errors.js';
import type { Program } from '../core/model/program.js';
import type { Results } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { prepareSuite } from '../core/run/prepare.js';
import { judgeOnSuite } from '../core/run/run-tests.js';
import { studentView } from '../core/student-view.js';
import { statOf } from '../node/files/read.js';
import { withSession } from '../node/host.js';
import { progressCounter, type RunOptions } from '../node/run-options.js';
import { findProgram } from '../node/uploads/read-upload.js';
import { withOwnInput } from '../probe/own-input.js';
import { resultsDocument } from '../report/results-document.js';
import type { CheckView } from '../report/terminal/check.js';
import { loadSuite } from '../suite/load.js';
import { overrideTime, publicIds, selectTests } from '../suite/select.js';

export interface CheckOptions extends RunOptions {
  /** Runs the hidden tests too. */
  readonly hidden?: boolean;
  /** Shows hidden tests under their own ids, and in full. */
  readonly reveal?: boolean;
}

export interface Checked extends CheckView {
  readonly results: Results;
}

/** Runs a suite's open tests on one program. The results are the student's view: a hidden test has only its verdict. */
export async function check(suite: string, program: string, options: CheckOptions = {}): Promise<Results> {
  const draft = await loadSuite(suite);
  return (await checkProgram(draft, findProgram(program, draft), options)).results;
}

/** `input` is a file to run on in place of the suite's tests. */
export async function checkProgram(
  whole: SuiteDraft,
  program: Program,
  options: CheckOptions,
  input?: string,
): Promise<Checked> {
  for (const warning of warningsFor(whole, options)) options.onWarning?.(warning);
  const chosen = input === undefined ? chooseTests(whole, options) : whole;
  return withSession(options, whole.folders, async (session) => {
    const own = input === undefined ? undefined : await withOwnInput(session, whole, input);
    const suite = overrideTime(await prepareSuite(session, own?.draft ?? chosen), options);
    const judged = await judgeOnSuite(session, program, suite, {
      onProgress: progressCounter(options, suite.tests.length),
    });
    const full = assembleReport(suite, program.name, program, session.runner.isolation, judged);
    const report = studentView(full, publicIds(whole.tests), options.reveal);
    const hiddenIn = ({ tests }: Pick<SuiteDraft, 'tests'>): number => tests.filter((test) => test.hidden).length;
    const hiddenLeft = whole.withheldTests + hiddenIn(whole) - hiddenIn(chosen);
    return {
      suiteTitle: suite.title ?? suite.name,
      file: statOf(program.name)?.isDirectory() ? join(program.name, program.entry) : program.name,
      languageTitle: program.language.title,
      report,
      scope: options.tests?.length ? 'chosen' : hiddenLeft > 0 ? 'open' : 'all',
      hiddenLeft,
      limitsEnforced: session.runner.supervised,
      ownInput: own && { compared: own.compared, complaint: own.complaint },
      results: resultsDocument(suite, [report.result]),
    };
  });
}

/** A warning may name the files of a hidden test. */
function warningsFor({ warnings, tests }: SuiteDraft, { reveal, locale = 'en' }: CheckOptions): readonly string[] {
  const withheld = warnings.length > 0 && !reveal && tests.some((test) => test.hidden);
  return withheld ? [commandMessages[locale].suiteHasWarnings] : warnings;
}

function chooseTests(whole: SuiteDraft, options: CheckOptions): SuiteDraft {
  const matching = selectTests(whole, options);
  const tests = matching.tests.filter((test) => options.hidden || !test.hidden);
  if (tests.length === 0) throw new InputError(translate(commandMessages, (m) => m.onlyHidden));
  return { ...matching, tests };
}
