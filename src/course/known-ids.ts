/**
 * A student's work and link are stored under their id. When a roster is saved again, a spreadsheet may remove leading
 * zeros, and a person may move the columns. So the site keeps reading the column that it read first, and remembers whose
 * each id is.
 */
import * as z from 'zod';
import { type Data, string } from '../core/model/schema.js';
import { once } from '../core/once.js';
import { listed } from '../core/text/listed.js';
import { namesDiffer } from '../lms/compare-names.js';
import { normalizeId } from '../lms/match-rows.js';
import { type Database, optionalText } from './data/database.js';
import { readSetting, writeSetting } from './data/settings.js';
import { readCourse } from './file/read.js';
import type { Course, Person } from './model.js';

const KnownSchema = z.object({ id: string, name: optionalText, email: optionalText });

type Known = Data<typeof KnownSchema>;

/** Reads a course, and gives its students the ids that this data folder knows them by. */
export async function readKnownCourse(path: string, db: Database): Promise<Course> {
  const course = await readCourse(path, readSetting(db, 'roster-id-column'));
  const known = new Map(db.all(KnownSchema, 'SELECT id, name, email FROM students').map((each) => [each.id, each]));
  const students = studentsIn(course);
  const renamed = earlierIds(
    students.filter(({ id }) => !known.has(id)),
    [...known.values()].filter(({ id }) => !course.people.has(id)),
  );
  const people = [...course.people.values()].map((person): Person => {
    const id = renamed.get(person);
    if (id === undefined) return person;
    const key = person.key === person.id ? id : person.key;
    return { ...person, id, key, identifiers: [...person.identifiers, id.toLowerCase()] };
  });
  const pairs = [...renamed].map(([{ id }, earlier]) => `${id} for ${earlier}`);
  const taken = students.filter((person) => isSomebodyElse(person, known.get(person.id))).map(({ id }) => id);
  const warnings = [
    pairs.length > 0 &&
      `the roster now writes some ids in another way: ${listed(pairs)}. The site keeps the earlier ids`,
    taken.length > 0 &&
      `the roster now has another name for ${listed(taken, 10)}. If that is another person, they have the earlier one's work and link. Give them a new id`,
  ].filter((warning) => warning !== false);
  return {
    ...course,
    people: new Map(people.map((person) => [person.id, person])),
    warnings: [...course.warnings, ...warnings],
  };
}

export function rememberIds(course: Course, db: Database): void {
  db.transaction(() => {
    if (course.idHeader) writeSetting(db, 'roster-id-column', course.idHeader);
    for (const { id, name, email } of studentsIn(course))
      db.run('REPLACE INTO students VALUES (?, ?, ?)', id, name ?? null, email ?? null);
  });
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

/** One person may change their name, or their address. */
function isSomebodyElse({ name, email }: Person, earlier: Known | undefined): boolean {
  const hasSameEmail = email !== undefined && email.toLowerCase() === earlier?.email?.toLowerCase();
  return namesDiffer(name, earlier?.name) && !hasSameEmail;
}
