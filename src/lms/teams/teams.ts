import { plainWords, type Sheet } from '../../node/files/sheet.js';
import type { Attempt } from '../downloads.js';
import { CANVAS } from '../layouts/canvas.js';
import { moodle } from '../layouts/moodle.js';
import { matchRows } from '../match-rows.js';
import { findColumn, GROUP, isIdColumn } from '../people-columns.js';
import { countGroups, shareByName } from './by-name.js';
import { shareCanvasGroups } from './canvas.js';
import { shareMoodleTeams } from './moodle.js';
import type { Shared } from './share.js';

/** Gives each team's work to its members, who are found through the roster's group column. */
export function shareTeamWork(sheet: Sheet, attempts: readonly Attempt[]): Required<Shared> {
  const from = (name: string): Attempt[] => attempts.filter(({ layout }) => layout === name);
  const others = attempts.filter(({ layout }) => layout !== moodle.name && layout !== CANVAS);
  const { attempts: canvas, warnings = [] } = shareCanvasGroups(sheet, from(CANVAS));
  return {
    attempts: [...shareMoodleTeams(sheet, from(moodle.name)), ...canvas, ...shareById(sheet, others)],
    warnings,
  };
}

/** In the other layouts, the id is the team's name. It is read so only if more ids name a group than a student. */
function shareById(sheet: Sheet, attempts: readonly Attempt[]): readonly Attempt[] {
  const [idColumn, groupColumn] = [sheet.columns.findIndex(isIdColumn), findColumn(sheet, GROUP)];
  const ids = [...new Set(attempts.map(({ id }) => id))];
  const teams = countGroups(sheet, groupColumn, ids, plainWords);
  if (idColumn < 0 || teams === 0) return attempts;
  const students = new Set(matchRows(sheet, ids)?.ids.values());
  if (teams <= students.size) return attempts;
  const isStudents = ({ id }: Attempt): boolean =>
    students.has(id) && countGroups(sheet, groupColumn, [id], plainWords) === 0;
  const naming = { idColumn, groupColumn, teamOf: ({ id }: Attempt) => ({ id, name: id }), clean: plainWords };
  const ofTeams = attempts.filter((attempt) => !isStudents(attempt));
  return [...attempts.filter(isStudents), ...shareByName(sheet, ofTeams, naming)];
}
