import { sayFindings } from '../core/describe.js';
import type { Host } from '../core/host.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Program } from '../core/model/program.js';
import type { Reason } from '../core/model/reason.js';
import type { Suite } from '../core/model/suite.js';
import type { Test } from '../core/model/test.js';
import { comparisonOf } from '../core/registry.js';
import { identify } from '../core/run/author-programs.js';
import { runTests } from '../core/run/run-tests.js';

/**
 * Judges the reference as a student would be, before a class is. A missing header, a limit too low or a wrong written
 * output would otherwise cost every student the same points in silence. Returns the doubts about the suite, and throws if it does not build.
 */
export async function checkReference(host: Host, suite: Suite): Promise<Reason[]> {
  const { reference, tests } = suite;
  const expectsNothing = (test: Test): boolean =>
    test.fault === undefined &&
    (comparisonOf(test)?.mode ?? 'checker') !== 'checker' &&
    test.outputFiles.length + test.expected.length === 0;
  if (tests.every(expectsNothing)) return [{ kind: 'empty-outputs' }];
  // Where the reference cannot run, its outputs are written in the suite, or their tests are judge errors already.
  const identity = reference && (await identify(host, reference).catch(() => undefined));
  if (!reference || !identity) return [];
  // Only a pass is remembered: a failure may have been the machine's.
  const key = ['reference-passes', identity, tests, suite.groups, host.runner.isolation];
  if (host.cache.get(key)) return [];
  const doubt = await doubtFrom(host, suite, reference);
  if (doubt === undefined) host.cache.set(key, []);
  return doubt === undefined ? [] : [doubt];
}

async function doubtFrom(host: Host, suite: Suite, reference: Program): Promise<Reason | undefined> {
  const runs = await runTests(host, reference, suite);
  const failed = runs.filter(({ outcome }) => outcome.verdict !== 'accepted' && outcome.verdict !== 'judge-error');
  const [first] = failed;
  if (!first) return undefined;
  const { verdict } = first.outcome;
  if (verdict === 'compile-error') {
    throw new JudgeError(
      `the reference ${reference.name} does not build, so the suite is at fault:\n${sayFindings(first.outcome).join('\n')}`,
    );
  }
  return { kind: 'reference-fails', count: failed.length, test: first.test.id, verdict };
}
