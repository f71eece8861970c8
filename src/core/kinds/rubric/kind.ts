import type { Locale } from '../../messages/catalogue.js';
import { formatNumber } from '../../messages/numbers.js';
import { exercisesOf, inExercise } from '../../model/exercises.js';
import type { SubmissionResult } from '../../model/results.js';
import type { PartSettings, SuiteDraft } from '../../model/suite.js';
import { addPoints, roundPoints, sum } from '../../score/points.js';
import type { PartKind } from '../kind.js';
import { rubricFormat } from './format.js';
import { rubricMessages } from './messages.js';
import { type Criterion, type CriterionResult, CriterionResultSchema, type RubricPart } from './model.js';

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

/** The level of a mark, and what comments took from it. It may be empty. */
export function sayMark({ mark, level, deducted }: CriterionResult, locale: Locale): string {
  const m = rubricMessages[locale];
  if (mark === undefined) return m.notMarked;
  const less = deducted && m.deducted(formatNumber(mark, locale), formatNumber(deducted, locale));
  return [level, less].filter(Boolean).join('; ');
}

/** Tells a student what is still to be marked. Undefined when there is nothing. */
export function sayToBeMarked({ parts }: SubmissionResult, locale: Locale): string | undefined {
  const open = parts.filter(({ rubric }) => rubric && rubric.mark === undefined);
  if (open.length === 0) return undefined;
  const points = formatNumber(roundPoints(sum(open.map(({ maxPoints }) => maxPoints))), locale);
  return rubricMessages[locale].toBeMarked(points, [...new Set(open.map(({ rubric }) => rubric?.title))].join('; '));
}

/** All the criteria of a suite. Those of an exercise have ids such as `ex1/names`, like their parts. */
export function rubricOf(suite: SuiteDraft): Criterion[] {
  return exercisesOf(suite).flatMap(({ parts, exercise }) =>
    parts.filter(isCriterion).map(({ criterion }) => ({ ...criterion, id: inExercise(exercise?.id, criterion.id) })),
  );
}

function isCriterion(part: PartSettings): part is RubricPart {
  return part.kind === rubric.name;
}
