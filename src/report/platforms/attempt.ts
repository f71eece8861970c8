/** What a platform's autograder has to report, and the shares of the score that both platforms want listed. */

import type { Catalogue } from '../../core/messages/catalogue.js';
import type { SubmissionReport, TestReport } from '../../core/model/report.js';
import { roundPoints } from '../../core/score/points.js';
import type { CheckView } from '../terminal/check.js';

export type Attempt =
  /** The report in `view` is the student's view. `scoredTogether` names the groups whose tests share their fate. */
  | { readonly kind: 'graded'; readonly view: CheckView; readonly scoredTogether: ReadonlySet<string | undefined> }
  /** What was handed in holds no program to run. */
  | { readonly kind: 'refused'; readonly reason: Catalogue<string>; readonly maxScore: number }
  /** `detail` is for the staff. */
  | { readonly kind: 'judge-error'; readonly detail: string; readonly maxScore: number };

export interface Share {
  readonly test: TestReport;
  readonly points: number;
  readonly maxPoints: number;
}

/** Each test's part of the score. Running totals are rounded, not each part, so that the parts add up. */
export function sharesOf({ result, tests }: SubmissionReport): Share[] {
  const allWeight = result.tests.reduce((total, { weight }) => total + weight, 0);
  const perWeight = allWeight > 0 ? (result.maxScore - (result.efficiency?.maxPoints ?? 0)) / allWeight : 0;
  let before = 0;
  return tests.map((test) => {
    const after = before + test.result.weight * perWeight;
    const maxPoints = roundPoints(roundPoints(after) - roundPoints(before));
    before = after;
    return { test, points: roundPoints(maxPoints * test.result.credit), maxPoints };
  });
}
