import { InputError } from '../core/messages/errors.js';
import type { SubmissionScore } from '../core/model/results.js';
import { once } from '../core/once.js';
import type { Submission } from '../lms/submission.js';
import type { Grading } from '../store/grading.js';
import type { Work } from '../store/marking.js';
import type { MarkedClass } from './model.js';

/** The members of a team share one work, unless they are graded on different files. */
export function worksOf(submissions: readonly Submission[]): Work[] {
  const works = new Map<string, { ids: string[]; files?: string }>();
  for (const submission of submissions) {
    const { id, team } = submission;
    const files = 'filesHash' in submission ? submission.filesHash : undefined;
    once(works, JSON.stringify(team ? [team.id, files] : id), () => ({ ids: [], files })).ids.push(id);
  }
  return [...works.values()];
}

export function namesOf(students: readonly Pick<SubmissionScore, 'id' | 'student'>[]): MarkedClass['names'] {
  return new Map(students.map(({ id, student }) => [id, student?.name]));
}

/** The class of a stored grading. It throws if the suite had no rubric. */
export function markedClassOf(report: string, { marking, results }: Grading): MarkedClass {
  if (!marking)
    throw new InputError(
      `${report}: there is nothing to mark. Add a "rubric" to the suite, and run "aval grade" again`,
    );
  return {
    suite: results.suite.name,
    rubric: marking.rubric,
    rescaled: marking.rescaled,
    works: marking.works,
    names: namesOf(results.submissions),
  };
}

/** Whether marks can change this grade. They cannot if nothing was run, or if the policy excuses the student or sets it. */
export function takesMarks({ status, parts, adjustments }: SubmissionScore): boolean {
  return status !== 'excused' && adjustments[0]?.kind !== 'set' && parts.some(({ rubric }) => rubric);
}

/** Whether a marker still has work to do on this submission. */
export function needsMarking(result: SubmissionScore): boolean {
  const isUnmarked = result.parts.some(({ rubric }) => rubric && rubric.mark === undefined);
  return takesMarks(result) && (isUnmarked || result.outdatedMarks === true);
}
