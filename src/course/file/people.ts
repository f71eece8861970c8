import type { Stated } from '../../core/format/stated.js';
import { InputError } from '../../core/messages/errors.js';
import { idAt } from '../../lms/match-rows.js';
import { EMAIL, findColumn, isIdColumn, PARTICIPANT } from '../../lms/people-columns.js';
import { joinRoster, readRoster } from '../../lms/roster.js';
import { isMarkerName } from '../../marks/marker-name.js';
import { textAt } from '../../node/files/sheet.js';
import { shownPath } from '../../suite/tree.js';
import type { Person } from '../model.js';
import type { CourseFields } from './schema.js';

export function readStaff({ value, place }: Stated<CourseFields>): Person[] {
  return Object.entries(value.staff ?? {}).map(([written, member]) => {
    const id = written.normalize('NFC');
    if (!isMarkerName(id))
      place.at('staff', written).reportKey('this cannot be an id', 'use at most 60 letters, digits, ".", "-" and "@"');
    return { id, ...member, identifiers: identifiersFrom([id, member.email]) };
  });
}

/** A row whose id is one of the staff's is left out. If the roster has the column `idHeader`, that has the ids. */
export async function readStudents(
  path: string,
  staff: readonly Person[],
  idHeader?: string,
): Promise<{ readonly people: Person[]; readonly warnings: string[]; readonly idHeader?: string }> {
  const sheet = await readRoster(shownPath(path));
  // Moodle's participant numbers change with each assignment, so they cannot hold a student's work for a term.
  const columns = sheet.columns.map((column) => (PARTICIPANT.test(column) ? '' : column));
  // People change their addresses, and some have none.
  const other = columns.findIndex((column) => isIdColumn(column) && !EMAIL.test(column));
  const wanted = idHeader ? columns.indexOf(idHeader) : -1;
  const idColumn = [wanted, other].find((at) => at >= 0) ?? columns.findIndex(isIdColumn);
  if (idColumn < 0) throw new InputError(`${sheet.path}: no column has the students' ids. Give one the header "id"`);
  const { students, rows, warnings } = joinRoster({ ...sheet, columns }, [], idColumn);
  const people = [...rows].map(([id, row]): Person => {
    const known = columns.flatMap((column, at) => (isIdColumn(column) ? idAt(sheet, row, at) : []));
    const email = textAt(row, findColumn(sheet, EMAIL)) || undefined;
    return { id, role: 'student', ...students.get(id), email, identifiers: identifiersFrom(known) };
  });
  const isStaff = ({ id }: Person): boolean => staff.some((member) => member.id === id);
  const ofStaff = people
    .filter(isStaff)
    .map(({ id }) => `${sheet.path}: ${id} is on the staff, and so is not a student`);
  return {
    people: people.filter((person) => !isStaff(person)),
    warnings: [...warnings, ...ofStaff],
    idHeader: columns[idColumn],
  };
}

export function identifiersFrom(texts: readonly (string | undefined)[]): string[] {
  return [...new Set(texts.flatMap((text) => text?.trim().normalize('NFC').toLowerCase() || []))];
}
