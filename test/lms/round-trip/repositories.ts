/** A model of a course that collects one repository for each student or team. It shares no code with aval. */
import { stringify } from 'csv-stringify/sync';
import type { Class, Student } from './classes.js';

/** `prefix` stands before the number in a student's id. */
export function repositories({ hasTeams, students }: Class, prefix: string) {
  const slug = (name: string) => (name.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join('-');
  const nameOf = ({ id, group }: Student) => (hasTeams && group ? slug(group.name) : prefix + id);
  const owners = students.flatMap((student) => (student.work ? [{ ...student.work, name: nameOf(student) }] : []));
  const isId = (name: string) => students.some(({ id }) => prefix + id === name);
  const isGroup = (name: string) => students.some(({ group }) => group && slug(group.name) === name);
  const names = [...new Set(owners.map(({ name }) => name))];
  const isMixed = hasTeams && students.some(({ group, work }) => work && !group);
  const plain = ({ group }: Student) => slug(group?.name.normalize('NFD').replace(/\p{M}/gu, '') ?? '');
  return {
    download: Object.fromEntries(
      owners.map(({ name, fileName, source }) => [`lab-submissions/lab-${name}/${fileName}`, source]),
    ),
    roster: stringify([
      ['id', 'name', 'team'],
      ...students.map(({ id, first, last, group }) => [prefix + id, `${first} ${last}`, group?.name]),
    ]),
    /** Two repositories or two teams cannot have one name. Teams and students cannot both have numbers for names. */
    isPossible:
      new Set(students.map(({ group }) => group)).size === new Set(students.map(({ group }) => group?.name)).size &&
      names.length === new Set(owners.map(({ score }) => score)).size &&
      !(isMixed && names.some((name) => isGroup(name) && /^\d+$/.test(name))),
    /** Whether aval may ask for a review: all names fit both a student and a team, or two teams have similar names. */
    isUnclear: (student: Student) =>
      names.every((name) => isId(name) && isGroup(name)) ||
      (hasTeams && students.some((other) => other.group !== student.group && plain(other) === plain(student))),
  };
}
