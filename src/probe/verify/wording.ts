import { sayFinding } from '../../core/messages/findings.js';
import { verdictNames } from '../../core/messages/verdicts.js';
import { VERDICTS } from '../../core/model/verdict.js';
import type { Judged } from '../../core/score/test-results.js';

/** `3 accepted, 1 wrong answer`. */
export function tally(judged: readonly Judged[]): string {
  return VERDICTS.flatMap((verdict) => {
    const n = judged.filter(({ outcome }) => outcome.verdict === verdict).length;
    return n > 0 ? [`${n} ${verdictNames.en[verdict]}`] : [];
  }).join(', ');
}

/** What one test gave, and why. */
export function explain({ test, outcome }: Judged, among: readonly Judged[]): string {
  const { difference } = outcome.evidence;
  const spot = (side: 'expected' | 'actual'): string =>
    JSON.stringify(difference && difference[side].before.slice(-20) + difference[side].after.slice(0, 20));
  return [
    `${test.id} got ${verdictNames.en[outcome.verdict]} (${tally(among)})`,
    ...(difference ? [`line ${difference.actual.line}: expected ${spot('expected')}, got ${spot('actual')}`] : []),
    ...outcome.findings.map((finding) => sayFinding(finding, 'en')),
  ].join('\n');
}
