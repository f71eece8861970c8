import type { Criterion } from '../core/kinds/rubric/model.js';
import { roundPoints } from '../core/score/points.js';

export const MAX_COMMENT_LENGTH = 10_000;

/** Whether a mark or a deduction can have this many points. */
export function fitsCriterion(points: number, criterion: Pick<Criterion, 'points'>): boolean {
  return points >= 0 && points <= criterion.points && roundPoints(points) === points;
}

/** Reads points as a marker types them, with a decimal point or a decimal comma. NaN for any other text. */
export function typedPoints(text: string): number {
  return /^(\d+[.,]?\d*|[.,]\d+)$/.test(text.trim()) ? Number(text.replace(',', '.')) : Number.NaN;
}
