import { InputError } from '../core/messages/errors.js';
import type { Student } from '../core/model/results.js';
import { listed } from '../core/text/listed.js';
import { type Row, type Sheet, textAt } from '../node/files/sheet.js';
import type { Attempt } from './downloads.js';
import { moodle } from './layouts/moodle.js';
import { idAt, type Matching, matchRows, nameWarnings, peopleRows } from './match-rows.js';
import { isIdColumn, isPeopleColumn, studentIn } from './people-columns.js';
import { shareTeamWork } from './teams/teams.js';
import { asWorksheet, readPossibleWorksheet, type WorksheetTime, worksheetTime } from './worksheet.js';

interface Enrolment {
  /** Everyone on the roster, by the id that their submission has, or would have. */
  readonly students: ReadonlyMap<string, Student>;
  /** The row of each of them. */
  readonly rows: ReadonlyMap<string, Row>;
  /** The given attempts. A team's attempt is repeated for each member. */
  readonly attempts: readonly Attempt[];
  /** By id, if the roster is Moodle's worksheet. */
  readonly times: ReadonlyMap<string, WorksheetTime>;
  readonly warnings: readonly string[];
}

/** With fewer submissions than this, it is plausible that none of them is on the roster. */
const MIN_IDS_TO_REFUSE = 3;
const MAX_LISTED = 10;
const ADVICE = 'A roster starts with the names of its columns, such as id,name,section';
const NOTE = /^[^\p{L}\p{N}]|[\s:]/u;

export async function readRoster(path: string): Promise<Sheet> {
  const sheet = await readPossibleWorksheet(path, isPeopleColumn, ADVICE);
  if (peopleRows(sheet).length === 0) throw new InputError(`${path}: there are no students below the header`);
  return sheet;
}

/** Joins a roster to a download by whichever of its columns holds the download's ids, or else by `idColumn`. */
export function joinRoster(roster: Sheet, given: readonly Attempt[], idColumn?: number): Enrolment {
  const worksheet = given.some(({ layout }) => layout === moodle.name) ? asWorksheet(roster) : undefined;
  const sheet = worksheet ?? roster;
  const { path } = sheet;
  const { attempts, warnings: teamWarnings } = shareTeamWork(sheet, given);
  const ids = [...new Set(attempts.map(({ id }) => id))];
  const matching = matchRows(sheet, ids) ?? noMatch(sheet, ids, idColumn);
  const names = new Map(attempts.map(({ id, student }) => [id, student?.name]));
  const warnings = [...teamWarnings, ...nameWarnings(sheet, matching, names)];
  const students = new Map<string, Student>();
  const rows = new Map<string, Row>();
  const times = new Map<string, WorksheetTime>();
  const altered: string[] = [];
  for (const row of peopleRows(sheet)) {
    const text = idAt(sheet, row, matching.column);
    const id = matching.ids.get(row) ?? text;
    refuseAltered(sheet, row, text);
    if (id === '' || (!matching.ids.has(row) && isNote(row, text))) {
      const texts = row.cells.map((cell) => cell.text).filter(Boolean);
      warnings.push(`${path}:${row.line}: this row has no id, and is left out: ${texts.slice(0, 3).join(', ')}`);
      continue;
    }
    if (id !== text && /^\d/.test(id) && !text.includes('@')) altered.push(`${text} for ${id}`);
    students.set(id, merge(students.get(id), studentIn(sheet, row), `${path}:${row.line}: ${id}`));
    rows.set(id, row);
    const time = worksheet && worksheetTime(worksheet, row);
    if (time) times.set(id, time);
  }
  if (altered.length > 0) {
    warnings.push(
      `${path}: a spreadsheet seems to have changed ids, such as ${altered[0]}. They were matched all the same`,
    );
  }
  const absent = [...times.keys()].filter((id) => !names.has(id));
  if (absent.length > 0) {
    warnings.push(
      `${path} has a submission time for ${listed(absent, MAX_LISTED)}, but the download has no work from them, so they count as missing. Check that it is the latest download, and that it is complete`,
    );
  }
  return { students, rows, attempts, times, warnings };
}

function noMatch(sheet: Sheet, ids: readonly string[], column = sheet.columns.findIndex(isIdColumn)): Matching {
  if (column >= 0 && ids.length < MIN_IDS_TO_REFUSE) return { column, ids: new Map() };
  for (const row of sheet.rows) refuseAltered(sheet, row, textAt(row, column));
  throw new InputError(
    `${sheet.path}: no column holds the submissions' ids, such as ${ids.slice(0, 3).join(', ')}. ` +
      "For Moodle, use this assignment's grading worksheet as the roster; for Canvas, the gradebook export",
  );
}

/** A total or a remark below the students. */
function isNote(row: Row, id: string): boolean {
  return /^tota(l|ls|is)$/i.test(id) || (NOTE.test(id) && row.cells.filter(({ text }) => text).length === 1);
}

function refuseAltered(sheet: Sheet, row: Row, id: string): void {
  if (/^#[A-Z][A-Z/0-]+[!?]?$/.test(id)) {
    throw new InputError(
      `${sheet.path}:${row.line}: a formula gives ${id} instead of an id. Correct it in a spreadsheet, and save the file again`,
    );
  }
  if (!/^\d([.,]\d+)?E\+\d+$/i.test(id)) return;
  throw new InputError(
    `${sheet.path}:${row.line}: a spreadsheet has rounded this id to ${id}. Download the file again, or format the column as text`,
  );
}

/** A student in two sections has two rows. */
function merge(earlier: Student | undefined, student: Student, place: string): Student {
  if (!earlier) return student;
  if (earlier.name !== student.name || earlier.key !== student.key) {
    const [a, b] = [earlier, student].map(({ name, key }) => [name, key].filter(Boolean).join(', '));
    throw new InputError(`${place} is the id of two different rows (${a}; ${b}). Correct one of them`);
  }
  const section = [...new Set([earlier.section, student.section])].filter(Boolean).join(', ');
  return { ...student, ...(section && { section }) };
}
