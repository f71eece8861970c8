/**
 * A suite with several exercises has one flat list of tests, and so has its grade. Most code needs nothing more. These
 * functions give one suite or one grade for each exercise, to the code that deals with a single program.
 */
import { roundPoints, sum } from '../score/points.js';
import type { Grade, SubmissionScore } from './results.js';
import type { Suite } from './suite.js';

interface WithTests extends Pick<Suite, 'exercises'> {
  readonly tests: readonly { readonly exercise?: string }[];
}

/** Each exercise as a suite, with those of its tests that `suite` has. An ordinary suite is its own only exercise. */
export function exercisesOf<Whole extends WithTests>(suite: Whole): Whole[] {
  return (
    suite.exercises?.map((own) => ({
      ...suite,
      title: undefined,
      ...own,
      exercises: undefined,
      tests: suite.tests.filter((test) => test.exercise === own.exercise.id),
    })) ?? [suite]
  );
}

/** The full grade. An exercise is left out when none of its tests was chosen. */
export function maxScoreOf(suite: WithTests & Pick<Suite, 'points' | 'exercise'>): number {
  const counted = exercisesOf(suite).filter(({ tests }) => !suite.exercises || tests.length > 0);
  return roundPoints(sum(counted.map(({ exercise, points }) => exercise?.points ?? points)));
}

/** Each exercise as a result with no adjustments. The result of an ordinary suite is its own only exercise. */
export function resultsByExercise<Result extends SubmissionScore>(whole: Result): Result[] {
  return (
    whole.exercises?.map((own): Result => {
      const { id, title, ...fields } = own;
      const parts = whole.parts.filter(({ exercise }) => exercise === id);
      const known = parts.flatMap(({ points }) => points ?? []);
      const rawScore = known.length === parts.length ? roundPoints(sum(known)) : null;
      const maxScore = roundPoints(sum(parts.map(({ maxPoints }) => maxPoints)));
      const tests = whole.tests.filter(({ exercise }) => exercise === id);
      const scores = { parts, rawScore, adjustments: [], score: rawScore, maxScore };
      return { ...whole, ...fields, exercises: [own], ...scores, tests };
    }) ?? [whole]
  );
}

export function gradesByExercise(whole: Grade): Grade[] {
  if (!whole.result.exercises) return [whole];
  return resultsByExercise(whole.result).map((result) => ({
    result,
    tests: whole.tests.filter((test) => test.result.exercise === result.exercises?.[0]?.id),
  }));
}

/** The ids of the exercises that an upload does not have. */
export function missingExercises({ exercises = [] }: SubmissionScore): string[] {
  return exercises.filter(({ status }) => status === 'missing').map(({ id }) => id);
}

/** The file that was run for each exercise, as `readSubmission` names it. */
export function entriesOf({ exercises, entry }: SubmissionScore): string[] {
  return (exercises ?? [{ id: undefined, entry }]).flatMap((each) =>
    each.entry ? inExercise(each.id, each.entry) : [],
  );
}

/** The id of a test, a group or a part, or the path of a file, as the whole suite knows it. */
export function inExercise(exercise: string | undefined, id: string): string {
  return exercise === undefined ? id : `${exercise}/${id}`;
}

/** The reverse of `inExercise`. */
export function withoutExercise(exercise: string | undefined, id: string): string {
  return exercise === undefined ? id : id.slice(exercise.length + 1);
}
