/**
 * Moodle names a team's folder `GROUP NAME_GROUP ID`. That id is not a participant id, but may equal one, and the
 * worksheet does not have it. So only the name leads to the members.
 */
import { plainWords, type Sheet, textAt } from '../../node/files/sheet.js';
import { compareNames, namesDiffer } from '../compare-names.js';
import type { Attempt } from '../downloads.js';
import { idAt, matchRows, peopleRows } from '../match-rows.js';
import { cleanMoodleName } from '../moodle-names.js';
import { findColumn, GROUP, isIdColumn, PARTICIPANT, studentIn } from '../people-columns.js';
import { WORKSHEET_COLUMNS, type Worksheet } from '../worksheet.js';
import { countGroups, shareByName, type TeamNaming } from './by-name.js';
import { doubtFor, type Shared } from './share.js';

/** Moodle's own number for the students who are in no group. */
export const DEFAULT_GROUP = '0';

interface Folder {
  readonly id: string;
  readonly name: string;
}

export function shareMoodleTeams(sheet: Worksheet, attempts: readonly Attempt[]): Shared {
  const [first] = attempts;
  if (!first) return { attempts };
  const folders = attempts.map(({ id, student }) => ({ id, name: student?.name ?? '' }));
  const groupColumn = teamColumn(sheet, folders);
  const naming: TeamNaming = {
    idColumn: idColumnOf(sheet),
    groupColumn: groupColumn ?? -1,
    teamOf: ({ id, student }) => ({ id: isDefaultGroup(id) ? DEFAULT_GROUP : id, name: student?.name ?? '' }),
    clean: cleanMoodleName,
    // The members of one group have the same time.
    distinguish: (row) => textAt(row, findColumn(sheet, WORKSHEET_COLUMNS.submitted)),
  };
  if (groupColumn !== undefined) return { attempts: shareByName(sheet, attempts, naming) };
  const example = folderOfNoStudent(sheet, folders);
  if (!example) return { attempts };
  // Anyone on the roster may be in one of these teams.
  const everyone = peopleRows(sheet).map((row) => idAt(sheet, row, naming.idColumn));
  const teams = [...new Set(folders.map(({ name }) => name))];
  const doubted = doubtFor([...new Set(everyone)].filter(Boolean), first, {
    kind: 'uncertain-team',
    teams,
    groups: [],
  });
  return {
    attempts: [...shareByName(sheet, attempts, naming), ...doubted],
    warnings: [
      `the download has folders such as "${example.name}", which fit no student and no group in ${sheet.path}. A team's number may equal a student's, so everyone needs review. Give this assignment's grading worksheet, with all its columns, as --roster`,
    ],
  };
}

/**
 * Finds a sign that the folders are those of teams, for a roster with no group that fits them: the default group's
 * folder, or numbers that are on the roster under other names. Undefined if the folders seem to be those of students.
 */
function folderOfNoStudent(sheet: Worksheet, folders: readonly Folder[]): Folder | undefined {
  const ids = folders.map(({ id }) => id);
  const names = new Map([...(matchRows(sheet, ids)?.ids ?? [])].map(([row, id]) => [id, studentIn(sheet, row).name]));
  const strangers = folders.filter(({ id, name }) => !names.has(id) || namesDiffer(name, names.get(id)));
  const unconfirmed = folders.filter(({ id, name }) => {
    const own = names.get(id);
    if (!names.has(id) || isAnonymous(sheet, name)) return false;
    return own === undefined || compareNames(name, own) !== 'same';
  });
  const confirmed = names.size - new Set(unconfirmed.map(({ id }) => id)).size;
  const isDoubtful = unconfirmed.length > 0 && strangers.length * 2 >= folders.length && confirmed < unconfirmed.length;
  return strangers.find(({ id }) => isDoubtful || (isDefaultGroup(id) && confirmed === 0));
}

/**
 * Undefined if the folders are those of students. If they are those of teams, the column with each student's group, or
 * -1 if none can be found.
 */
export function teamColumn(sheet: Worksheet, folders: readonly Folder[]): number | undefined {
  const names = folders.map(({ name }) => name);
  const count = (column: number): number => countGroups(sheet, column, names, cleanMoodleName);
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

/** Its folder has no number, so the layout gives its name as its id. */
function isDefaultGroup(id: string): boolean {
  return !/^\d+$/.test(id);
}

/** How many folders have both the number and the name of one student. */
function countStudents(sheet: Worksheet, folders: readonly Folder[]): number {
  const column = idColumnOf(sheet);
  const names = new Map(sheet.rows.map((row) => [idAt(sheet, row, column), studentIn(sheet, row).name]));
  return folders.filter(
    ({ id, name }) => names.has(id) && (isAnonymous(sheet, name) || wordsOf(name).includes(wordsOf(names.get(id)))),
  ).length;
}

function isAnonymous({ prefix }: Worksheet, name: string): boolean {
  return prefix !== undefined && wordsOf(name) === wordsOf(prefix);
}

function wordsOf(name = ''): string {
  return ` ${plainWords(cleanMoodleName(name))} `;
}

function idColumnOf(sheet: Sheet): number {
  const participant = findColumn(sheet, PARTICIPANT);
  return participant >= 0 ? participant : sheet.columns.findIndex(isIdColumn);
}
