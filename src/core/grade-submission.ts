/** The path from one upload to its grade. Every command that gives a score goes through this file. */

import type { Host } from './host.js';
import { ReviewError } from './messages/reasons.js';
import { exercisesOf, maxScoreOf } from './model/exercises.js';
import type { SubmissionFields } from './model/extensions.js';
import { NOT_HANDED_IN, type Outcome, shownOutcome, type TestRun } from './model/outcome.js';
import type { Program } from './model/program.js';
import type { Reason } from './model/reason.js';
import type { Decisions, Grade, SubmissionResult, TestPreview, TestReport } from './model/results.js';
import type { ScoredSuite, UploadRules } from './model/suite.js';
import type { Test } from './model/test.js';
import type { Upload } from './model/upload.js';
import { once } from './once.js';
import { adaptedFor, kindOf, partKindOf, TEST_KINDS } from './registry.js';
import { usesDriver } from './run/drivers.js';
import { type RunTestsOptions, runTests } from './run/run-tests.js';
import { type ExerciseGrade, joinExercises } from './score/join-exercises.js';
import { type Assessment, addParts, applyDecisions } from './score/score.js';
import { findDecisiveError, scoreTests } from './score/test-results.js';
import { doubtAfterRun } from './upload/after-run.js';
import { aboutExercise, choosePrograms, type ExerciseChoice } from './upload/choose-programs.js';

export interface GradedUpload extends Grade {
  /** One for each program that was found. Absent when the upload needs review. */
  readonly choices?: readonly ExerciseChoice[];
}

const previews = new WeakMap<Test, TestPreview>();

/** Chooses the program in an upload, runs it on the suite's tests, and scores it. It does so for each exercise. */
export async function gradeSubmission(
  host: Host,
  suite: ScoredSuite & UploadRules,
  upload: Upload,
  decisions: Decisions = {},
  options: RunTestsOptions = {},
): Promise<GradedUpload> {
  const { id } = upload;
  try {
    const choices = await choosePrograms(host, suite, upload);
    const grades: ExerciseGrade[] = [];
    for (const own of exercisesOf(suite)) {
      const { exercise, title } = own;
      if (exercise && own.tests.length === 0) continue;
      const choice = choices.find((each) => each.exercise === (suite.exercises && exercise?.id));
      if (!choice) options.onProgress?.(own.tests.length);
      const grade = choice
        ? await aboutExercise(id, choice.exercise, scoreChoice(host, own, choice, decisions, options))
        : scoreMissing(own, id);
      grades.push({ ...grade, id: exercise?.id ?? '', title });
    }
    const { result, tests } = (!suite.exercises && grades[0]) || joinExercises(id, grades);
    return { result: applyDecisions(result, decisions), tests, choices };
  } catch (error) {
    if (error instanceof ReviewError) return gradeWithoutProgram(suite, id, error.reason, decisions);
    throw error;
  }
}

async function scoreChoice(
  host: Host,
  suite: ScoredSuite & UploadRules,
  choice: ExerciseChoice,
  decisions: Decisions,
  options: RunTestsOptions,
): Promise<Grade> {
  const { program, upload, unusedPrograms } = choice;
  const grade = await gradeProgram(host, suite, program, decisions, options);
  const doubt = await doubtAfterRun(host, suite, upload, choice, grade, options);
  if (doubt) throw new ReviewError(upload.id, doubt);
  return { ...grade, result: { ...grade.result, ...(unusedPrograms.length > 0 && { unusedPrograms }) } };
}

/** An exercise that was not handed in earns nothing, even on a test that the policy credits to everyone. */
function scoreMissing(suite: ScoredSuite, id: string): Grade {
  const runs = suite.tests.map((test) => ({ test, outcome: NOT_HANDED_IN }));
  const tests = scoreTests([], runs);
  const { result } = gradeWithoutProgram(suite, id, undefined, {});
  const parts = [{ id: 'tests', kind: 'tests', points: 0, maxPoints: result.maxScore }];
  return { result: { ...result, parts, tests }, tests: reportsOn(runs, tests) };
}

