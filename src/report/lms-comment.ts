import type { Locale } from '../core/messages/catalogue.js';
import { formatNumber } from '../core/messages/numbers.js';
import type { SubmissionResult } from '../core/model/results.js';
import { studentView } from '../core/student-view.js';
import { arithmeticOf } from './arithmetic.js';

/** What a student reads beside the grade in an LMS: its arithmetic, then the instructor's comment. */
export function lmsComment(graded: SubmissionResult, locale: Locale): string {
  const { result } = studentView({ result: graded, tests: [] }, new Map());
  // Of the tests, only how many were dropped or credited is read.
  const arithmetic = arithmeticOf({ ...result, tests: graded.tests }, locale);
  const terms = arithmetic ? [...arithmetic.terms, arithmetic.total] : [];
  const sentences = terms.map(({ label, points }) => `${label}: ${formatNumber(points, locale)}.`);
  return [...sentences, result.comment?.trim()].filter(Boolean).join(' ');
}
