import { sum } from '../../core/score/points.js';

export interface WeightedGrade {
  readonly weight: number;
  /** The grade as a share of its maximum. */
  readonly share: number;
  readonly droppable: boolean;
}

/** A smaller gain is an error of floating point. */
const MIN_GAIN = 1e-12;

export function weightedMean(grades: readonly WeightedGrade[]): number {
  return sum(grades.map(({ weight, share }) => weight * share)) / sum(grades.map(({ weight }) => weight));
}

/**
 * The grades, at most `most`, whose removal gives the highest weighted mean. One droppable grade always stays.
 *
 * With weights, these are not always the lowest shares, and dropping one at a time can miss the best set. This is
 * Dinkelbach's method: drop the grades that fall furthest below the best mean so far, and repeat while the mean rises.
 */
export function gradesToDrop<Grade extends WeightedGrade>(grades: readonly Grade[], most: number): Grade[] {
  const droppable = grades.filter((grade) => grade.droppable);
  const meanWithout = (dropped: Grade[]): number => weightedMean(grades.filter((grade) => !dropped.includes(grade)));
  let best: Grade[] = [];
  for (;;) {
    const mean = meanWithout(best);
    const shortfall = ({ weight, share }: Grade): number => weight * (mean - share);
    const next = droppable
      .filter(({ share }) => mean - share > MIN_GAIN)
      .sort((a, b) => shortfall(b) - shortfall(a))
      .slice(0, Math.min(most, droppable.length - 1));
    if (!(meanWithout(next) > mean + MIN_GAIN)) return grades.filter((grade) => best.includes(grade));
    best = next;
  }
}
