import * as z from 'zod';
import { InputError } from '../../core/messages/errors.js';
import { type Data, number, string } from '../../core/model/schema.js';
import { type Database, flag, optionalText } from './database.js';

/** `suite` and `nextSuite` are versions. */
const StateSchema = z.object({ suite: string, nextSuite: optionalText, isReleased: flag });
const StoredSuiteSchema = z.object({ copy: string, copiedAt: number });

/** What the site stores about an assignment. The rest is in the course file. */
export type AssignmentState = Data<typeof StateSchema>;

export function findState(db: Database, id: string): AssignmentState | undefined {
  const sql = 'SELECT suite, next_suite AS nextSuite, is_released AS isReleased FROM assignments WHERE id = ?';
  return db.get(StateSchema, sql, id);
}

export function stateOf(db: Database, id: string): AssignmentState {
  const state = findState(db, id);
  if (state) return state;
  throw new InputError(`the site has not read the assignment ${id} yet`);
}

export function setSuites(db: Database, id: string, suite: string, nextSuite?: string): void {
  db.run(
    `INSERT INTO assignments (id, suite, next_suite) VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET suite = excluded.suite, next_suite = excluded.next_suite`,
    id,
    suite,
    nextSuite ?? null,
  );
}

export function setReleased(db: Database, id: string, isReleased: boolean): void {
  db.run('UPDATE assignments SET is_released = ? WHERE id = ?', isReleased, id);
}

export function assignmentsWithAttempts(db: Database): string[] {
  return db.all(z.object({ id: string }), 'SELECT DISTINCT assignment AS id FROM attempts').map(({ id }) => id);
}

export function findSuite(db: Database, version: string): Data<typeof StoredSuiteSchema> | undefined {
  return db.get(StoredSuiteSchema, 'SELECT copy, copied_at AS copiedAt FROM suites WHERE version = ?', version);
}

/** A suite that has moved keeps its version, and gets a new copy. */
export function addSuite(db: Database, version: string, copy: string, at: number): void {
  db.run('INSERT INTO suites VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET copy = excluded.copy', version, copy, at);
}

export function copyOf(db: Database, version: string): string {
  const suite = findSuite(db, version);
  if (suite) return suite.copy;
  throw new InputError(`the data folder has no copy of the suite ${version}. Restore it from a backup`);
}
