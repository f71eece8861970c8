/**
 * Moodle names a team's folder `GROUP NAME_GROUP ID`. That id is not a participant id, but may equal one, and the
 * worksheet does not have it. So only the name leads to the members.
 */
import { plainWords, type Sheet, textAt } from '../../node/files/sheet.js';
import type { Attempt } from '../downloads.js';
import { idAt } from '../match-rows.js';
import { findColumn, GROUP, isIdColumn, PARTICIPANT, studentIn } from '../people-columns.js';
import { WORKSHEET_COLUMNS, type Worksheet } from '../worksheet.js';
import { countGroups, shareByName } from './by-name.js';

/** Moodle's own number for the students who are in no group. */
export const DEFAULT_GROUP = '0';

export function shareMoodleTeams(sheet: Worksheet, attempts: readonly Attempt[]): readonly Attempt[] {
  const folders = attempts.map(({ id, student }) => ({ id, name: student?.name ?? '' }));
  const groupColumn = teamColumn(sheet, folders);
  if (groupColumn === undefined) return attempts;
  return shareByName(sheet, attempts, {
    idColumn: idColumnOf(sheet),
    groupColumn,
    teamOf: ({ id, student }) => ({ id: id === student?.name ? DEFAULT_GROUP : id, name: student?.name ?? '' }),
    clean: cleanName,
    // The members of one group have the same time.
    distinguish: (row) => textAt(row, findColumn(sheet, WORKSHEET_COLUMNS.submitted)),
  });
}

/**
 * Undefined if the folders are those of students. If they are those of teams, the column with each student's group, or
 * -1 if none can be found.
 */
export function teamColumn(sheet: Worksheet, folders: readonly { id: string; name: string }[]): number | undefined {
  const names = folders.map(({ name }) => name);
  const count = (column: number): number => countGroups(sheet, column, names, cleanName);
  const isWorksheet = findColumn(sheet, PARTICIPANT) >= 0;
  const isUnknownLanguage = isWorksheet && sheet.locale === undefined;
  // The group comes after the identifier and the status.
  const candidates = isUnknownLanguage ? [...sheet.columns.keys()].filter((at) => at > 1 && count(at) > 0) : [];
  const column = candidates.sort((a, b) => count(b) - count(a))[0] ?? findColumn(sheet, GROUP);
  const [teams, students] = [count(column), countStudents(sheet, folders)];
  // A worksheet has a group column only in a team assignment. Older versions give each member a folder even then.
  const expectsTeams = isWorksheet && (column >= 0 || (isUnknownLanguage && sheet.columns.includes('full name')));
  return teams > students || (expectsTeams && teams === students) ? column : undefined;
}

/**
 * For a folder's name, Moodle escapes HTML, changes `_` to a space, and removes some punctuation, so `R&D` becomes
 * `Ramp;D`. Its zip library then changes `*` and `?` to `_`.
 */
function cleanName(name: string): string {
  return name
    .replace(/<[^>]*>|(?:amp|lt|gt);|[&<>"`|':\\/\p{Cc}]/gu, '')
    .replace(/[\s_*?]+/g, ' ')
    .trim();
}

/** How many folders have both the number and the name of one student. */
function countStudents(sheet: Worksheet, folders: readonly { id: string; name: string }[]): number {
  const column = idColumnOf(sheet);
  const names = new Map(sheet.rows.map((row) => [idAt(sheet, row, column), studentIn(sheet, row).name]));
  const wordsOf = (name = ''): string => ` ${plainWords(cleanName(name))} `;
  return folders.filter(({ id, name }) => {
    const isAnonymous = sheet.prefix !== undefined && wordsOf(name) === wordsOf(sheet.prefix);
    return names.has(id) && (isAnonymous || wordsOf(name).includes(wordsOf(names.get(id))));
  }).length;
}

function idColumnOf(sheet: Sheet): number {
  const participant = findColumn(sheet, PARTICIPANT);
  return participant >= 0 ? participant : sheet.columns.findIndex(isIdColumn);
}
