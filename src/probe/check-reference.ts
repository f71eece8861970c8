import { describePartChecks, sayFindings } from '../core/describe.js';
import { gradeRuns } from '../core/grade-submission.js';
import type { Host } from '../core/host.js';
import { JudgeError } from '../core/messages/errors.js';
import { ReviewError } from '../core/messages/reasons.js';
import { inExercise } from '../core/model/exercises.js';
import type { TestRun } from '../core/model/outcome.js';
import type { Program } from '../core/model/program.js';
import type { Reason } from '../core/model/reason.js';
import type { Suite } from '../core/model/suite.js';
import { type Test, unitsOf } from '../core/model/test.js';
import { adaptedFor, comparisonOf } from '../core/registry.js';
import { runTests } from '../core/run/run-tests.js';
import { localExecutor } from '../core/run/run-units.js';
import { submissionKey, unitKeys } from '../store/keys.js';

/**
 * Runs the reference like a submission, before a class is graded. Without this check, a missing header, a low limit or
 * a wrong expected output would cost every student the same points, with no warning. Returns the reasons to suspect the
 * suite. Throws if the reference does not build.
 */
export async function checkReference(host: Host, suite: Suite): Promise<Reason[]> {
  const { tests } = suite;
  const reference = suite.reference && adaptedFor(suite, suite.reference);
  const expectsNothing = (test: Test): boolean =>
    test.fault === undefined &&
    (comparisonOf(test)?.mode ?? 'checker') !== 'checker' &&
    !('exit' in test.task && typeof test.task.exit === 'number' && test.task.exit > 0) &&
    test.outputFiles.length + test.expected.length === 0;
  if (tests.every(expectsNothing)) return [{ kind: 'empty-outputs' }];
  if (!reference) return [];
  const executor = localExecutor(host);
  const key = [
    ['reference-passes', host.platform, await submissionKey(executor, '', reference, !host.warm)],
    await unitKeys(executor, unitsOf(tests, suite.groups)),
    suite.parts,
  ];
  if (host.cache.get(key)) return [];
  // A test that could not be made is already a judge error for every student.
  const runs = (await runTests(host, reference, suite)).filter(({ test }) => test.fault === undefined);
  const unjudged = runs.filter(({ outcome }) => outcome.verdict === 'judge-error');
  const failed = runs.filter(({ outcome }) => outcome.verdict !== 'accepted' && outcome.verdict !== 'judge-error');
  if (failed[0]?.outcome.verdict === 'compile-error') {
    const log = sayFindings(failed[0].outcome).join('\n');
    throw new JudgeError(`the reference ${reference.name} does not build, so the suite is at fault:\n${log}`);
  }
  const doubts = [
    ...doubtAbout(failed),
    ...doubtAbout(unjudged),
    ...(await doubtsAboutChecks(host, suite, reference, runs)),
  ];
  // Only a pass is cached, because the machine may have caused anything else.
  if (doubts.length === 0) host.cache.set(key, []);
  return doubts;
}

/** A misspelt name in a rule, or a leak in a provided file or a call, would cost every student the penalty. */
async function doubtsAboutChecks(host: Host, suite: Suite, reference: Program, runs: TestRun[]): Promise<Reason[]> {
  if (suite.parts.length === 0) return [];
  try {
    const { result } = await gradeRuns(host, suite, reference, runs);
    return describePartChecks(result, 'en')
      .filter(({ points }) => points < 0)
      .map(({ id, label }) => ({ kind: 'reference-fails-check', check: inExercise(suite.exercise?.id, id), label }));
  } catch (error) {
    // A student's program that cannot be checked goes to review, and loses nothing.
    if (error instanceof ReviewError) return [];
    throw error;
  }
}

function doubtAbout(runs: readonly TestRun[]): Reason[] {
  const [first] = runs;
  return first
    ? [{ kind: 'reference-fails', count: runs.length, test: first.test.id, verdict: first.outcome.verdict }]
    : [];
}
