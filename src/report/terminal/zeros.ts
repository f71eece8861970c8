import type { Results } from '../../core/model/results.js';
import { visible } from '../../core/text/visible.js';
import type { SuspectZero } from '../../insights/insights.js';
import { nameOf } from '../../lms/name-of.js';
import { type Screen, titledList } from './screen.js';

/** Names every zero that may not be about the algorithm. Returns no lines when there is none. */
export function renderZeros(screen: Screen, zeros: readonly SuspectZero[], results: Results): string[] {
  return titledList(screen, screen.paint.bold.yellow('Zeros to check'), sayZeros(zeros, results).map(visible));
}

export function sayZeros(zeros: readonly SuspectZero[], { submissions }: Results): string[] {
  const students = new Map(submissions.map(({ id, student }) => [id, student]));
  return zeros.map(({ id, signs }) => `${nameOf({ id, student: students.get(id) })}: ${signs.join('; ')}`);
}
