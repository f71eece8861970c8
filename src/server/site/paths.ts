/** The site's addresses. */
import type { Assignment } from '../../course/model.js';

type Named = Pick<Assignment, 'id'>;

export function assignmentPath({ id }: Named, rest = ''): string {
  return `/assignments/${encodeURIComponent(id)}${rest}`;
}

export function staffPath({ id }: Named, rest = ''): string {
  return `/staff/${encodeURIComponent(id)}${rest}`;
}

/** A student's id may be any text, such as `..`, so it is not a part of the path. */
export function studentPath(assignment: Named, student: string): string {
  return staffPath(assignment, `/student?${new URLSearchParams({ id: student })}`);
}

export function attemptPath(attempt: number, rest = ''): string {
  return `/attempts/${attempt}${rest}`;
}
