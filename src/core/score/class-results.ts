import type { Results, SubmissionResult } from '../model/results.js';
import { compareText } from '../text/natural-order.js';
import { sum } from './points.js';

/** `reused` counts the test results that came from the store. */
export function resultsOf(
  { name, title }: Results['suite'],
  submissions: readonly SubmissionResult[],
  reused = 0,
): Results {
  return {
    suite: { name, ...(title !== undefined && { title }) },
    counts: { ran: sum(submissions.map(({ tests }) => tests.length)) - reused, reused },
    submissions: submissions.toSorted((a, b) => compareText(a.id, b.id)),
  };
}

/** Null when nobody has a score. */
export function meanScore({ submissions }: Results): number | null {
  const scores = submissions.flatMap(({ score }) => score ?? []);
  return scores.length > 0 ? sum(scores) / scores.length : null;
}
