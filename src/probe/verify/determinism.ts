import type { Suite, Test, TestDraft } from '../../core/model/suite.js';
import { prepareSuite } from '../../core/run/prepare.js';
import { judgeOnSuite } from '../../core/run/run-tests.js';
import type { Judged } from '../../core/score/test-results.js';
import { listed } from '../../core/text/listed.js';
import { fingerprint } from '../../node/files/fingerprint.js';
import type { Session } from '../../node/host.js';
import type { VerifyCheck } from './verification.js';

/** The reference says the same twice. `first` is its run on the suite, which is what a dialogue is compared with. */
export async function checkDeterminism(
  session: Session,
  suite: Suite,
  first: readonly Judged[],
): Promise<VerifyCheck[]> {
  const { reference } = suite;
  if (!reference) return [];
  const ownAnswers = await prepareSuite(session, { ...suite, tests: suite.tests.flatMap(againstItself) });
  const second = await judgeOnSuite(session, reference, ownAnswers);
  // Any other failure of the reference is for the check of solutions to report.
  const differing = first.filter(({ test, outcome }, at) => {
    const again = second[at]?.outcome;
    if (test.task.kind === 'plain') return again?.verdict === 'wrong-answer';
    const bothWon = outcome.verdict === 'accepted' && again?.verdict === 'accepted';
    return bothWon && said(outcome) !== said(again);
  });
  const check = { kind: 'determinism', subject: 'determinism' } as const;
  if (differing.length === 0) return [{ ...check, status: 'passed', detail: 'two runs agree' }];
  // Where a program judges the output, more than one may be right.
  const matters = differing.some(({ test: { task } }) => task.kind === 'plain' && task.compare.mode !== 'checker');
  const ids = differing.map(({ test }) => test.id);
  const detail = `${reference.name} is not deterministic: two runs differ on ${listed(ids)}`;
  return [{ ...check, status: matters ? 'failed' : 'warning', detail }];
}

/** The test with the reference's own output expected, to the byte. */
function againstItself(test: Test): TestDraft[] {
  const { task } = test;
  if (task.kind === 'broken') return [];
  if (task.kind !== 'plain') return [{ ...test, task }];
  const outputFiles = task.outputFiles.map(({ path }) => ({ path }));
  return [{ ...test, task: { ...task, expected: undefined, outputFiles, compare: { mode: 'exact' } } }];
}

function said({ evidence }: Judged['outcome']): string {
  // The two sides' lines may interleave differently from run to run.
  return fingerprint(evidence.transcript?.lines.filter(({ from }) => from === 'program'));
}
