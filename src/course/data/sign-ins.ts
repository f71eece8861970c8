/** Personal links and sessions. A link is computed from a secret, so the staff can export it at any time. */
import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import * as z from 'zod';
import { number, string } from '../../core/model/schema.js';
import type { Database } from './database.js';
import { readSetting, writeSetting } from './settings.js';

export const SESSION_MS = 14 * 24 * 3600_000;
const MAX_SESSIONS_PER_PERSON = 20;
const TOKEN_BYTES = 24;

/** Returns a function that gives the token of a person's link. */
export function linkTokens(db: Database): (person: string) => string {
  const secret = readSetting(db, 'link-secret') ?? writeSetting(db, 'link-secret', randomBytes(32).toString('hex'));
  const rows = db.all(z.object({ person: string, generation: number }), 'SELECT person, generation FROM links');
  const generations = new Map(rows.map(({ person, generation }) => [person, generation]));
  return (person) =>
    createHmac('sha256', secret)
      .update(`${generations.get(person) ?? 0} ${person}`)
      .digest()
      .subarray(0, TOKEN_BYTES)
      .toString('hex');
}

export function ownerOfLink(db: Database, token: string, people: Iterable<string>): string | undefined {
  const given = Buffer.from(token);
  if (given.length !== 2 * TOKEN_BYTES) return undefined;
  const tokenOf = linkTokens(db);
  return [...people].find((person) => timingSafeEqual(Buffer.from(tokenOf(person)), given));
}

/** The person gets a new link, and is signed out everywhere. */
export function revokeLink(db: Database, person: string): void {
  db.transaction(() => {
    db.run('INSERT INTO links VALUES (?, 1) ON CONFLICT DO UPDATE SET generation = generation + 1', person);
    db.run('DELETE FROM sessions WHERE person = ?', person);
  });
}

/** Returns the token for the cookie. Only its hash is stored. */
export function startSession(db: Database, person: string, now: number): string {
  const token = randomBytes(32).toString('base64url');
  db.quickTransaction(() => {
    db.run('INSERT INTO sessions VALUES (?, ?, ?)', hashOf(token), person, now + SESSION_MS);
    db.run(
      `DELETE FROM sessions WHERE person = ?1 AND rowid NOT IN
         (SELECT rowid FROM sessions WHERE person = ?1 ORDER BY rowid DESC LIMIT ${MAX_SESSIONS_PER_PERSON})`,
      person,
    );
  });
  return token;
}

export function ownerOfSession(db: Database, token: string, now: number): string | undefined {
  const sql = 'SELECT person FROM sessions WHERE token_hash = ? AND expires_at > ?';
  return db.get(z.object({ person: string }), sql, hashOf(token), now)?.person;
}

export function endSession(db: Database, token: string): void {
  db.run('DELETE FROM sessions WHERE token_hash = ?', hashOf(token));
}

function hashOf(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}
