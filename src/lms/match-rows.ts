/**
 * Matches the rows of a sheet to students, by finding the column that holds their ids. Names are never used to match.
 */

import { InputError } from '../core/messages/errors.js';
import { once } from '../core/once.js';
import { type Row, type Sheet, textAt } from '../node/files/sheet.js';
import { namesDiffer } from './compare-names.js';
import { isAboutAssignments, isIdColumn, PARTICIPANT, studentIn } from './people-columns.js';

export interface Matching {
  readonly column: number;
  /** The id that each row matched, written as the caller gave it. */
  readonly ids: ReadonlyMap<Row, string>;
}

/** Headers of columns whose numbers could equal an id by chance. */
const NOT_AN_ID = /\b(grade|nota|score|points|pontos|total|section|turma|group|grupo|attempt|tentativa)\b| \d+$/;

/**
 * Finds the column with the most ids. In a tie, a column with a header such as "id" wins. Any other tie is an error.
 * `mayHoldIds` limits the search to some headers.
 */
export function matchRows(
  sheet: Sheet,
  ids: readonly string[],
  mayHoldIds = (_: string): boolean => true,
): Matching | undefined {
  const find = finderOf(ids);
  const rows = peopleRows(sheet);
  const isNamed = ({ column }: Matching): number => Number(isIdColumn(sheet.columns[column] ?? ''));
  const size = (matching: Matching): number => new Set(matching.ids.values()).size;
  const compare = (a: Matching, b: Matching): number => size(b) - size(a) || isNamed(b) - isNamed(a);
  const matchings = sheet.columns.flatMap((name, column) => {
    const countsRows = [0, 1].some((from) => rows.every((row, at) => textAt(row, column) === String(at + from)));
    if (!mayHoldIds(name) || (!isIdColumn(name) && (countsRows || NOT_AN_ID.test(name)))) return [];
    const texts = rows.map((row) => idAt(sheet, row, column));
    const written = new Set(texts);
    const pairs = rows.flatMap((row, at): [Row, string][] => {
      const id = find(texts[at] ?? '');
      // `13` does not match the id `0013` if another row has exactly `0013`.
      return id === undefined || (id !== texts[at] && written.has(id)) ? [] : [[row, id]];
    });
    return [{ column, ids: new Map(pairs) }];
  });
  const [best, ...others] = matchings.sort(compare);
  if (!best || size(best) === 0) return undefined;
  const tied = others.find(
    (other) => compare(best, other) === 0 && [...best.ids].some(([row, id]) => other.ids.get(row) !== id),
  );
  if (tied) {
    const [a, b] = [best, tied].map(({ column }) => textAt(sheet.header, column));
    throw new InputError(
      `${sheet.path}: the columns "${a}" and "${b}" both hold the submissions' ids, for different students. Remove the one that does not apply`,
    );
  }
  refuseSharedIds(sheet, best);
  return best;
}

export function peopleRows(sheet: Sheet): Row[] {
  return sheet.rows.filter((row) => !isAboutAssignments(row));
}

/** The id in a cell, without Moodle's translated prefix, and without the `.0` that a spreadsheet adds to a number. */
export function idAt(sheet: Sheet, row: Row, column: number): string {
  const text = textAt(row, column);
  const isParticipant = PARTICIPANT.test(sheet.columns[column] ?? '');
  const participant = isParticipant ? /^(?:particip\p{L}*|teilnehmer\/in)\s*(\d+)$/iu.exec(text)?.[1] : undefined;
  return participant ?? text.replace(/^(\d+)[.,]0{1,2}$/, '$1');
}

/** Warns about each row whose name has no word in common with the name on the submission. */
export function nameWarnings(
  sheet: Sheet,
  { ids }: Matching,
  names: ReadonlyMap<string, string | undefined>,
): string[] {
  return [...ids].flatMap(([row, id]) => {
    const [here, there] = [studentIn(sheet, row).name, names.get(id)];
    if (!namesDiffer(here, there)) return [];
    return [`${sheet.path}:${row.line}: ${id} is "${here}" here, but the submission is from "${there}"`];
  });
}

/**
 * Looks up the exact id, or else the only id that differs just by case, leading zeros, thousands separators or an email
 * domain.
 */
function finderOf(ids: readonly string[]): (text: string) => string | undefined {
  const exact = new Set(ids);
  const loose = new Map<string, string | undefined>();
  for (const id of exact) loose.set(normalizeId(id), loose.has(normalizeId(id)) ? undefined : id);
  return (text) =>
    exact.has(text) ? text : (loose.get(normalizeId(text)) ?? loose.get(normalizeId(text.replace(/@.*/, ''))));
}

/** Removes what a spreadsheet or a person may change in an id: case, leading zeros and thousands separators. */
export function normalizeId(id: string): string {
  return (/^\d{1,3}([.,\s]\d{3})+$/.test(id) ? id.replace(/\D/g, '') : id).toLowerCase().replace(/^0+(?=\d+$)/, '');
}

/** For example, the id `ana` matches both `ana@one.example` and `ana@two.example`, who are two people. */
function refuseSharedIds(sheet: Sheet, { column, ids }: Matching): void {
  const firsts = new Map<string, Row>();
  for (const [row, id] of ids) {
    const first = once(firsts, id, () => row);
    const [a, b] = [first, row].map((each) => idAt(sheet, each, column));
    if (a === b) continue;
    throw new InputError(
      `${sheet.path}:${row.line}: "${b}" and "${a}", on line ${first.line}, could both be ${id}. Name that submission by the whole id`,
    );
  }
}
