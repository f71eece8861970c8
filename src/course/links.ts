import { compareText } from '../core/text/natural-order.js';
import type { CourseContext } from './context.js';
import { addToHistory, type HistoryEntry } from './data/history.js';
import { removeLmsMember } from './data/lms.js';
import { linkTokens, revokeLink } from './data/sign-ins.js';
import type { Person } from './model.js';
import { peopleOf } from './people.js';

type Context = Pick<CourseContext, 'course' | 'data' | 'now'>;

export interface PersonalLink extends Pick<Person, 'id' | 'name' | 'email' | 'role'> {
  readonly link: string;
}

/** The staff come first. `origin` is the site's address. */
export function linksOf(context: Context, origin: string): PersonalLink[] {
  const tokenOf = linkTokens(context.data.db);
  const rank = ({ role }: Person): number => Number(role === 'student');
  return [...peopleOf(context).values()]
    .sort((a, b) => rank(a) - rank(b) || compareText(a.id, b.id))
    .map(({ id, name, email, role }) => ({ id, name, email, role, link: `${origin}/link/${tokenOf(id)}` }));
}

/** The header, and a row for each person. */
export function linkRows(links: readonly PersonalLink[]): (string | undefined)[][] {
  const rows = links.map(({ id, name, email, role, link }) => [id, name, email, role, link]);
  return [['id', 'name', 'email', 'role', 'link'], ...rows];
}

/** Someone in the course file is also matched to an account of the LMS anew, in case the wrong one was taken. */
export function revokeAccess(
  { course, data: { db }, now }: Context,
  id: string,
  author: Pick<HistoryEntry, 'staff' | 'reason'>,
): void {
  db.transaction(() => {
    revokeLink(db, id);
    if (course.people.has(id)) removeLmsMember(db, id);
    addToHistory(db, { ...author, at: now(), student: id, action: { kind: 'link-revoked' } });
  });
}
