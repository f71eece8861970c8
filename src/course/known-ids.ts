/**
 * A student's work and link are stored under their id. When a roster is saved again, a spreadsheet may remove leading
 * zeros, and a person may move the columns. So the site keeps reading the column that it read first, and remembers whose
 * each id is.
 */
import * as z from 'zod';
import { InputError } from '../core/messages/errors.js';
import { type Data, string } from '../core/model/schema.js';
import { once } from '../core/once.js';
import { listed } from '../core/text/listed.js';
import { compareNames, namesDiffer } from '../lms/compare-names.js';
import { normalizeId } from '../lms/match-rows.js';
import { plainWords } from '../node/files/sheet.js';
import { shownPath } from '../suite/tree.js';
import { studentsWithAttempts } from './data/attempts.js';
import { type Database, optionalText } from './data/database.js';
import { readSetting, writeSetting } from './data/settings.js';
import { readCourse } from './file/read.js';
import type { Course, Person } from './model.js';

const KnownSchema = z.object({ id: string, name: optionalText, email: optionalText });

type Known = Data<typeof KnownSchema>;

/** Reads a course, and gives its students the ids that this data folder knows them by. */
export async function readKnownCourse(path: string, db: Database): Promise<Course> {
  const idHeader = readSetting(db, 'roster-id-column');
  const course = await readCourse(path, idHeader);
  const known = knownStudents(db);
  const renamed = earlierIds(
    studentsIn(course).filter(({ id }) => !known.has(id)),
    [...known.values()].filter(({ id }) => !course.people.has(id)),
  );
  const people = new Map(
    [...course.people.values()].map((person): [string, Person] => {
      const id = renamed.get(person);
      if (id === undefined) return [person.id, person];
      const key = person.key === person.id ? id : person.key;
      return [id, { ...person, id, key, identifiers: [...person.identifiers, id.toLowerCase()] }];
    }),
  );
  if (idHeader !== undefined && course.idHeader !== idHeader) {
    const authors = studentsWithAttempts(db);
    const lost = authors.filter((id) => !people.has(id));
    if (2 * lost.length > authors.length) {
      throw new InputError(
        `${shownPath(course.roster ?? path)}: the column "${idHeader}" is missing. The work of ${listed(lost)} is stored under its ids, so put it back`,
      );
    }
  }
  const pairs = [...renamed].map(([{ id }, earlier]) => `${id} for ${earlier}`);
  const note = `the roster now writes some ids in another way: ${listed(pairs)}. The site keeps the earlier ids`;
  return { ...course, people, warnings: [...course.warnings, ...(pairs.length > 0 ? [note] : [])] };
}

/** By id, the earlier name of each student who may now be another person. It stays until `rememberStudents` has them. */
export function changedNames(course: Course, db: Database): Map<string, string> {
  const known = knownStudents(db);
  return new Map(
    studentsIn(course).flatMap((person) => {
      const earlier = known.get(person.id);
      return earlier?.name && mayBeSomebodyElse(person, earlier) ? [[person.id, earlier.name]] : [];
    }),
  );
}

/** A changed name is left for an instructor to accept. */
export function rememberIds(course: Course, db: Database): void {
  const changed = changedNames(course, db);
  db.transaction(() => {
    if (course.idHeader) writeSetting(db, 'roster-id-column', course.idHeader);
    rememberStudents(
      db,
      studentsIn(course).filter(({ id }) => !changed.has(id)),
    );
  });
}

export function rememberStudents(db: Database, students: readonly Person[]): void {
  for (const { id, name, email } of students)
    db.run('REPLACE INTO students VALUES (?, ?, ?)', id, name ?? null, email ?? null);
}

function knownStudents(db: Database): Map<string, Known> {
  return new Map(db.all(KnownSchema, 'SELECT id, name, email FROM students').map((each) => [each.id, each]));
}

function studentsIn({ people }: Course): Person[] {
  return [...people.values()].filter(({ role }) => role === 'student');
}

/** Only where one new id differs from one earlier id by nothing but zeros, case or separators. */
function earlierIds(newcomers: readonly Person[], gone: readonly Known[]): Map<Person, string> {
  const groups = new Map<string, { newcomers: Person[]; gone: Known[] }>();
  const groupOf = ({ id }: Pick<Known, 'id'>) => once(groups, normalizeId(id), () => ({ newcomers: [], gone: [] }));
  for (const person of newcomers) groupOf(person).newcomers.push(person);
  for (const earlier of gone) groupOf(earlier).gone.push(earlier);
  const found = new Map<Person, string>();
  for (const {
    newcomers: [person, second],
    gone: [earlier, other],
  } of groups.values())
    if (person && earlier && !second && !other && !isSomebodyElse(person, earlier)) found.set(person, earlier.id);
  return found;
}

/** One person may change their name, or their address. Two people may share a family name. */
function mayBeSomebodyElse(person: Person, earlier: Known): boolean {
  if (!person.name || !earlier.name || hasSameEmail(person, earlier)) return false;
  return person.email && earlier.email
    ? plainWords(person.name) !== plainWords(earlier.name)
    : compareNames(person.name, earlier.name) !== 'same';
}

function isSomebodyElse(person: Person, earlier: Known): boolean {
  return namesDiffer(person.name, earlier.name) && !hasSameEmail(person, earlier);
}

function hasSameEmail({ email }: Person, earlier: Known): boolean {
  return email !== undefined && email.toLowerCase() === earlier.email?.toLowerCase();
}
