/**
 * A student's work and link are stored under their id. When a roster is saved again, a spreadsheet may remove leading
 * zeros, and a person may move the columns. Such a student keeps the id that the site already knows.
 */
import * as z from 'zod';
import { string } from '../core/model/schema.js';
import { once } from '../core/once.js';
import { listed } from '../core/text/listed.js';
import { normalizeId } from '../lms/match-rows.js';
import type { Database } from './data/database.js';
import type { Course, Person } from './model.js';

/** It also stores the ids of the students who are new. */
export function withKnownIds(course: Course, db: Database): Course {
  const known = new Set(db.all(z.object({ id: string }), 'SELECT id FROM students').map(({ id }) => id));
  const students = [...course.people.values()].filter(({ role }) => role === 'student');
  const newcomers = students.filter(({ id }) => !known.has(id));
  const gone = [...known].filter((id) => !course.people.has(id));
  const renamed = earlierIds(newcomers, gone);
  db.transaction(() => {
    for (const person of newcomers) if (!renamed.has(person)) db.run('INSERT INTO students VALUES (?)', person.id);
  });
  if (renamed.size === 0) return course;
  const people = [...course.people.values()].map((person): Person => {
    const id = renamed.get(person);
    if (id === undefined) return person;
    return {
      ...person,
      id,
      key: person.key === person.id ? id : person.key,
      identifiers: [...person.identifiers, id.toLowerCase()],
    };
  });
  const pairs = listed([...renamed].map(([{ id }, earlier]) => `${id} for ${earlier}`));
  const warning = `the roster now has other ids for some students: ${pairs}. They keep their earlier ids`;
  return {
    ...course,
    people: new Map(people.map((person) => [person.id, person])),
    warnings: [...course.warnings, warning],
  };
}

/** Only where one newcomer fits one earlier id, and the reverse. */
function earlierIds(newcomers: readonly Person[], gone: readonly string[]): Map<Person, string> {
  const byText = new Map<string, Set<Person>>();
  for (const person of newcomers)
    for (const text of person.identifiers) once(byText, normalizeId(text), () => new Set()).add(person);
  const fits = new Map<Person, string[]>();
  for (const id of gone) {
    const [person, other] = byText.get(normalizeId(id)) ?? [];
    if (person && !other) once(fits, person, () => []).push(id);
  }
  return new Map(
    [...fits].flatMap(([person, [id, other]]) => (id !== undefined && other === undefined ? [[person, id]] : [])),
  );
}
