import type { Host } from '../../core/host.js';
import type { TestRun } from '../../core/model/outcome.js';
import type { Suite } from '../../core/model/suite.js';
import type { Test, TestDraft } from '../../core/model/test.js';
import { comparisonOf, kindOf } from '../../core/registry.js';
import { prepareSuite } from '../../core/run/prepare.js';
import { runTests } from '../../core/run/run-tests.js';
import { listed } from '../../core/text/listed.js';
import { fingerprint } from '../../node/files/fingerprint.js';
import type { VerifyCheck } from './verification.js';

/** The reference says the same twice. `first` is its run on the suite, which is what a dialogue is compared with. */
export async function checkDeterminism(host: Host, suite: Suite, first: readonly TestRun[]): Promise<VerifyCheck[]> {
  const { reference } = suite;
  if (!reference) return [];
  const ownAnswers = await prepareSuite(host, { ...suite, tests: suite.tests.map(againstItself) });
  const second = await runTests(host, reference, ownAnswers);
  // Any other failure of the reference is for the check of solutions to report.
  const differing = first.filter(({ test, outcome }, at) => {
    const again = second[at]?.outcome;
    if (comparisonOf(test)) return again?.verdict === 'wrong-answer';
    const bothWon = outcome.verdict === 'accepted' && again?.verdict === 'accepted';
    return bothWon && said(outcome) !== said(again);
  });
  const check = { kind: 'determinism', subject: 'determinism' } as const;
  if (differing.length === 0) return [{ ...check, status: 'passed', detail: 'two runs agree' }];
  // Where a program judges the output, more than one may be right.
  const matters = differing.some(({ test }) => (comparisonOf(test)?.mode ?? 'checker') !== 'checker');
  const ids = differing.map(({ test }) => test.id);
  const detail = `${reference.name} is not deterministic: two runs differ on ${listed(ids)}`;
  return [{ ...check, status: matters ? 'failed' : 'warning', detail }];
}

/** The test with the reference's own output expected, to the byte. */
function againstItself(test: Test): TestDraft {
  const task = kindOf(test).expectedOutput?.exactly(test.task);
  return task
    ? { ...test, task, expected: undefined, outputFiles: test.outputFiles.map(({ path }) => ({ path })) }
    : test;
}

function said({ evidence }: TestRun['outcome']): string {
  // The two sides' lines may interleave differently from run to run.
  return fingerprint(evidence.transcript?.lines.filter(({ from }) => from === 'program'));
}
