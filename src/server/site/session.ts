import { endSession, ownerOfSession, SESSION_MS, startSession } from '../../course/data/sign-ins.js';
import type { Person } from '../../course/model.js';
import { findPerson } from '../../course/people.js';
import { readCookie, removeCookie, writeCookie } from './cookies.js';
import type { Visit } from './site.js';

/** The role is looked up for each request, so a change to the course applies at once. */
export function visitorOf(visit: Visit): Person | undefined {
  const { running } = visit.var.site;
  const token = readCookie(visit, 'session');
  const id = token && ownerOfSession(running.data.db, token, running.now());
  return id ? findPerson(running, id) : undefined;
}

export function signIn(visit: Visit, { id }: Person, by: 'link' | 'oidc' | 'lti'): void {
  const { data, now, log } = visit.var.site.running;
  const earlier = readCookie(visit, 'session');
  if (earlier) endSession(data.db, earlier);
  writeCookie(visit, 'session', startSession(data.db, id, now()), SESSION_MS);
  log('info', 'signed in', { person: id, by });
}

export function signOut(visit: Visit): void {
  endSession(visit.var.site.running.data.db, readCookie(visit, 'session') ?? '');
  removeCookie(visit, 'session');
}
