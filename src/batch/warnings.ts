import { count } from '../core/messages/catalogue.js';
import type { Results, SubmissionResult } from '../core/model/results.js';
import type { SuiteDraft } from '../core/model/suite.js';
import { listed } from '../core/text/listed.js';
import type { Policy } from '../policy/read.js';
import type { NumberedGrading } from '../store/gradings.js';
import type { Selection } from '../suite/select.js';

const NAMED_STUDENTS = 10;

export function warningsOnSuite(suite: Omit<SuiteDraft, 'tests'>, { tests }: Selection): string[] {
  return [
    ...suite.warnings,
    ...(suite.bundled ? [`${suite.name} ships with aval, so its hidden tests and its reference are public`] : []),
    ...(suite.withheldTests > 0
      ? [`this is a students' bundle: its ${suite.withheldTests} hidden tests are not here, and do not count`]
      : []),
    ...(tests?.length ? ['these grades cover only the tests chosen with --test'] : []),
  ];
}

/** What might make a grade other than the instructor means it to be. */
export function warningsOnGrades(
  { out, policy }: { readonly out: string; readonly policy: Policy },
  { submissions }: Results,
  previous: NumberedGrading | undefined,
  { preview }: { readonly preview?: boolean },
): string[] {
  const present = new Set(submissions.filter(({ status }) => status !== 'missing').map(({ id }) => id));
  const vanished = (previous?.grading.results.submissions ?? []).filter(
    ({ id, tests }) => tests.length > 0 && !present.has(id),
  );
  const undo = preview ? '' : `, or go back with: aval restore ${out} ${previous?.number}`;
  const isTimeless = ({ lateness, score, adjustments }: SubmissionResult): boolean =>
    lateness?.state === 'unknown' && score !== null && adjustments[0]?.kind !== 'set';
  return [
    ...about(
      submissions.filter(isTimeless),
      (who) =>
        `lateness is unknown for ${who}, so no penalty was applied. The download has no times: give "submitted" in the policy`,
    ),
    ...about(
      submissions.filter(
        ({ id, status, score }) =>
          score === null && status !== 'excused' && policy.students.get(id)?.adjust !== undefined,
      ),
      (who) => `"adjust" has no grade to act on yet for ${who}. To give one, use "score"`,
    ),
    ...about(
      submissions.filter(({ score, maxScore }) => (score ?? 0) > maxScore),
      (who) => `"adjust" takes ${who} past the full grade`,
    ),
    ...about(
      vanished,
      (who) =>
        `GRADES ${preview ? 'WOULD BE ' : ''}LOST: these sources lack the work of ${who}, graded before. Name all the sources in one command${undo}`,
    ),
  ];
}

function about(students: readonly SubmissionResult[], say: (who: string) => string): string[] {
  const list = listed(
    students.map(({ id }) => id),
    NAMED_STUDENTS,
  );
  return students.length > 0 ? [say(`${count(students.length, 'student')} (${list})`)] : [];
}
