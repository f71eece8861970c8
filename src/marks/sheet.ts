/** Reads a sheet of marks: the column `id`, a column for each criterion, and optionally `comment` and `files`. */
import { basename } from 'node:path';
import { quote } from '../core/format/stated.js';
import type { Criterion } from '../core/kinds/rubric/model.js';
import { InputError } from '../core/messages/errors.js';
import { roundPoints } from '../core/score/points.js';
import { listed } from '../core/text/listed.js';
import { stemOf } from '../core/text/path.js';
import { decimal } from '../lms/gradebooks/mark-columns.js';
import { idAt, matchRows, nameWarnings } from '../lms/match-rows.js';
import { isPeopleColumn } from '../lms/people-columns.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { plainWords, type Row, readSheet, type Sheet, splitSheetPath, textAt } from '../node/files/sheet.js';
import type { MarkedClass, MarkSource } from './model.js';
import { requireSameAssignment, requireSameScale } from './stale-sheet.js';

const COMMENT = /^(comments?|comentarios?)$/;
const FILES_HASH = /^f[0-9a-f]{11}$/;

/** `filesFor` says which files a row is for, when the row does not. It gets the student's id and a hash of the marks. */
export async function readMarkSheet(
  path: string,
  { rubric, rescaled = [], works, names }: MarkedClass,
  filesFor: (id: string, row: string) => string,
  warn: (warning: string) => void,
): Promise<MarkSource> {
  const advice = `A sheet of marks starts with the names of its columns: id,${rubric.map(({ id }) => id).join()},comment`;
  const isKnown = (column: string): boolean => column === 'id' || rubric.some(({ id }) => plainWords(id) === column);
  const sheet = await readSheet(path, isKnown, advice);
  const columns = columnsOf(sheet, rubric, advice, warn);
  // A criterion may be called `name`. Its marks must not be taken for the students' names.
  const people = { ...sheet, columns: sheet.columns.map((name, at) => (columns.criteria.has(at) ? '' : name)) };
  const ids = works.flatMap((work) => work.ids);
  const matching = matchRows(people, ids, (name) => name === 'id') ?? {
    column: columns.id,
    ids: new Map<Row, string>(),
  };
  const hasContent = (row: Row): boolean => [...columns.criteria.keys(), columns.comment].some((at) => textAt(row, at));

  const stray = sheet.rows.find((row) => hasContent(row) && !matching.ids.has(row));
  if (stray) {
    const id = idAt(sheet, stray, columns.id);
    const problem = id ? `no student has the id ${quote(id)}` : 'this row has marks but no id';
    throw new InputError(
      `${path}:${stray.line}: ${problem}. Correct the row, or remove it. The ids are ${listed(ids, 3)}`,
    );
  }
  const filled = new Map([...matching.ids].filter(([row]) => hasContent(row)));
  const [otherName] = nameWarnings(people, { ...matching, ids: filled }, names);
  if (otherName) throw new InputError(`${otherName}. Was only one column sorted? Correct the id or the name`);

  const statedFiles = [...matching.ids.keys()].map((row) => filesIn(sheet, row, columns.files));
  if (filled.size > 0) requireSameAssignment(path, statedFiles, works);
  for (const [at, criterion] of columns.criteria)
    requireSameScale(sheet, at, criterion, rescaled.includes(criterion.id));

  const students = [...matching.ids].map(([row, id]) => {
    const given = [...columns.criteria].flatMap(([at, criterion]) => {
      const mark = markIn(textAt(row, at), criterion, `${path}:${row.line}`);
      return mark === undefined ? [] : { criterion: criterion.id, mark, outOf: criterion.points };
    });
    const stated = filesIn(sheet, row, columns.files);
    const values = Object.fromEntries(given.map(({ criterion, mark }) => [criterion, mark]));
    const files = stated || (hasContent(row) ? filesFor(id, fingerprint(values).slice(0, 12)) : '');
    const text = textAt(row, columns.comment);
    // In a sheet with commas, `1,5` without quotes becomes the mark 1 and the comment 5.
    if (!Number.isNaN(decimal(text))) {
      throw new InputError(
        `${path}:${row.line}: the comment ${quote(text)} is only a number. If it is a mark or a part of one, move it to its column. Otherwise add words`,
      );
    }
    // The id does not depend on the path or the line, so a comment that a marker removed stays removed.
    const comments = text ? [{ id: fingerprint([id, text]).slice(0, 16), text, files }] : [];
    return { id, line: row.line, marks: given.map((mark) => ({ ...mark, files })), comments };
  });
  const { file, worksheet } = splitSheetPath(path);
  return { path, marker: worksheet ?? stemOf(basename(file)), reusable: [], students };
}

