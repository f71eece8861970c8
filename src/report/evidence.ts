/** Which of a test's evidence to show, the same on every medium. */

import type { Locale } from '../core/messages/catalogue.js';
import type { GridDifference } from '../core/model/evidence.js';
import type { Outcome } from '../core/model/outcome.js';
import type { TestReport } from '../core/model/results.js';

/** The suite's hint, when the program itself failed the test. */
export function hintFor(
  { preview: { hint }, outcome }: Pick<TestReport, 'preview' | 'outcome'>,
  locale: Locale,
): string | undefined {
  if (outcome.verdict === 'accepted' || outcome.verdict === 'judge-error') return undefined;
  return (locale === 'en' ? undefined : hint?.[locale]) ?? hint?.text;
}

/** None where a grid of look-alike cells would hide what a named character shows. */
export function gridToShow({ evidence: { grid, difference }, findings }: Outcome): GridDifference | undefined {
  const isPlain = difference && /^[ -~]*$/.test(difference.expected.after + difference.actual.after);
  return isPlain && !findings.some(({ kind }) => kind === 'only-form') ? grid : undefined;
}
