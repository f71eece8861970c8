/** Why a test earned something other than what its verdict suggests. All outputs share these rules. */
import type { Locale } from '../core/messages/catalogue.js';
import { feedbackMessages } from '../core/messages/feedback.js';
import type { TestScore } from '../core/model/results.js';

/** Whether the test passed or was credited, at least in part, but its group took credit from it. */
export function isLostWithGroup({ verdict, policy, weight, credit }: TestScore): boolean {
  if (weight === 0) return false;
  return verdict === 'accepted' || policy === 'credited' ? credit < 1 : verdict === 'partial' && credit === 0;
}

/** Whether the program failed a test that counts. A skipped test and a judge error are not its failures. */
export function isFailure({ verdict, policy }: TestScore): boolean {
  return !policy && !['accepted', 'skipped', 'judge-error'].includes(verdict);
}

/** Empty when the verdict says everything. */
export function noteOnTest(test: TestScore, locale: Locale): string {
  const m = feedbackMessages[locale];
  return [
    test.policy && m.testPolicies[test.policy],
    isLostWithGroup(test) && (test.credit === 0 ? m.noCreditInGroup : m.lowestCreditInGroup),
  ]
    .filter(Boolean)
    .join('; ');
}