interface Columns {
  readonly id: number;
  readonly criteria: ReadonlyMap<number, Criterion>;
  /** -1 when absent. */
  readonly comment: number;
  readonly files: number;
}

function columnsOf(sheet: Sheet, rubric: readonly Criterion[], advice: string, warn: (text: string) => void): Columns {
  const { path, header } = sheet;
  const only = (name: string, matches: (column: string, at: number) => boolean): number => {
    const [first = -1, second] = sheet.columns.flatMap((column, at) => (matches(column, at) ? [at] : []));
    if (second !== undefined) throw new InputError(`${path}:${header.line}: two columns are "${name}". Keep one`);
    return first;
  };
  // People add the maximum to a header, as in `design (0-2)`.
  const bare = (at: number): string => plainWords(textAt(header, at).replace(/\s*[([].*[)\]]$/, ''));
  const criteria = new Map(rubric.map((each) => [only(each.id, (_, at) => bare(at) === plainWords(each.id)), each]));
  criteria.delete(-1);
  const id = only('id', (column) => column === 'id');
  const comment = only('comment', (column, at) => COMMENT.test(column) && !criteria.has(at));
  const files = only('files', (column) => column === 'files');
  if (id < 0) throw new InputError(`${path}:${header.line}: there is no column "id". ${advice}`);
  if (criteria.size === 0 && comment < 0)
    throw new InputError(`${path}:${header.line}: no column is a criterion of the rubric. ${advice}`);
  const unused = sheet.columns.flatMap((column, at) =>
    criteria.has(at) ||
    at === comment ||
    at === files ||
    isPeopleColumn(column) ||
    !sheet.rows.some((row) => textAt(row, at))
      ? []
      : quote(textAt(header, at)),
  );
  if (unused.length > 0)
    warn(
      `${path}: columns not used: ${listed(unused)}. The criteria are ${listed(
        rubric.map((each) => each.id),
        20,
      )}`,
    );
  return { id, criteria, comment, files };
}

/** The hash in the column `files`, or the empty string. */
function filesIn({ path }: Sheet, row: Row, column: number): string {
  const stated = textAt(row, column).toLowerCase();
  if (!stated || FILES_HASH.test(stated)) return stated;
  throw new InputError(
    `${path}:${row.line}: ${quote(stated)} under "files" is not what aval wrote there. Empty that cell`,
  );
}

/** A number, `1/2`, or the description of a level. Undefined for a blank cell. */
function markIn(text: string, { id, points, levels }: Criterion, place: string): number | undefined {
  if (text === '') return undefined;
  const [, amount = text, outOf] = /^(\S+?)\s*\/\s*([^\s/]+)$/.exec(text) ?? [];
  const [level, other] = levels.filter(({ title }) => title.toLowerCase() === text.toLowerCase());
  const number = outOf === undefined || decimal(outOf) === points ? decimal(amount) : Number.NaN;
  const mark = Number.isNaN(number) && level && !other ? level.points : number;
  // A formula may give a third of a point. A grade has only hundredths.
  if (roundPoints(mark) <= points) return roundPoints(mark);
  throw new InputError(
    `${place}: the mark ${quote(text)} for "${id}" is not a number from 0 to ${points}. Correct it, or leave the cell blank until it is marked`,
  );
}
