import { restoreSimilarity } from '../batch/similarity/class-page.js';
import { InputError } from '../core/messages/errors.js';
import { meanScore } from '../core/score/score.js';
import { studyClass } from '../insights/study-class.js';
import { changesBetween } from '../report/changes.js';
import { type Publication, publish } from '../report/publish.js';
import type { GradingSummary } from '../report/terminal/gradings.js';
import { policiesOf } from '../store/grading.js';
import { addGrading, gradingNumbers, lastUndamagedGrading, readGrading, requireGradings } from '../store/gradings.js';
import { withLock } from '../store/lock.js';
import { KEPT_GRADINGS, prune } from '../store/prune.js';
import { lastReported, untilReported } from '../store/unreported.js';

export interface Restored extends Publication {
  /** The number of the grading that was restored. */
  readonly from: number;
  /** The number of the new copy. */
  readonly number: number;
  /** The number of the grading that `changes` compares with. */
  readonly since: number;
  readonly warnings: readonly string[];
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
    const policies = policiesOf(given);
    const named = policies.length > 0 && { policy: policies[0], policies };
    return { number, damaged: false, at, students, grades, mean, ...named, restoredFrom };
  });
}

/**
 * Copies an earlier grading and makes the copy the current one, so a restore can be undone too. By default, it restores
 * the grading before the current one. Unless `report` returns, the next command reports the changes again.
 */
export async function restore(
  out: string,
  wanted?: number,
  report?: (restored: Restored) => Promise<void>,
): Promise<Restored> {
  requireGradings(out);
  return withLock(out, async () => {
    const numbers = gradingNumbers(out);
    const previous = lastUndamagedGrading(out);
    const reported = lastReported(out, previous);
    // Running a restore again after it failed must finish it, and not undo it.
    const unfinished = reported?.number === previous?.number ? undefined : previous?.grading.restoredFrom;
    const from = wanted ?? unfinished ?? numbers.at(-2);
    if (from === undefined) throw new InputError(`${out}: there is only one grading, so none to go back to`);
    const earlier = readGrading(out, from);
    if (!earlier) {
      const cause = numbers.includes(from) ? 'is damaged' : `is not there (the latest ${KEPT_GRADINGS} are kept)`;
      throw new InputError(`${out}: grading ${from} ${cause}. Choose another from "aval restore --list"`);
    }
    // The folder keeps its language, and only a command with `--reveal` shows the hidden tests.
    const { locale, reveal } = previous?.grading.feedback ?? {};
    const warnings = reveal ? [`${out} was graded with --reveal. The students' pages now hide the hidden tests`] : [];
    const grading = { ...earlier, feedback: { locale }, at: new Date().toISOString(), restoredFrom: from };
    const changes = reported && changesBetween(reported.grading, grading);
    const publication = { grading, insights: studyClass(out, grading), changes };
    return untilReported(out, reported, async () => {
      const number = addGrading(out, grading, previous);
      publish(out, publication);
      warnings.push(...restoreSimilarity(out, publication));
      prune(out, grading, number);
      const restored = { ...publication, from, number, since: reported?.number ?? from, warnings };
      await report?.(restored);
      return restored;
    });
  });
}
