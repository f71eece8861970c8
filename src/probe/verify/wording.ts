import { sayFindings } from '../../core/describe.js';
import { verdictNames } from '../../core/messages/verdicts.js';
import type { Outcome, TestRun } from '../../core/model/outcome.js';
import { VERDICTS } from '../../core/model/verdict.js';

/** Counts the verdicts, as in `3 accepted, 1 wrong answer`. */
export function tally(runs: readonly Pick<TestRun, 'outcome'>[]): string {
  return VERDICTS.flatMap((verdict) => {
    const n = runs.filter(({ outcome }) => outcome.verdict === verdict).length;
    return n > 0 ? [`${n} ${verdictNames.en[verdict]}`] : [];
  }).join(', ');
}

/** Describes one test's verdict and its cause. */
export function explain(
  { test, outcome }: { test: { id: string }; outcome: Outcome },
  among: readonly Pick<TestRun, 'outcome'>[],
): string {
  const { difference } = outcome.evidence;
  const quoted = (side: 'expected' | 'actual'): string =>
    JSON.stringify(difference && difference[side].before.slice(-20) + difference[side].after.slice(0, 20));
  return [
    `${test.id} got ${verdictNames.en[outcome.verdict]} (${tally(among)})`,
    ...(difference ? [`line ${difference.actual.line}: expected ${quoted('expected')}, got ${quoted('actual')}`] : []),
    ...sayFindings(outcome),
  ].join('\n');
}
