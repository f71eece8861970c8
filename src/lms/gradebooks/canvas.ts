import { InputError } from '../../core/messages/errors.js';
import type { Results } from '../../core/model/results.js';
import { plainWords, readSheet, type Sheet, textAt } from '../../node/files/sheet.js';
import { isPeopleColumn, isPointsRow } from '../people-columns.js';
import { type FilledSheet, fillSheet, findOwners } from './fill.js';

/** The header of an assignment's column, such as `Lab 1 (3456)`. */
const ASSIGNMENT = /^(.*?)\s*\((\d+)\)$/s;
const ADVICE = 'Use the file that Canvas exports from its gradebook';

const LOCKED = new Map([
  ['EX', 'excused in Canvas'],
  ['N/A', 'not assigned in Canvas'],
]);

/** `column` is an assignment's title, its id, or its whole header. Canvas cannot import comments from this file. */
export async function fillGradebook(path: string, results: Results, column?: string): Promise<FilledSheet> {
  const sheet = await readSheet(path, isPeopleColumn, ADVICE);
  if (!sheet.columns.includes('id')) throw new InputError(`${path}: Canvas needs the column "ID". ${ADVICE}`);
  const gradeColumn = chooseColumn(sheet, results, column);
  const pointsRow = sheet.rows.find(isPointsRow);
  const filled = fillSheet(sheet, results, findOwners(sheet, results), {
    gradeColumn,
    maximum: pointsRow && { row: pointsRow, column: gradeColumn },
    decimalMark: sheet.separator === ';' ? ',' : '.',
    allowsExtraCredit: true,
    excused: 'EX',
    locked: (row) => LOCKED.get(textAt(row, gradeColumn).toUpperCase()),
  });
  return { ...filled, notes: [`Grades are in the column "${textAt(sheet.header, gradeColumn)}".`, ...filled.notes] };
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
