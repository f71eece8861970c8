import { sayFindings } from '../core/describe.js';
import type { Host } from '../core/host.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Reason } from '../core/model/reason.js';
import type { Suite } from '../core/model/suite.js';
import type { Test } from '../core/model/test.js';
import { comparisonOf } from '../core/registry.js';
import { identify } from '../core/run/author-programs.js';
import { runTests } from '../core/run/run-tests.js';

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
    test.outputFiles.length + test.expected.length === 0;
  if (tests.every(expectsNothing)) return [{ kind: 'empty-outputs' }];
  // If the reference cannot run here, each test either has its output in the suite or is already a judge error.
  const identity = reference && (await identify(host, reference).catch(() => undefined));
  if (!reference || !identity) return [];
  // Only a pass is cached, because the machine may have caused a failure.
  const key = ['reference-passes', identity, tests, suite.groups, host.runner.isolation];
  if (host.cache.get(key)) return [];
  const runs = await runTests(host, reference, suite);
  const failed = runs.filter(({ outcome }) => outcome.verdict !== 'accepted' && outcome.verdict !== 'judge-error');
  const [first] = failed;
  if (!first) {
    host.cache.set(key, []);
    return [];
  }
  const { verdict } = first.outcome;
  if (verdict === 'compile-error') {
    const log = sayFindings(first.outcome).join('\n');
    throw new JudgeError(`the reference ${reference.name} does not build, so the suite is at fault:\n${log}`);
  }
  return [{ kind: 'reference-fails', count: failed.length, test: first.test.id, verdict }];
}
