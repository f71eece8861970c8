import type { Host } from '../../core/host.js';
import type { TestRun } from '../../core/model/outcome.js';
import type { Suite } from '../../core/model/suite.js';
import type { Test, TestDraft } from '../../core/model/test.js';
import { comparisonOf, kindOf } from '../../core/registry.js';
import { usesDriver } from '../../core/run/drivers.js';
import { prepareSuite } from '../../core/run/prepare.js';
import { runTests } from '../../core/run/run-tests.js';
import { listed } from '../../core/text/listed.js';
import { fingerprint } from '../../node/files/fingerprint.js';
import type { VerifyCheck } from './verification.js';

/** With these comparisons, as with an interactor, a correct program may print something else in each run. */
const ALLOWS_VARIETY = ['checker', 'regex', 'unordered'];

/**
 * Checks that the reference gives the same output twice. A dialogue, or a test with a driver, is compared with the
 * earlier runs in `first`.
 */
export async function checkDeterminism(host: Host, suite: Suite, first: readonly TestRun[]): Promise<VerifyCheck[]> {
  const { reference } = suite;
  if (!reference) return [];
  const ownAnswers = await prepareSuite(host, { ...suite, tests: suite.tests.map(expectingOwnOutput) });
  const second = await runTests(host, reference, ownAnswers);
  // `checkSolutions` reports any other failure of the reference.
  const differing = first.filter(({ test, outcome }, at) => {
    const again = second[at]?.outcome;
    if (comparisonOf(test)) return again?.verdict === 'wrong-answer';
    if (usesDriver(test))
      return outcome.verdict !== again?.verdict || outcome.evidence.outputDigest !== again.evidence.outputDigest;
    const bothPassed = outcome.verdict === 'accepted' && again?.verdict === 'accepted';
    return bothPassed && programLinesHash(outcome) !== programLinesHash(again);
  });
  const check = { kind: 'determinism', subject: 'determinism' } as const;
  if (differing.length === 0) return [{ ...check, status: 'passed', detail: 'two runs agree' }];
  const matters = differing.some(
    ({ test }) => usesDriver(test) || !ALLOWS_VARIETY.includes(comparisonOf(test)?.mode ?? 'checker'),
  );
  const ids = differing.map(({ test }) => test.id);
  const detail = `${reference.name} is not deterministic: two runs differ on ${listed(ids)}`;
  return [{ ...check, status: matters ? 'failed' : 'warning', detail }];
}

/** The same test, but it expects exactly the bytes that the reference prints. */
function expectingOwnOutput(test: Test): TestDraft {
  const task = kindOf(test).expectedOutput?.exactly(test.task);
  return task
    ? { ...test, task, expected: undefined, outputFiles: test.outputFiles.map(({ path }) => ({ path })) }
    : test;
}

function programLinesHash({ evidence }: TestRun['outcome']): string {
  // Only the program's lines count, because the lines of the two sides may interleave differently in each run.
  return fingerprint(evidence.transcript?.lines.filter(({ from }) => from === 'program'));
}
