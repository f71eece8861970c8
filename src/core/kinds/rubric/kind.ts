import { exercisesOf, inExercise } from '../../model/exercises.js';
import type { PartSettings, SuiteDraft } from '../../model/suite.js';
import { addPoints, roundPoints, sum } from '../../score/points.js';
import type { PartKind } from '../kind.js';
import { rubricFormat } from './format.js';
import { sayMark } from './messages.js';
import { type Criterion, CriterionResultSchema, type RubricPart } from './model.js';

/** One criterion of a rubric. Its points come from the staff's marks, and are unknown until then. */
export const rubric: PartKind<RubricPart> = {
  name: 'rubric',
  partFields: { rubric: CriterionResultSchema.optional() },
  format: rubricFormat,
  maxPoints: ({ criterion }) => criterion.points,
  async assess({ criterion: { id, title, points: outOf, levels } }, { suite, decisions }) {
    const part = { id, kind: 'rubric', points: null, maxPoints: outOf, rubric: { title, outOf } };
    const given = decisions.marks?.get(inExercise(suite.exercise?.id, id));
    if (!given) return part;
    const { mark } = given;
    const level = levels.find(({ points }) => points === mark)?.title;
    const deducted = Math.min(mark, given.deducted);
    const details = { mark, ...(level && { level }), ...(deducted > 0 && { deducted }) };
    return { ...part, points: addPoints(mark, -deducted), rubric: { ...part.rubric, ...details } };
  },
  describe({ id, rubric }, _, locale) {
    const title = rubric?.title ?? id;
    const notes = rubric && sayMark(rubric, locale);
    return { title, label: notes ? `${title} (${notes})` : title };
  },
};

/** All the criteria of a suite. Those of an exercise have ids such as `ex1/names`, like their parts. */
export function rubricOf(suite: SuiteDraft): Criterion[] {
  return exercisesOf(suite).flatMap(({ parts, exercise }) =>
    parts.filter(isCriterion).map(({ criterion }) => ({ ...criterion, id: inExercise(exercise?.id, criterion.id) })),
  );
}

/** The suite's points without those of its rubric. */
export function automaticPoints(suite: Pick<SuiteDraft, 'points' | 'parts' | 'exercise' | 'exercises'>): number {
  const marked = (suite.exercises ?? [suite]).flatMap(({ parts, points, exercise }) =>
    parts
      .filter(isCriterion)
      .map(({ criterion }) => roundPoints((criterion.points * (exercise?.points ?? points)) / points)),
  );
  return addPoints(suite.points, -sum(marked));
}

function isCriterion(part: PartSettings): part is RubricPart {
  return part.kind === rubric.name;
}
