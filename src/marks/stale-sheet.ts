/** Refuses a sheet that was filled in for another assignment, or for other points. Its marks would look valid. */
import { quote } from '../core/format/stated.js';
import type { Criterion } from '../core/kinds/rubric/model.js';
import { InputError } from '../core/messages/errors.js';
import { maximumInHeader } from '../lms/gradebooks/mark-columns.js';
import { type Sheet, textAt } from '../node/files/sheet.js';
import type { Work } from '../store/marking.js';
import { filesEverOf } from './history.js';

/** One or two students may just have handed in again, before the first grading in this output folder. */
const MIN_ROWS_TO_TELL = 3;

/** `statedFiles` has the cells of the column `files`. */
export function requireSameAssignment(path: string, statedFiles: readonly string[], works: readonly Work[]): void {
  const known = new Set(works.flatMap(filesEverOf));
  const stated = statedFiles.filter((files) => files !== '');
  if (stated.length < MIN_ROWS_TO_TELL || stated.some((files) => known.has(files))) return;
  throw new InputError(
    `${path}: this sheet seems to be for another assignment, because no row is for files of this class. If it is the right sheet, empty its column "files"`,
  );
}

/** Once the points of a criterion have changed, only the header can tell which points its marks are out of. */
export function requireSameScale(sheet: Sheet, column: number, criterion: Criterion, isRescaled: boolean): void {
  if (!sheet.rows.some((row) => textAt(row, column))) return;
  const { id, points } = criterion;
  const stated = maximumInHeader(textAt(sheet.header, column));
  if (stated === undefined ? !isRescaled : stated === points) return;
  const problem =
    stated === undefined
      ? `the points of "${id}" have changed, and are now ${points}`
      : `the column "${id}" is out of ${stated}, but the criterion has ${points}`;
  throw new InputError(
    `${sheet.path}:${sheet.header.line}: ${problem}. Make sure that these marks are out of ${points}, and then call the column ${quote(headerWithScale(criterion))}`,
  );
}

export function headerWithScale({ id, points }: Criterion): string {
  return `${id} (0-${points})`;
}
