import { join } from 'node:path';
import { gradeSubmission } from '../core/grade-submission.js';
import { translate } from '../core/messages/catalogue.js';
import { commandMessages } from '../core/messages/commands.js';
import { InputError } from '../core/messages/errors.js';
import { ReviewError } from '../core/messages/reasons.js';
import { sayRepair } from '../core/messages/repairs.js';
import { exercisesOf, gradesByExercise } from '../core/model/exercises.js';
import type { Results, SubmissionResult } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import type { Choice } from '../core/model/upload.js';
import { prepareSuite } from '../core/run/prepare.js';
import { resultsOf } from '../core/score/score.js';
import { publicIds, studentView } from '../core/student-view.js';
import { withLowerCaseExtension } from '../core/upload/assemble.js';
import { expectedName, ownersOf } from '../core/upload/divide.js';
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

interface Request {
  /** A file to use as the only test. */
  readonly input?: string;
  /** Counts the other exercises as missing when the upload is the file of one exercise. */
  readonly wholeGrade?: boolean;
}

export interface Checked extends CheckView {
  readonly results: Results<SubmissionResult>;
}

/** Runs a suite's open tests on one program. The results are the student's view: a hidden test has only its verdict. */
export async function check(suite: string, program: string, options: CheckOptions = {}): Promise<ResultsDocument> {
  const draft = await loadSuite(suite, options);
  return resultsDocument((await checkUpload(draft, await readUpload(program, draft), options)).results);
}

/** It throws a `ReviewError` if the upload needs review. */
export async function checkUpload(
  fullSuite: SuiteDraft,
  upload: LocalUpload,
  options: CheckOptions,
  { input, wholeGrade }: Request = {},
): Promise<Checked> {
  for (const warning of warningsFor(fullSuite, options)) options.onWarning?.(warning);
  const wanted = wholeGrade ? fullSuite : exerciseOfFile(fullSuite, upload);
  const chosen = input === undefined ? chooseTests(wanted, options) : wanted;
  return withHost(options, fullSuite.folders, async (host) => {
    const own = input === undefined ? undefined : await withOwnInput(host, wanted, input);
    const suite = overrideTime(await prepareSuite(host, own?.draft ?? chosen), options);
    const onProgress = progressCounter(options, suite.tests.length);
    const { choices, result, tests } = await gradeSubmission(host, suite, upload, {}, { onProgress });
    if (!choices) throw new ReviewError(upload.id, result.reason ?? { kind: 'no-files' });
    const repairs = choices.flatMap((choice) => choice.repairs.map((repair) => sayRepair(repair, options.locale)));
    for (const repair of new Set(repairs)) options.onWarning?.(repair);

    const hiddenIn = ({ tests }: Pick<SuiteDraft, 'tests'>): number => tests.filter((test) => test.hidden).length;
    const hiddenLeft = wanted.withheldTests + hiddenIn(wanted) - hiddenIn(chosen);
    const named = suite.exercises ? result : { ...result, entry: withLowerCaseExtension(uploadedEntry(choices[0])) };
    const grade = studentView({ result: named, tests }, publicIds(fullSuite.tests), options.reveal);
    const common = {
      scope: options.tests?.length ? 'chosen' : hiddenLeft > 0 ? 'open' : 'all',
      limitsEnforced: host.runner.supervised,
    } as const;
    const exercises = gradesByExercise(grade).flatMap((each) => {
      const settings = suite.exercises?.find(({ exercise }) => exercise.id === each.result.exercises?.[0]?.id);
      if (!settings) return [];
      const choice = choices.find(({ exercise }) => exercise === settings.exercise.id);
      const files = choice ? filesOf(upload, choice) : noFiles(expectedName(settings, suite.exercises ?? []));
      return { ...common, ...files, suiteTitle: settings.title ?? settings.exercise.id, grade: each, hiddenLeft: 0 };
    });
    return {
      ...common,
      ...(choices[0] && !suite.exercises ? filesOf(upload, choices[0]) : noFiles(upload.id)),
      ...(suite.exercises && { exercises }),
      suiteTitle: suite.title ?? suite.name,
      grade,
      hiddenLeft,
      ownInput: own && { compared: own.compared, complaint: own.complaint },
      results: resultsOf(suite, [grade.result]),
    };
  });
}

type Files = Pick<CheckView, 'file' | 'paths' | 'languageTitle'>;

function filesOf(upload: LocalUpload, choice: Choice): Files {
  return {
    file: upload.folder === upload.id ? join(upload.folder, uploadedEntry(choice)) : upload.id,
    paths: new Map([...choice.uploadedAs].map(([path, uploaded]) => [path, join(upload.folder, uploaded)])),
    languageTitle: choice.program.language.title,
  };
}

function noFiles(file: string): Files {
  return { file, paths: new Map(), languageTitle: '' };
}

/** The name that the student gave the file, even if a repair renamed it. */
function uploadedEntry(choice: Choice | undefined): string {
  return choice ? (choice.uploadedAs.get(choice.program.entry) ?? choice.program.entry) : '';
}

/** A student who names the file of one exercise wants to check only that exercise. */
function exerciseOfFile(suite: SuiteDraft, upload: LocalUpload): SuiteDraft {
  if (!suite.exercises || upload.runAsIs === undefined) return suite;
  const [only, ...others] = ownersOf(upload.id, suite.exercises);
  const own = exercisesOf(suite).find(({ exercise }) => exercise === only?.exercise);
  return own && others.length === 0 ? own : suite;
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
