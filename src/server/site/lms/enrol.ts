/** Matches the members of the LMS's course to the people of the site. A doubt is refused: a wrong match moves grades. */
import type { CourseContext } from '../../../course/context.js';
import { type LmsMember, lmsMembers, saveLmsMember } from '../../../course/data/lms.js';
import type { Course } from '../../../course/model.js';
import { peopleKnownAs } from '../../../course/people.js';
import { SignInRefused } from '../../identity/errors.js';
import type { Member } from '../../identity/lti/member.js';

type Context = Pick<CourseContext, 'course' | 'data'>;

/** Stores the member of a launch. Returns their id on the site, and whether anything changed. */
export function enrol({ course, data }: Context, member: Member): { id: string; hasChanged: boolean } {
  const known = lmsMembers(data.db);
  const matched = match(course, known, member);
  if (typeof matched === 'string') {
    // Someone who was on the staff must not keep that role through an old session.
    const earlier = known.find(({ userId }) => userId === member.userId);
    if (earlier && earlier.role !== member.role) saveLmsMember(data.db, { ...earlier, role: null });
    throw new SignInRefused(matched);
  }
  const hasChanged = !known.some((other) => isSame(other, matched));
  if (hasChanged) saveLmsMember(data.db, matched);
  return { id: matched.person, hasChanged };
}

/** Stores the LMS's whole list of members. Returns why some of them were left out. */
export function enrolAll({ course, data }: Context, members: readonly Member[]): string[] {
  const known = lmsMembers(data.db);
  const present = new Set(members.filter(({ role }) => role !== 'other').map(({ userId }) => userId));
  const problems: string[] = [];
  data.db.transaction(() => {
    for (const gone of known.filter(({ userId }) => !present.has(userId)))
      saveLmsMember(data.db, { ...gone, role: null });
    for (const member of members.filter(({ userId }) => present.has(userId))) {
      const earlier = known.find(({ userId }) => userId === member.userId);
      // Moodle's list calls an assistant a student. Only a launch can take away a role of the staff.
      if (member.role === 'student' && earlier?.role && earlier.role !== 'student') continue;
      const matched = match(course, known, member);
      if (typeof matched === 'string') problems.push(`${member.name ?? member.userId}: ${matched}`);
      else {
        saveLmsMember(data.db, matched);
        if (!earlier) known.push(matched);
      }
    }
  });
  return problems;
}

/**
 * Returns the reason if there is no match. An account keeps the person that it first matched, and no other account can
 * take that person. Some LMSs let people edit their own ID number or address.
 */
function match(course: Course, known: readonly LmsMember[], member: Member): LmsMember | string {
  const { userId, role, name, email } = member;
  const field = course.lti?.id ?? 'userId';
  if (role === 'other') return 'this account is neither a student nor one of the staff in the LMS';
  const value = member[field];
  const listed = value === undefined ? [] : peopleKnownAs(course.people.values(), value);
  const earlier = known.find((other) => other.userId === userId)?.person;
  // The staff often lack the field. The LMS's own number could equal a student's id, so it gets a prefix.
  const person =
    earlier ?? listed[0]?.id ?? value?.normalize('NFC') ?? (role === 'student' ? undefined : `lms-${userId}`);
  if (person === undefined) return `the LMS did not send the field "${field}" for this account`;
  if (earlier === undefined && listed.length > 1) return `several people in the course are known as "${value}"`;
  const own = course.people.get(person);
  if (role === 'student' && course.roster && !own) return `"${person}" is not on the roster`;
  if (role === 'student' && own && own.role !== 'student')
    return `"${person}" is on the staff, but is a student in the LMS`;
  if (role !== 'student' && own?.role === 'student')
    return `"${person}" is on the roster, but is on the staff in the LMS`;
  if (known.some((other) => other.person === person && other.userId !== userId))
    return `another account of the LMS is already known as "${person}"`;
  return { userId, person, role, name, email };
}

function isSame(a: LmsMember, b: LmsMember): boolean {
  return a.userId === b.userId && a.role === b.role && a.name === b.name && a.email === b.email;
}
