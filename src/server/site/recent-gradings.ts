import { stampOf } from '../../node/files/read.js';
import type { Grading } from '../../store/grading.js';
import { currentGrading, gradingPath, requireGradings } from '../../store/gradings.js';
import { RecentlyUsed } from './recently-used.js';

/** After a release, the whole class asks for the same grading. It can be large, so few are kept. */
export class RecentGradings {
  readonly #gradings = new RecentlyUsed<Grading>(2);

  currentIn(folder: string): Grading {
    const path = gradingPath(folder, Math.max(...requireGradings(folder)));
    return this.#gradings.get(`${path} ${stampOf(path)}`, () => currentGrading(folder));
  }
}
