/** Reads sheets of marks that aval did not give, such as exams, as items of the term's gradebook. */
import { InputError } from '../../core/messages/errors.js';
import { once } from '../../core/once.js';
import { listed } from '../../core/text/listed.js';
import { type Row, readSheet, type Sheet, textAt } from '../../node/files/sheet.js';
import { idAt, type Matching, matchRows, nameWarnings, peopleRows } from '../match-rows.js';
import { isIdColumn, isPeopleColumn, studentIn } from '../people-columns.js';
import {
  type ColumnChoice,
  decimal,
  isScaleRow,
  type MarkColumn,
  markColumns,
  otherColumns,
  readChoice,
} from './mark-columns.js';
import type { ExportSummary } from './summary.js';
import type { Mark, TermItem } from './term-item.js';
import type { Person } from './term-people.js';

export interface MarkOptions {
  /** The paths of the sheets. */
  readonly marks?: readonly string[];
  readonly column?: readonly ColumnChoice[];
  /** Accepts a mark above the maximum, and a row whose name is not the student's. */
  readonly force?: boolean;
}

interface Marks extends Pick<ExportSummary, 'notes' | 'unmatchedRows'> {
  readonly items: readonly TermItem[];
}

const ADVICE = 'A sheet of marks starts with the names of its columns, such as key,name,Exam 1 (out of 10)';
const WORDS: readonly (readonly [RegExp, Mark])[] = [
  [/^([-–—]*|absent|missing|ausente|falt(a|ou))$/i, 'missing'],
  [/^(ex|excused|dispensad[oa])$/i, 'excused'],
  [/^(\?|pending|pendente)$/i, 'pending'],
];

export async function readMarks(people: ReadonlyMap<string, Person>, options: MarkOptions): Promise<Marks> {
  const { marks: paths = [], column: choices = [] } = options;
  const sheets: Sheet[] = [];
  for (const path of paths) sheets.push(await readSheet(path, isPeopleColumn, ADVICE));
  const headers = sheets.flatMap((sheet) => otherColumns(sheet).map((at) => textAt(sheet.header, at)));
  const unknown = choices.find((choice) => !headers.some((header) => readChoice(choice, header)));
  if (unknown) {
    const advice = paths.length > 0 ? `The columns are: ${listed(headers, 20)}` : 'Give its sheet with --marks';
    throw new InputError(`--column: there is no column of marks "${unknown.name}". ${advice}`);
  }
  const all = sheets.map((sheet) => marksIn(sheet, people, options));
  const items = all.flatMap((marks) => marks.items);
  const repeated = items.find((item, at) => items.findIndex(({ label }) => label === item.label) < at);
  if (repeated) {
    throw new InputError(
      `${repeated.source}: there is already a column "${repeated.label}". Rename one, or put all the marks in one column`,
    );
  }
  return { items, notes: all.flatMap(({ notes }) => notes), unmatchedRows: all.flatMap((each) => each.unmatchedRows) };
}

function marksIn(sheet: Sheet, people: ReadonlyMap<string, Person>, { column = [], force }: MarkOptions): Marks {
  const { path } = sheet;
  const columns = markColumns(sheet, column);
  if (columns.length === 0) throw new InputError(`${path}: no column of marks is found or chosen here. ${ADVICE}`);
  const students = { ...sheet, rows: peopleRows(sheet).filter((row) => !isScaleRow(row)) };
  const matching = matchPeople(students, people);
  const names = new Map([...people].map(([key, { student }]) => [key, student.name]));
  const rowsOf = new Map<string, Row[]>();
  for (const [row, key] of matching.ids) once(rowsOf, key, () => []).push(row);
  // A mistyped key may be another student's. So a student has no marks yet if their row has another person's name.
  const doubts = [...matching.ids].flatMap(([row, key]) => {
    const warnings = nameWarnings(sheet, { ...matching, ids: new Map([[row, key]]) }, names);
    if (warnings.length > 0 && !force) rowsOf.delete(key);
    return warnings.map((warning) => (force ? `${warning}.` : `${warning}. Correct the row, or use it with --force.`));
  });
  const items = columns.map((each): TermItem => {
    const marks = new Map([...people.keys()].map((key) => [key, markOf(sheet, each, rowsOf.get(key) ?? [], force)]));
    if ([...matching.ids.keys()].every((row) => markIn(sheet, each, row, force) === 'missing')) {
      throw new InputError(
        `${path}: nobody has a mark in "${each.label}" yet. Name only the columns that count, with --column`,
      );
    }
    return { label: each.label, source: path, weight: each.weight, maximum: each.maximum, marks };
  });
  const unused = otherColumns(sheet).filter((at) => !columns.some((each) => each.at === at));
  const withoutRow = [...people.keys()].filter((key) => ![...matching.ids.values()].includes(key));
  const used = items.map(({ label, maximum, weight }) => `${label} (out of ${maximum}, weight ${weight})`);
  const notes = [
    `From ${path}, matched by the column "${textAt(sheet.header, matching.column)}": ${used.join(', ')}.`,
    unused.length > 0 && `Columns not used: ${listed(unused.map((at) => textAt(sheet.header, at)))}.`,
    ...items.map(({ label, marks }) => {
      const blank = [...marks].flatMap(([key, mark]) => (mark === 'missing' ? [key] : []));
      return blank.length > 0 && `${label} is blank or absent, and counts as 0, for ${listed(blank, 20)}.`;
    }),
    withoutRow.length > 0 &&
      `${path} has no row for ${listed(withoutRow, 20)}. To count their marks as 0, add rows with blank marks.`,
    ...doubts,
  ].filter((note) => note !== false);
  const unmatchedRows = students.rows
    .filter((row) => !matching.ids.has(row))
    .map((row) => ({ path, line: row.line, id: idAt(sheet, row, matching.column), name: studentIn(sheet, row).name }));
  return { items, notes, unmatchedRows };
}

