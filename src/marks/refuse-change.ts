import type { Criterion } from '../core/kinds/rubric/model.js';
import type { Work } from '../store/marking.js';
import { fitsCriterion } from './allowed-values.js';
import type { Change } from './change.js';
import type { ReusableComment } from './model.js';

interface Current {
  readonly rubric: readonly Criterion[];
  /** `criteria` has the ids of those that apply to the work. */
  readonly works: readonly (Work & { readonly criteria: readonly string[] })[];
}

const RUBRIC_CHANGED = 'the rubric has changed';

/**
 * Why a change must not be saved. Undefined when it may be. `reusable` has the reusable comments of all markers. The
 * reason names no student, because the page may be hiding names.
 */
export function refusalOf(
  change: Change,
  { rubric, works }: Current,
  reusable: readonly ReusableComment[],
): string | undefined {
  if (change.kind === 'reusable') {
    if (reusable.some(({ id, revision }) => id === change.id && revision >= change.revision))
      return 'this comment was changed by someone else, or in another tab. Read it, and edit it again';
    const { deduction } = change;
    return deduction && refusalOfPoints(deduction.points, deduction.criterion, rubric);
  }
  const work = works.find(({ ids }) => ids.includes(change.student));
  if (!work || work.criteria.length === 0) return 'in the latest grading, this student has nothing to mark';
  if (work.files !== change.files) return 'the class was graded again, and this student now has other files';
  if (change.kind === 'mark') {
    const outOf = rubric.find(({ id }) => id === change.criterion)?.points;
    if (outOf !== change.outOf || !work.criteria.includes(change.criterion)) return RUBRIC_CHANGED;
    return refusalOfPoints(change.mark ?? 0, change.criterion, rubric);
  }
  const used = change.kind === 'comment' && 'reusable' in change.content ? change.content.reusable : undefined;
  return used === undefined || reusable.some(({ id }) => id === used)
    ? undefined
    : "its reusable comment is in no marker's file";
}

function refusalOfPoints(points: number, id: string, rubric: readonly Criterion[]): string | undefined {
  const criterion = rubric.find((each) => each.id === id);
  if (!criterion) return RUBRIC_CHANGED;
  return fitsCriterion(points, criterion)
    ? undefined
    : `"${criterion.title}" takes a number from 0 to ${criterion.points}, with at most two decimals`;
}
