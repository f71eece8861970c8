import { inExercise } from '../model/exercises.js';
import type { ExerciseResult, Grade, Part } from '../model/results.js';
import { addPoints, roundPoints, sum } from './points.js';

export interface ExerciseGrade extends Grade {
  readonly id: string;
  readonly title?: string;
}

/** Adds up the grades of exercises, before any adjustment. One that is pending or has a judge error leaves no sum. */
export function joinExercises(id: string, grades: readonly ExerciseGrade[]): Grade {
  const results = grades.map(({ result }) => result);
  const failed = results.find(({ status }) => status === 'judge-error');
  const isPending = results.some(({ status }) => status === 'pending');
  const rawScore = failed || isPending ? null : roundPoints(sum(results.map((result) => result.rawScore ?? 0)));
  const parts = grades.flatMap(partsOf);
  const kindFields = results.map(({ language, entry, unusedPrograms, reason, ...fields }) => fields);
  return {
    result: {
      ...Object.assign({}, ...kindFields),
      id,
      status: failed ? 'judge-error' : isPending ? 'pending' : 'graded',
      ...(failed?.reason && { reason: failed.reason }),
      isolation: results.find(({ isolation }) => isolation !== null)?.isolation ?? null,
      exercises: grades.map(summaryOf),
      parts: failed ? parts.map((part) => ({ ...part, points: null })) : parts,
      rawScore,
      adjustments: [],
      score: rawScore,
      maxScore: roundPoints(sum(results.map(({ maxScore }) => maxScore))),
      tests: results.flatMap(({ tests }) => tests),
    },
    tests: grades.flatMap(({ tests }) => tests),
  };
}

/** A penalty takes only the points of its own exercise. */
function partsOf({ id, result: { parts } }: ExerciseGrade): Part[] {
  let left = roundPoints(sum(parts.map(({ points }) => Math.max(points ?? 0, 0))));
  return parts.map((part) => {
    const points = part.points === null ? null : Math.max(part.points, -left) + 0;
    left = addPoints(left, Math.min(points ?? 0, 0));
    return { ...part, id: part.kind === 'tests' ? id : inExercise(id, part.id), points, exercise: id };
  });
}

function summaryOf({ id, title, result: { status, language, entry, unusedPrograms } }: ExerciseGrade): ExerciseResult {
  return {
    id,
    ...(title !== undefined && { title }),
    status: status === 'excused' || status === 'needs-review' ? 'graded' : status,
    ...(entry !== undefined && { language, entry }),
    ...(unusedPrograms && { unusedPrograms }),
  };
}
