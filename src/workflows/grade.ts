import { join, resolve } from 'node:path';
import { findSubmissions, type Submission } from '../classroom/intake.js';
import { assembleReport, previewOf } from '../grading/assemble.js';
import { Batch } from '../grading/batch.js';
import { localJudge } from '../grading/judge.js';
import { prepareSuite } from '../grading/prepare.js';
import { overrideTime, publicIds, selectTests } from '../grading/select.js';
import { withSession } from '../grading/session.js';
import { addGrading, type Grading } from '../grading/store/gradings.js';
import { InputError } from '../messages/errors.js';
import type { Isolation } from '../model/facts.js';
import type { Program } from '../model/program.js';
import type { Results, SubmissionResult } from '../model/results.js';
import type { Suite, SuiteDraft } from '../model/suite.js';
import { resultsDocument } from '../report/results-document.js';
import { loadSuite } from '../suite/load.js';
import { progressCounter, type RunOptions } from './options.js';
import { publish } from './publish.js';

export interface GradeOptions extends RunOptions {
  /** Where the results go. By default, `reports/<suite name>`. */
  readonly out?: string;
  /** Runs everything, whatever is stored. */
  readonly fresh?: boolean;
}

export interface Graded {
  readonly out: string;
  readonly results: Results;
}

interface Marked {
  readonly result: SubmissionResult;
  readonly record?: string;
  readonly reused: number;
}

/** Grades a class on all of a suite's tests, and writes the output folder. Unless told otherwise, it needs a sandbox. */
export async function grade(suite: string, sources: readonly string[], options: GradeOptions = {}): Promise<Results> {
  return (await gradeClass(suite, sources, options)).results;
}

export async function gradeClass(
  reference: string,
  sources: readonly string[],
  options: GradeOptions,
): Promise<Graded> {
  const whole = await loadSuite(reference);
  for (const warning of warningsFor(whole, options)) options.onWarning?.(warning);
  const draft = selectTests(whole, options);
  const out = options.out ?? join('reports', draft.name);
  const submissions = findSubmissions(sources, draft);
  const hide = [...draft.folders, ...[...sources, out].map((path) => resolve(path))];
  return withSession({ ...options, isolation: options.isolation ?? 'sandbox' }, hide, async (session) => {
    const suite = overrideTime(await prepareSuite(session, draft), options);
    const onProgress = progressCounter(options, submissions.length * suite.tests.length);
    const judge = localJudge(session);
    const batch = await Batch.open(judge, suite, { ...options, out, onProgress });
    const marked = await batch.map(submissions, (submission) => mark(batch, suite, judge.isolation, submission));
    session.throwIfInterrupted();
    const grading = gradingOf(suite, publicIds(whole.tests), batch, marked);
    addGrading(out, grading);
    await publish(out, grading);
    return { out, results: grading.results };
  });
}

function warningsFor(suite: SuiteDraft, { tests }: GradeOptions): string[] {
  return [
    ...suite.warnings,
    ...(suite.bundled ? [`${suite.name} ships with aval, so its hidden tests and its reference are public`] : []),
    ...(suite.withheldTests > 0
      ? [`this is a students' bundle: its ${suite.withheldTests} hidden tests are not here, and do not count`]
      : []),
    ...(tests?.length ? ['these grades cover only the tests chosen with --test'] : []),
  ];
}

async function mark(batch: Batch, suite: Suite, isolation: Isolation, submission: Submission): Promise<Marked> {
  const { id } = submission;
  let program: Program;
  try {
    program = submission.read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const ungraded = {
      isolation: null,
      rawScore: null,
      adjustments: [],
      score: null,
      maxScore: suite.points,
      tests: [],
    };
    return { result: { id, status: 'needs-review', reason: error.message, ...ungraded }, reused: 0 };
  }
  const { judged, record, reused } = await batch.judge(id, program);
  return { result: assembleReport(suite, id, program, isolation, judged).result, record, reused };
}

function gradingOf(suite: Suite, ids: ReadonlyMap<string, string>, batch: Batch, marked: readonly Marked[]): Grading {
  const addresses = batch.addresses();
  const reused = marked.reduce((total, each) => total + each.reused, 0);
  return {
    at: new Date().toISOString(),
    suitePath: suite.path,
    results: resultsDocument(
      suite,
      marked.map(({ result }) => result),
      reused,
    ),
    tests: suite.tests.map((test) => ({
      id: test.id,
      publicId: ids.get(test.id) ?? test.id,
      hidden: test.hidden,
      preview: previewOf(test),
      ...(addresses.get(test.id) ?? { unit: '', index: 0 }),
    })),
    records: marked.flatMap(({ result, record }) => (record ? [{ id: result.id, name: record }] : [])),
  };
}