/** Gives each row a student's key. Rows are matched by keys, or by the submissions' ids if those match more rows. */
function matchPeople(sheet: Sheet, people: ReadonlyMap<string, Person>): Matching {
  // A mark may equal an id by chance, so only columns that describe a student are searched.
  const match = (ids: Iterable<string>): Matching | undefined => matchRows(sheet, [...ids], isPeopleColumn);
  const keysById = new Map<string, string[]>();
  for (const [key, { results }] of people) {
    // An id that changes between reports, such as Moodle's participant id, does not identify a student.
    const [id, other] = new Set([...results.values()].map((result) => result.id));
    if (id !== undefined && other === undefined) once(keysById, id, () => []).push(key);
  }
  const byKey = match(people.keys());
  const byId = match([...keysById].flatMap(([id, keys]) => (keys.length === 1 ? [id] : [])));
  if (byKey && byKey.ids.size >= (byId?.ids.size ?? 0)) return byKey;
  if (byId) return { ...byId, ids: new Map([...byId.ids].map(([row, id]) => [row, keysById.get(id)?.[0] ?? id])) };
  const examples = [...people.keys()].slice(0, 3).join(', ');
  const advice = sheet.columns.some(isIdColumn) ? 'Is it the sheet of another course?' : 'Call that column "key"';
  throw new InputError(`${sheet.path}: no column holds the students' keys, such as ${examples}. ${advice}`);
}

/** A student may have several rows, if no two of them give different marks. */
function markOf(sheet: Sheet, column: MarkColumn, rows: readonly Row[], force?: boolean): Mark {
  const marks = rows.map((row) => ({ row, mark: markIn(sheet, column, row, force) }));
  const [first, ...others] = marks.filter(({ mark }) => mark !== 'missing');
  const different = others.find(({ mark }) => mark !== first?.mark);
  if (first && different) {
    throw new InputError(
      `${sheet.path}:${different.row.line}: this student has another mark for "${column.label}" on line ${first.row.line}. Keep one of them`,
    );
  }
  return first?.mark ?? (rows.length > 0 ? 'missing' : 'pending');
}

function markIn(sheet: Sheet, { at, label, maximum }: MarkColumn, row: Row, force?: boolean): Mark {
  const text = textAt(row, at);
  const word = WORDS.find(([pattern]) => pattern.test(text))?.[1];
  if (word) return word;
  const refuse = (problem: string): InputError =>
    new InputError(`${sheet.path}:${row.line}: the mark "${text}" for "${label}" ${problem}`);
  const [, amount = text, percent, outOf] = /^(\S+?)\s*(?:(%)|\/\s*(\S+))$/.exec(text) ?? [];
  const points = percent ? Number(((decimal(amount) * maximum) / 100).toPrecision(12)) : decimal(amount);
  if (Number.isNaN(points) || (outOf !== undefined && decimal(outOf) !== maximum)) {
    throw refuse(`is not a number from 0 to ${maximum}. Write a number, "absent", "excused" or "pending"`);
  }
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(text) && points * 1000 <= maximum) {
    throw refuse('can be read with decimals or with thousands. Write it with two decimals, or with no separator');
  }
  if (points > maximum && !force) throw refuse(`is above the maximum, ${maximum}. Correct it, or keep it with --force`);
  return points;
}
