import { stringify } from 'csv-stringify/sync';
import { InputError } from '../../core/messages/errors.js';
import type { Results } from '../../core/model/results.js';
import { type Edit, plainWords, type Row, readSheet, type Sheet, textAt } from '../../node/files/sheet.js';
import { isPeopleColumn, isPointsRow } from '../people-columns.js';
import { type FilledSheet, type FillOptions, fillSheet, findOwners } from './fill.js';

/** The header of an assignment's column, such as `Lab 1 (3456)`. */
const ASSIGNMENT = /^(.*?)\s*\((\d+)\)$/s;
const ADVICE = 'Use the file that Canvas exports from its gradebook';

/** Canvas expects the columns that name a student first, in its own order. */
const IDENTITY = /^(student|last name|first name|id|sis user id|sis login id|integration id|root account|section)$/;

const LOCKED = new Map([
  ['EX', 'excused in Canvas'],
  ['N/A', 'not assigned in Canvas'],
]);

/** `column` is an assignment's title, its id, or its whole header. Canvas cannot import comments from this file. */
export async function fillGradebook(
  path: string,
  results: Results,
  { column, keepExisting }: FillOptions & { readonly column?: string },
): Promise<FilledSheet> {
  const sheet = await readSheet(path, isPeopleColumn, ADVICE);
  if (!sheet.columns.includes('id')) throw new InputError(`${path}: Canvas needs the column "ID". ${ADVICE}`);
  const gradeColumn = chooseColumn(sheet, results, column);
  const pointsRow = sheet.rows.find(isPointsRow);
  const { edits, ...filled } = fillSheet(sheet, results, findOwners(sheet, results), {
    keepExisting,
    gradeColumn,
    maximum: pointsRow && { row: pointsRow, column: gradeColumn },
    decimalMark: sheet.separator === ';' ? ',' : '.',
    allowsExtraCredit: true,
    excused: 'EX',
    locked: (row) => LOCKED.get(textAt(row, gradeColumn).toUpperCase()),
  });
  const notes = [
    `Grades are in the column "${textAt(sheet.header, gradeColumn)}".`,
    ...filled.notes,
    ...(filled.skipped.length + filled.unmatchedRows.length > 0
      ? ['The other cells of that column are as you exported them. Importing them undoes any change made since then.']
      : []),
  ];
  return { ...filled, notes, content: uploadOf(sheet, gradeColumn, edits) };
}

/** Canvas imports every column that it gets, so the column of another assignment would undo grades entered since. */
function uploadOf(sheet: Sheet, gradeColumn: number, edits: readonly Edit[]): Buffer {
  const identity = sheet.columns.flatMap((name, at) =>
    at < gradeColumn && (at === 0 || IDENTITY.test(name)) ? [at] : [],
  );
  const grades = new Map(edits.map(({ row, text }) => [row, text]));
  // A negative grade is not a formula.
  const asText = (text: string): string => text.replace(/^(?!-[\d.,]+$)(?=[=+@-])/, "'");
  const cellsOf = (row: Row): string[] =>
    [...identity.map((at) => textAt(row, at)), grades.get(row) ?? textAt(row, gradeColumn)].map(asText);
  const delimiter = sheet.separator === ';' ? ';' : ',';
  return Buffer.from(stringify([sheet.header, ...sheet.rows].map(cellsOf), { delimiter, quoted_match: /[;\t]/ }));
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
