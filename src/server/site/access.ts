/** Who may use a route. Every route that is not public starts by calling `signedIn`. */
import { type Assignment, type Person, ROLES, type Role } from '../../course/model.js';
import { notFound, Refusal } from './refusal.js';
import type { Visit } from './site.js';

export const ANYONE: readonly Role[] = ROLES;
export const STUDENTS: readonly Role[] = ['student'];
export const STAFF: readonly Role[] = ['marker', 'instructor'];
export const INSTRUCTORS: readonly Role[] = ['instructor'];

/** The visitor. It throws unless they have one of these roles. */
export function signedIn(visit: Visit, roles: readonly Role[]): Person {
  const { visitor } = visit.var;
  if (!visitor) throw new Refusal(401, (m) => m.signInFirst);
  if (!roles.includes(visitor.role)) throw new Refusal(403, (m) => m.notAllowed);
  return visitor;
}

/** The assignment in the address. For a student, it does not exist before it opens. */
export function assignmentIn(visit: Visit, roles: readonly Role[]): { person: Person; assignment: Assignment } {
  const person = signedIn(visit, roles);
  const { course, now } = visit.var.site.running;
  const assignment = course.assignments.find(({ id }) => id === visit.req.param('assignment'));
  if (!assignment) throw notFound();
  if (person.role === 'student' && now() < (assignment.opens?.toMillis() ?? 0))
    throw new Refusal(403, (m) => m.notOpen);
  return { person, assignment };
}
