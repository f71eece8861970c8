import { InputError } from '../core/messages/errors.js';
import { meanScore } from '../core/score/score.js';
import { studyClass } from '../insights/study-class.js';
import { changesBetween } from '../report/changes.js';
import { type Publication, publish } from '../report/publish.js';
import type { GradingSummary } from '../report/terminal/gradings.js';
import { addGrading, gradingNumbers, lastUndamagedGrading, readGrading, requireGradings } from '../store/gradings.js';
import { withLock } from '../store/lock.js';
import { KEPT_GRADINGS, prune } from '../store/prune.js';

export interface Restored extends Publication {
  /** The number of the grading that was restored. */
  readonly from: number;
  /** The number of the new copy. */
  readonly number: number;
  /** The number of the grading that `changes` compares with. */
  readonly since: number;
}

/** Oldest first. */
export function listGradings(out: string): GradingSummary[] {
  return requireGradings(out).map((number) => {
    const grading = readGrading(out, number);
    if (!grading) return { number, damaged: true };
    const { at, restoredFrom, given, results } = grading;
    const exactMean = meanScore(results);
    const mean = exactMean && Number(exactMean.toFixed(2));
    const grades = results.submissions.filter(({ score }) => score !== null).length;
    const students = results.submissions.length;
    return { number, damaged: false, at, students, grades, mean, policy: given?.policy, restoredFrom };
  });
}

/**
 * Copies an earlier grading and makes the copy the current one, so a restore can be undone too. By default, it restores
 * the grading before the current one.
 */
export async function restore(out: string, wanted?: number): Promise<Restored> {
  requireGradings(out);
  return withLock(out, async () => {
    const numbers = gradingNumbers(out);
    const from = wanted ?? numbers.at(-2);
    if (from === undefined) throw new InputError(`${out}: there is only one grading, so none to go back to`);
    const earlier = readGrading(out, from);
    if (!earlier) {
      const cause = numbers.includes(from) ? 'is damaged' : `is not there (the latest ${KEPT_GRADINGS} are kept)`;
      throw new InputError(`${out}: grading ${from} ${cause}. Choose another from "aval restore --list"`);
    }
    const previous = lastUndamagedGrading(out);
    // The current feedback settings stay, so that a restore does not reveal the hidden tests again.
    const feedback = previous?.grading.feedback;
    const grading = { ...earlier, feedback, at: new Date().toISOString(), restoredFrom: from };
    const changes = previous && changesBetween(previous.grading, grading);
    const publication = { grading, insights: studyClass(out, grading), changes };
    const number = addGrading(out, grading, previous);
    publish(out, publication);
    prune(out, grading);
    return { ...publication, from, number, since: previous?.number ?? from };
  });
}
