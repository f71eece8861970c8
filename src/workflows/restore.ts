import { InputError } from '../core/messages/errors.js';
import { meanScore } from '../core/score/class-results.js';
import { studyClass } from '../insights/study-class.js';
import { changesBetween } from '../report/changes.js';
import { type Publication, publish } from '../report/publish.js';
import type { GradingSummary } from '../report/terminal/gradings.js';
import { addGrading, currentGrading, gradingNumbers, lastSoundGrading, readGrading } from '../store/gradings.js';
import { withLock } from '../store/lock.js';
import { KEPT_GRADINGS, prune } from '../store/prune.js';

export interface Restored extends Publication {
  /** The number of the grading that was brought back. */
  readonly from: number;
  /** The number that it has now. */
  readonly number: number;
  /** The grading that its changes are counted from. */
  readonly since: number;
}

/** Oldest first. */
export function listGradings(out: string): GradingSummary[] {
  return requireGradings(out).map((number) => {
    const grading = readGrading(out, number);
    if (!grading) return { number, damaged: true };
    const { at, restoredFrom, given, results } = grading;
    const mean = meanScore(results);
    const grades = results.submissions.filter(({ score }) => score !== null).length;
    const students = results.submissions.length;
    return {
      number,
      damaged: false,
      at,
      students,
      grades,
      mean: mean && Number(mean.toFixed(2)),
      policy: given?.policy,
      restoredFrom,
    };
  });
}

/** Makes a copy of an earlier grading the current one, so a restore can be undone too. By default, the last but one. */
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
    const previous = lastSoundGrading(out);
    // Only the grades go back: hidden tests that are no longer revealed must stay so.
    const grading = {
      ...earlier,
      feedback: previous?.grading.feedback,
      at: new Date().toISOString(),
      restoredFrom: from,
    };
    const publication = {
      grading,
      insights: studyClass(out, grading),
      changes: previous && changesBetween(previous.grading, grading),
    };
    const number = addGrading(out, grading, previous);
    publish(out, publication);
    prune(out, grading);
    return { ...publication, from, number, since: previous?.number ?? from };
  });
}

/** `currentGrading` says why a folder with none is no report. */
function requireGradings(out: string): number[] {
  const numbers = gradingNumbers(out);
  if (numbers.length === 0) currentGrading(out);
  return numbers;
}