/** Runs and scores a program that has already been chosen. The grade has no adjustments yet, such as for lateness. */
export async function gradeProgram(
  host: Host,
  suite: ScoredSuite,
  program: Program,
  decisions: Decisions = {},
  options: RunTestsOptions = {},
): Promise<Grade> {
  return gradeRuns(
    host,
    suite,
    program,
    await runTests(host, adaptedFor(suite, program), suite, options),
    decisions,
    options,
  );
}

/** Scores a program whose tests have been run. */
export async function gradeRuns(
  host: Host,
  suite: ScoredSuite,
  program: Program,
  runs: readonly TestRun[],
  decisions: Decisions = {},
  options: RunTestsOptions = {},
): Promise<Grade> {
  const tests = scoreTests(suite.groups, runs, decisions);
  const scored = runs.flatMap(({ test }, at) =>
    tests[at] ? { test, result: tests[at], usesDriver: usesDriver(test) } : [],
  );
  const others = await Promise.all(
    suite.parts.map((part) => partKindOf(part).assess(part, { host, program, suite, tests: scored, decisions })),
  );
  const assessments = others.filter((assessment) => assessment !== undefined);
  const maxScore = suite.exercise?.points ?? suite.points;
  const { parts, rawScore } = addParts(maxScore, tests, scaled(assessments, maxScore / suite.points));
  const summaries = TEST_KINDS.map((kind) =>
    kind.summarize?.(scored.filter(({ test }) => test.task.kind === kind.name)),
  );
  const fields: SubmissionFields = Object.assign({}, ...summaries, ...assessments.map((each) => each.fields));

  const failed = runs[findDecisiveError(suite.groups, tests)];
  const result: SubmissionResult = {
    id: program.name,
    status: failed ? 'judge-error' : rawScore === null ? 'pending' : 'graded',
    ...(failed && { reason: reasonFor(failed.outcome) }),
    isolation: (options.executor ?? host.runner).isolation,
    language: program.language.id,
    entry: program.entry,
    parts: failed ? parts.map((part) => ({ ...part, points: null })) : parts,
    rawScore: failed ? null : rawScore,
    adjustments: [],
    score: failed ? null : rawScore,
    maxScore,
    ...fields,
    tests,
  };
  return { result, tests: reportsOn(runs, tests) };
}

function scaled(parts: readonly Assessment[], factor: number): Assessment[] {
  return parts.map((part) => ({
    ...part,
    points: part.points === null ? null : part.points * factor,
    maxPoints: part.maxPoints * factor,
  }));
}

/** The grade of a submission that needs review for `reason`. With no reason, the submission is missing. */
export function gradeWithoutProgram(
  suite: ScoredSuite,
  id: string,
  reason: Reason | undefined,
  decisions: Decisions,
): Grade {
  const status = reason ? 'needs-review' : 'missing';
  const unscored = {
    isolation: null,
    parts: [],
    rawScore: null,
    adjustments: [],
    score: null,
    maxScore: maxScoreOf(suite),
    tests: [],
  };
  return { result: applyDecisions({ id, status, ...(reason && { reason }), ...unscored }, decisions), tests: [] };
}

/** Adds to scored runs what is needed to show them. */
export function reportsOn(runs: readonly TestRun[], results = scoreTests([], runs)): TestReport[] {
  return runs.flatMap(({ test, outcome }, at) => {
    const result = results[at];
    return result ? { result, preview: previewOf(test), outcome: shownOutcome(outcome, result.verdict) } : [];
  });
}

export function previewOf(test: Test): TestPreview {
  return once(previews, test, () => ({
    ...(test.fault === undefined && kindOf(test).preview?.(test)),
    ...(test.args.length > 0 && { args: test.args }),
    ...(test.hint !== undefined && { hint: test.hint }),
  }));
}

function reasonFor({ findings }: Outcome): Reason | undefined {
  return findings.find((finding) => finding.kind === 'judge-error' || finding.kind === 'missing-tool');
}
