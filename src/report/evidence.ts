/** Chooses which evidence of a test to show. The terminal and the HTML pages share these rules. */

import type { Locale } from '../core/messages/catalogue.js';
import type { Excerpt, GridDifference } from '../core/model/evidence.js';
import type { Outcome } from '../core/model/outcome.js';
import type { TestReport } from '../core/model/results.js';

/** Marks the end of a typed line, which can then be recognised without colour. */
export const ENTER = '⏎';

/** The suite's hint. Undefined when the test passed or had a judge error. */
export function hintFor(
  { preview: { hint }, outcome }: Pick<TestReport, 'preview' | 'outcome'>,
  locale: Locale,
): string | undefined {
  if (outcome.verdict === 'accepted' || outcome.verdict === 'judge-error') return undefined;
  return (locale === 'en' ? undefined : hint?.[locale]) ?? hint?.text;
}

/** Stderr is not compared, so its tabs are only layout, as in a Java stack trace. */
export function stderrToShow({ evidence: { stderr } }: Outcome): Excerpt | undefined {
  return stderr && { ...stderr, text: stderr.text.replaceAll('\t', '    ') };
}

/**
 * Undefined when the difference is only in formatting or involves unusual characters. The cells could then look the
 * same, so it is better to name the character that differs.
 */
export function gridToShow({ evidence: { grid, difference }, findings }: Outcome): GridDifference | undefined {
  const isPlain = difference && /^[ -~]*$/.test(difference.expected.after + difference.actual.after);
  return isPlain && !findings.some(({ kind }) => kind === 'only-form') ? grid : undefined;
}
