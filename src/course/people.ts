/** The people of a course. They come from the course file and its roster, and from the LMS if there is one. */
import { compareText } from '../core/text/natural-order.js';
import type { CourseContext } from './context.js';
import { lmsMembers } from './data/lms.js';
import { identifiersFrom } from './file/people.js';
import type { Person } from './model.js';

type Context = Pick<CourseContext, 'course' | 'data'>;

/**
 * By id. The course file decides the role of anyone who is in it. If it has a roster, the LMS adds no students. If it
 * has staff, the LMS adds no instructors, because Moodle calls its assistants instructors too.
 */
export function peopleOf({ course, data }: Context): ReadonlyMap<string, Person> {
  if (!course.lti) return course.people;
  const people = new Map(course.people);
  const hasStaff = [...people.values()].some(({ role }) => role !== 'student');
  for (const { person: id, role: inLms, name, email } of lmsMembers(data.db)) {
    const role = hasStaff && inLms === 'instructor' ? 'marker' : inLms;
    if (role && !people.has(id) && !(course.roster && role === 'student'))
      people.set(id, { id, role, name, email, identifiers: identifiersFrom([id, email]) });
  }
  return people;
}

export function findPerson(context: Context, id: string): Person | undefined {
  return context.course.people.get(id) ?? peopleOf(context).get(id);
}

/** Sorted by id. */
export function studentsOf(context: Context): Person[] {
  return [...peopleOf(context).values()]
    .filter(({ role }) => role === 'student')
    .sort((a, b) => compareText(a.id, b.id));
}

/** Those whom another service may know by this text. A sign-in must be refused unless there is exactly one. */
export function peopleKnownAs(people: Iterable<Person>, text: string): Person[] {
  const [wanted = ''] = identifiersFrom([text]);
  return [...people].filter(({ identifiers }) => identifiers.includes(wanted));
}
