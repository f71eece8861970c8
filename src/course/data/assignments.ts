import * as z from 'zod';
import { InputError } from '../../core/messages/errors.js';
import { type Data, string } from '../../core/model/schema.js';
import { type Database, optionalText } from './database.js';

/** Grades that are `hidden` were shown before. Uploads then stay closed, since students have seen the hidden verdicts. */
export const RELEASES = ['none', 'shown', 'hidden'] as const;

export type Release = (typeof RELEASES)[number];

/** `nextVersion` is that of a changed suite, which waits for an instructor to apply it. */
const StateSchema = z.object({ suiteVersion: string, nextVersion: optionalText, release: z.enum(RELEASES) });

/** What the site stores about an assignment. The rest is in the course file. */
export type AssignmentState = Data<typeof StateSchema>;

export function findState(db: Database, id: string): AssignmentState | undefined {
  const sql = 'SELECT suite AS suiteVersion, next_suite AS nextVersion, release FROM assignments WHERE id = ?';
  return db.get(StateSchema, sql, id);
}

export function stateOf(db: Database, id: string): AssignmentState {
  const state = findState(db, id);
  if (state) return state;
  throw new InputError(`the site has not read the assignment ${id} yet`);
}

export function setSuites(db: Database, id: string, version: string, nextVersion?: string): void {
  db.run(
    `INSERT INTO assignments (id, suite, next_suite) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET suite = excluded.suite, next_suite = excluded.next_suite`,
    id,
    version,
    nextVersion ?? null,
  );
}

export function setRelease(db: Database, id: string, release: Release): void {
  db.run('UPDATE assignments SET release = ? WHERE id = ?', release, id);
}

export function assignmentsWithAttempts(db: Database): string[] {
  return db.all(z.object({ id: string }), 'SELECT DISTINCT assignment AS id FROM attempts').map(({ id }) => id);
}

/** A suite that has moved keeps its version, and gets a new copy. */
export function addSuite(db: Database, version: string, copy: string): void {
  db.run('INSERT INTO suites VALUES (?, ?) ON CONFLICT DO UPDATE SET copy = excluded.copy', version, copy);
}

export function copyOf(db: Database, version: string): string {
  const suite = db.get(z.object({ copy: string }), 'SELECT copy FROM suites WHERE version = ?', version);
  if (suite) return suite.copy;
  throw new InputError(`the data folder has no copy of the suite ${version}. Restore it from a backup`);
}
