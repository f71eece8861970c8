import { sayFindings } from '../core/describe.js';
import type { Host } from '../core/host.js';
import { JudgeError } from '../core/messages/errors.js';
import type { TestRun } from '../core/model/outcome.js';
import type { Reason } from '../core/model/reason.js';
import type { Suite } from '../core/model/suite.js';
import { type Test, unitsOf } from '../core/model/test.js';
import { comparisonOf } from '../core/registry.js';
import { runTests } from '../core/run/run-tests.js';
import { localExecutor } from '../core/run/run-units.js';
import { submissionKey, unitKeys } from '../store/keys.js';

/**
 * Runs the reference like a submission, before a class is graded. Without this check, a missing header, a low limit or
 * a wrong expected output would cost every student the same points, with no warning. Returns the reasons to suspect the
 * suite. Throws if the reference does not build.
 */
export async function checkReference(host: Host, suite: Suite): Promise<Reason[]> {
  const { reference, tests } = suite;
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
  const doubts = [...doubtAbout(failed), ...doubtAbout(unjudged)];
  // Only a pass is cached, because the machine may have caused anything else.
  if (doubts.length === 0) host.cache.set(key, []);
  return doubts;
}

function doubtAbout(runs: readonly TestRun[]): Reason[] {
  const [first] = runs;
  return first
    ? [{ kind: 'reference-fails', count: runs.length, test: first.test.id, verdict: first.outcome.verdict }]
    : [];
}
