import { count } from '../core/messages/catalogue.js';
import type { Results, SubmissionScore } from '../core/model/results.js';
import { withoutRubric } from '../core/score/score.js';
import { listed } from '../core/text/listed.js';
import type { NumberedGrading } from '../store/gradings.js';
import type { Batch } from './batch.js';
import { warningsOnLateness } from './lateness-warnings.js';
import { otherSuitePath } from './previous-grading.js';

const MAX_LISTED_STUDENTS = 10;

/** Warns about grades that may not be what the instructor intended. */
export function warningsOnGrades(batch: Batch, results: Results, previous: NumberedGrading | undefined): string[] {
  const { out, policy, options } = batch;
  const { submissions } = results;
  const present = new Set(submissions.filter(({ status }) => status !== 'missing').map(({ id }) => id));
  const undo = (joiner: string): string =>
    options.preview ? '' : `, ${joiner} go back with: aval restore ${out} ${previous?.number}`;
  const otherSuite = previous && otherSuitePath(batch, previous.grading);
  return [
    ...(otherSuite
      ? [
          `${out} was graded with the suite ${otherSuite}. If this is another assignment, give it its own --out${undo('and')}`,
        ]
      : []),
    ...warningsOnLateness(batch, results),
    ...(options.preview && previous ? warningsOnUnmarked(previous.grading.results, results) : []),
    ...warnAbout(
      submissions,
      ({ outdatedMarks }) => outdatedMarks === true,
      (who) =>
        `the files of ${who} changed after they were marked. The old marks count, but need another look${batch.earlierRuns ? '' : ': use "aval mark" or "aval export marking"'}`,
    ),
    ...warnAbout(
      submissions,
      ({ id, status, score }) =>
        score === null && status !== 'excused' && status !== 'pending' && policy.students.get(id)?.adjust !== undefined,
      (who) => `"adjust" has no grade to act on yet for ${who}. To give one, use "score"`,
    ),
    ...warnAbout(
      submissions,
      ({ score, maxScore }) => (score ?? 0) > maxScore,
      (who) => `"adjust" takes ${who} past the full grade`,
    ),
    ...warnAbout(
      previous?.grading.results.submissions ?? [],
      ({ id, tests }) => tests.length > 0 && !present.has(id),
      (who) =>
        `GRADES ${options.preview ? 'WOULD BE ' : ''}LOST: these sources lack the work of ${who}, graded before. Name all the sources in one command${undo('or')}`,
    ),
  ];
}

/** A preview lists the grades that change. Work that is not marked has no grade yet, but its points may change too. */
function warningsOnUnmarked(before: Results, after: Results): string[] {
  const earlier = new Map(before.submissions.map((result) => [result.id, result]));
  const changes = after.submissions.flatMap((result) => {
    const old = earlier.get(result.id);
    if (!old || ![old, result].every(({ status, score }) => status === 'pending' && score === null)) return [];
    const [from, to] = [old, result].map((each) => withoutRubric(each).rawScore);
    return from === to ? [] : `${result.id} (${from} → ${to})`;
  });
  if (changes.length === 0) return [];
  return [
    `the automatic points would change for ${count(changes.length, 'student')} whose work is not marked yet: ${listed(changes, MAX_LISTED_STUDENTS)}`,
  ];
}

function warnAbout(
  results: readonly SubmissionScore[],
  isAffected: (result: SubmissionScore) => boolean,
  say: (who: string) => string,
): string[] {
  const ids = results.filter(isAffected).map(({ id }) => id);
  return ids.length > 0 ? [say(`${count(ids.length, 'student')} (${listed(ids, MAX_LISTED_STUDENTS)})`)] : [];
}
