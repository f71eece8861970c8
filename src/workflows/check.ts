import { join } from 'node:path';
import { gradeSubmission } from '../core/grade-submission.js';
import { translate } from '../core/messages/catalogue.js';
import { commandMessages } from '../core/messages/commands.js';
import { InputError } from '../core/messages/errors.js';
import { ReviewError } from '../core/messages/reasons.js';
import { sayRepair } from '../core/messages/repairs.js';
import type { Results } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { prepareSuite } from '../core/run/prepare.js';
import { resultsOf } from '../core/score/score.js';
import { publicIds, studentView } from '../core/student-view.js';
import { withLowerCaseExtension } from '../core/upload/assemble.js';
import { withHost } from '../node/host.js';
import { type LocalUpload, readUpload } from '../node/uploads/read-upload.js';
import { withOwnInput } from '../probe/own-input.js';
import { type ResultsDocument, resultsDocument } from '../report/results-document.js';
import type { CheckView } from '../report/terminal/check.js';
import { loadSuite } from '../suite/load.js';
import { progressCounter, type RunOptions } from '../suite/run-options.js';
import { overrideTime, selectTests } from '../suite/select.js';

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
export async function check(suite: string, program: string, options: CheckOptions = {}): Promise<ResultsDocument> {
  const draft = await loadSuite(suite, options);
  return resultsDocument((await checkUpload(draft, await readUpload(program, draft), options)).results);
}

/** `input` is a file to use as the only test. It throws a `ReviewError` if the upload needs review. */
export async function checkUpload(
  fullSuite: SuiteDraft,
  upload: LocalUpload,
  options: CheckOptions,
  input?: string,
): Promise<Checked> {
  for (const warning of warningsFor(fullSuite, options)) options.onWarning?.(warning);
  const chosen = input === undefined ? chooseTests(fullSuite, options) : fullSuite;
  return withHost(options, fullSuite.folders, async (host) => {
    const own = input === undefined ? undefined : await withOwnInput(host, fullSuite, input);
    const suite = overrideTime(await prepareSuite(host, own?.draft ?? chosen), options);
    const onProgress = progressCounter(options, suite.tests.length);
    const { choice, result, tests } = await gradeSubmission(host, suite, upload, {}, { onProgress });
    if (!choice) throw new ReviewError(upload.id, result.reason ?? { kind: 'no-files' });
    for (const repair of choice.repairs) options.onWarning?.(sayRepair(repair, options.locale));
    // Show the name that the student gave the file, even if a repair renamed it.
    const entry = choice.uploadedAs.get(choice.program.entry) ?? choice.program.entry;
    const named = { ...result, entry: withLowerCaseExtension(entry) };
    const grade = studentView({ result: named, tests }, publicIds(fullSuite.tests), options.reveal);
    const hiddenIn = ({ tests }: Pick<SuiteDraft, 'tests'>): number => tests.filter((test) => test.hidden).length;
    const hiddenLeft = fullSuite.withheldTests + hiddenIn(fullSuite) - hiddenIn(chosen);
    return {
      suiteTitle: suite.title ?? suite.name,
      file: upload.folder === upload.id ? join(upload.folder, entry) : upload.id,
      paths: new Map([...choice.uploadedAs].map(([path, uploaded]) => [path, join(upload.folder, uploaded)])),
      languageTitle: choice.program.language.title,
      grade,
      scope: options.tests?.length ? 'chosen' : hiddenLeft > 0 ? 'open' : 'all',
      hiddenLeft,
      limitsEnforced: host.runner.supervised,
      ownInput: own && { compared: own.compared, complaint: own.complaint },
      results: resultsOf(suite, [grade.result]),
    };
  });
}

/** A warning may name the files of a hidden test, so a student is told only that there are warnings. */
function warningsFor({ warnings, tests }: SuiteDraft, { reveal, locale = 'en' }: CheckOptions): readonly string[] {
  const withheld = warnings.length > 0 && !reveal && tests.some((test) => test.hidden);
  return withheld ? [commandMessages[locale].suiteHasWarnings] : warnings;
}

function chooseTests(fullSuite: SuiteDraft, options: CheckOptions): SuiteDraft {
  const matching = selectTests(fullSuite, options);
  const tests = matching.tests.filter((test) => options.hidden || !test.hidden);
  if (tests.length === 0) throw new InputError(translate(commandMessages, (m) => m.onlyHidden));
  return { ...matching, tests };
}
