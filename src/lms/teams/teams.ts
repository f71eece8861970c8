import type { Sheet } from '../../node/files/sheet.js';
import type { Attempt } from '../downloads.js';
import { CANVAS } from '../layouts/canvas.js';
import { moodle } from '../layouts/moodle.js';
import { shareById } from './by-id.js';
import { shareCanvasGroups } from './canvas.js';
import { shareMoodleTeams } from './moodle.js';
import type { Shared } from './share.js';

/** Gives each team's work to its members, who are found through the roster's group column. */
export function shareTeamWork(sheet: Sheet, attempts: readonly Attempt[]): Required<Shared> {
  const from = (name: string): Attempt[] => attempts.filter(({ layout }) => layout === name);
  const others = attempts.filter(({ layout }) => layout !== moodle.name && layout !== CANVAS);
  const shared: Shared[] = [
    shareMoodleTeams(sheet, from(moodle.name)),
    shareCanvasGroups(sheet, from(CANVAS)),
    shareById(sheet, others),
  ];
  return {
    attempts: shared.flatMap(({ attempts }) => attempts),
    warnings: shared.flatMap(({ warnings = [] }) => warnings),
  };
}
