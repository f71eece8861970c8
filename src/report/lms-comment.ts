import type { Locale } from '../core/messages/catalogue.js';
import { formatNumber } from '../core/messages/numbers.js';
import type { SubmissionScore } from '../core/model/results.js';
import { studentView } from '../core/student-view.js';
import { arithmeticOf } from './arithmetic.js';

/** The comment beside the grade in an LMS: how the grade adds up, and then the staff's comments on the whole work. */
export function lmsComment(graded: SubmissionScore, locale: Locale): string {
  const { result } = studentView({ result: { ...graded, tests: [] }, tests: [] }, new Map());
  // The tests are only used to count how many were dropped or credited.
  const arithmetic = arithmeticOf({ ...result, tests: graded.tests }, locale);
  const terms = arithmetic ? [...arithmetic.terms, arithmetic.total] : [];
  const sentences = terms.map(({ label, points }) => `${label}: ${formatNumber(points, locale)}.`);
  const general = (result.markerComments ?? []).flatMap(({ text, place }) => (place ? [] : text.trim()));
  return [...sentences, ...general, result.comment?.trim()].filter(Boolean).join(' ');
}
