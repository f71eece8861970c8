/**
 * In a layout that says nothing of teams, a submission's id may be a student's id or a group's name. A roster's groups
 * may also be lab sections, often with numbers for names. So the other submissions show which of the two a number is.
 */
import { plainWords, type Sheet, textAt } from '../../node/files/sheet.js';
import type { Attempt } from '../downloads.js';
import { idAt, matchRows, peopleRows } from '../match-rows.js';
import { findColumn, GROUP, isIdColumn } from '../people-columns.js';
import { countGroups, shareByName } from './by-name.js';
import { doubtFor, type Shared } from './share.js';

export function shareById(sheet: Sheet, attempts: readonly Attempt[]): Shared {
  const [idColumn, groupColumn] = [sheet.columns.findIndex(isIdColumn), findColumn(sheet, GROUP)];
  if (idColumn < 0 || groupColumn < 0) return { attempts };
  const ids = [...new Set(attempts.map(({ id }) => id))];
  const groups = new Set(ids.filter((id) => countGroups(sheet, groupColumn, [id], plainWords) > 0));
  if (groups.size === 0) return { attempts };
  const matching = matchRows(sheet, ids, (column) => !GROUP.test(column));
  const students = new Set(matching?.ids.values());
  const isTeams = ({ id }: Attempt): boolean =>
    groups.size > students.size
      ? groups.has(id) || !students.has(id)
      : groups.has(id) && !students.has(id) && !/^\d+$/.test(id);
  const naming = { idColumn, groupColumn, teamOf: ({ id }: Attempt) => ({ id, name: id }), clean: plainWords };
  const ofTeams = shareByName(sheet, attempts.filter(isTeams), naming);
  const others = attempts.filter((attempt) => !isTeams(attempt));
  if (!matching || groups.size !== students.size) return { attempts: [...others, ...ofTeams] };

  // As many ids name a group as name a student.
  const disputed = others.find(({ id }) => groups.has(id));
  const doubted = others.flatMap((attempt) => {
    const members = peopleRows(sheet)
      .filter((row) => groups.has(attempt.id) && plainWords(textAt(row, groupColumn)) === plainWords(attempt.id))
      .map((row) => matching.ids.get(row) ?? idAt(sheet, row, matching.column));
    const owners = [...new Set([attempt.id, ...members])].filter(Boolean);
    if (owners.length === 1) return [attempt];
    return doubtFor(owners, attempt, { kind: 'uncertain-owner', path: attempt.id, ids: owners });
  });
  const warning = `"${disputed?.id}" could be a student's id or a group's name in ${sheet.path}. For students' work, rename the column "${textAt(sheet.header, groupColumn)}" to "section". For teams' work, use names such as "team ${disputed?.id}" in both places`;
  return { attempts: [...doubted, ...ofTeams], warnings: doubted.some(({ doubt }) => doubt) ? [warning] : [] };
}
