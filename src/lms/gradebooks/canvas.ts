import { stringify } from 'csv-stringify/sync';
import { InputError } from '../../core/messages/errors.js';
import type { Results } from '../../core/model/results.js';
import { plainWords, type Row, readSheet, type Sheet, textAt } from '../../node/files/sheet.js';
import { isPeopleColumn, isPointsRow } from '../people-columns.js';
import { authorsOf } from '../teams/authors.js';
import { type FilledSheet, type FillOptions, fillSheet, findOwners, numberIn } from './fill.js';

/** The header of an assignment's column, such as `Lab 1 (3456)`. */
const ASSIGNMENT = /^(.*?)\s*\((\d+)\)$/s;
const ADVICE = 'Use the file that Canvas exports from its gradebook';

/** Canvas needs the columns that name a student first, in this order and with this spelling. */
const IDENTITY = [
  ...['Student', 'LastName', 'FirstName', 'ID'],
  ...['SIS User ID', 'SIS Login ID', 'Integration ID', 'Root Account', 'Section'],
];

const LOCKED = new Map([
  ['EX', 'excused in Canvas'],
  ['N/A', 'not assigned in Canvas'],
]);

/** `column` is an assignment's title, its id, or its whole header. Canvas cannot import comments from this file. */
export async function fillGradebook(
  path: string,
  results: Results,
  { column, keepExisting, force }: FillOptions & { readonly column?: string },
): Promise<FilledSheet> {
  const sheet = await readSheet(path, isPeopleColumn, ADVICE);
  if (!sheet.columns.includes('id')) throw new InputError(`${path}: Canvas needs the column "ID". ${ADVICE}`);
  const gradeColumn = chooseColumn(sheet, results, column);
  const pointsRow = sheet.rows.find(isPointsRow);
  const owners = findOwners(sheet, results);
  const { edits, ...filled } = fillSheet(sheet, results, owners, {
    keepExisting,
    force,
    gradeColumn,
    maximum: pointsRow && { row: pointsRow, column: gradeColumn },
    decimalMark: sheet.separator === ';' ? ',' : '.',
    allowsExtraCredit: true,
    excused: 'EX',
    locked: (row) => LOCKED.get(textAt(row, gradeColumn).toUpperCase()),
  });
  const written = new Map(edits.map(({ row, text }) => [row, text]));
  const gradeIn = (row: Row): string => written.get(row) ?? textAt(row, gradeColumn);
  const notes = [
    `Grades are in the column "${textAt(sheet.header, gradeColumn)}".`,
    ...filled.notes,
    ...notesOnTeams(results, new Map([...owners.ids].map(([row, id]) => [id, gradeIn(row)]))),
    ...(filled.skipped.length + filled.unmatchedRows.length > 0
      ? ['The other cells of that column are as you exported them. Importing them undoes any change made since then.']
      : []),
  ];
  return { ...filled, notes, content: uploadOf(sheet, gradeColumn, gradeIn) };
}

/** In a group assignment, Canvas copies each grade to the whole group, unless it is `EX`. */
function notesOnTeams({ submissions }: Results, grades: ReadonlyMap<string, string>): string[] {
  const uneven = authorsOf(submissions).flatMap(({ team, members }) => {
    const cells = members.flatMap(({ id }) => grades.get(id) ?? []).filter((text) => !LOCKED.has(text.toUpperCase()));
    return team && new Set(cells.map(numberIn)).size > 1 ? [team.name ?? team.id] : [];
  });
  const note = `The members of these teams have different grades: ${uneven.join(', ')}. In a group assignment, Canvas gives them all the same one. Before you import, tick "Assign grades to each student individually" in the assignment's settings.`;
  return uneven.length > 0 ? [note] : [];
}

/** Canvas imports every column that it gets, so the column of another assignment would undo grades entered since. */
function uploadOf(sheet: Sheet, gradeColumn: number, gradeIn: (row: Row) => string): Buffer {
  const columnOf = (title: string): number => sheet.columns.indexOf(plainWords(title));
  const identity = IDENTITY.filter((title) => columnOf(title) >= 0);
  const rows = sheet.rows.map((row) => [...identity.map((title) => textAt(row, columnOf(title))), gradeIn(row)]);
  // A negative grade is not a formula.
  const asText = (text: string): string => text.replace(/^(?!-[\d.,]+$)(?=[=+@-])/, "'");
  const table = [[...identity, textAt(sheet.header, gradeColumn)], ...rows].map((cells) => cells.map(asText));
  const delimiter = sheet.separator === ';' ? ';' : ',';
  return Buffer.from(stringify(table, { delimiter, quoted_match: /[;\t]/ }));
}

function chooseColumn(sheet: Sheet, { suite }: Results, wanted: string | undefined): number {
  const columns = sheet.header.cells.flatMap(({ text: header }, at) => {
    const [, title = header, id] = ASSIGNMENT.exec(header) ?? [];
    return header === '' || isPeopleColumn(plainWords(header)) ? [] : [{ at, header, title, id }];
  });
  const assignments = columns.filter(({ id }) => id !== undefined);
  const withoutSpaces = (text = ''): string => plainWords(text).replaceAll(' ', '');
  const titled = (name?: string): typeof columns =>
    columns.filter(({ title }) => name !== undefined && withoutSpaces(title) === withoutSpaces(name));
  const candidates =
    wanted === undefined
      ? [assignments, titled(suite.title), titled(suite.name)]
      : [columns.filter(({ header, id }) => header === wanted || id === wanted), titled(wanted)];
  const [only] = candidates.find((found) => found.length === 1) ?? [];
  if (only) return only.at;
  if (assignments.length === 0) {
    throw new InputError(`${sheet.path}: there is no assignment's column. Create the assignment, and export again`);
  }
  const problem = wanted === undefined ? 'there are several assignments' : `"${wanted}" does not name one assignment`;
  const headers = assignments.map(({ header }) => `\n  ${header}`).join('');
  throw new InputError(`${sheet.path}: ${problem}. Choose one with --column:${headers}`);
}
