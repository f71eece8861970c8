/** What the staff did, with who did it and why. A student's extension or override is the latest entry of its kind. */
import * as z from 'zod';
import { boolean, type Data, number, string, variant } from '../../core/model/schema.js';
import { RELEASES } from './assignments.js';
import { type Database, json, optionalText } from './database.js';

/**
 * At most one of `excused`, `score` and `adjust` is present. `outOf` is the full grade at the time. The student reads
 * `comment`.
 */
export const OverrideSchema = z.object({
  excused: boolean.optional(),
  score: number.optional(),
  adjust: number.optional(),
  outOf: number.optional(),
  comment: string.optional(),
});

const ActionSchema = z.discriminatedUnion('kind', [
  // About one student. Each replaces the earlier one of its kind, and one with no value removes it.
  variant('extension', { until: number.optional() }),
  variant('extra-attempts', { count: number }),
  variant('counting-attempt', { number: number.optional(), entry: string.optional() }),
  variant('override', OverrideSchema.shape),
  variant('link-revoked', {}),
  variant('name-accepted', {}),
  // About an assignment
  variant('release', { to: z.enum(RELEASES) }),
  variant('regraded', {}),
  // About the course
  variant('reloaded', {}),
]);

const EntrySchema = z.object({
  at: number,
  /** The id of who did it. It is empty for a command on the server. */
  staff: string,
  assignment: optionalText,
  student: optionalText,
  action: json(ActionSchema),
  reason: string,
});

export type Action = Data<typeof ActionSchema>;
export type Override = Data<typeof OverrideSchema>;

export interface HistoryEntry extends Pick<Data<typeof EntrySchema>, 'at' | 'staff' | 'action' | 'reason'> {
  readonly assignment?: string;
  readonly student?: string;
}

export function addToHistory(db: Database, { at, staff, assignment, student, action, reason }: HistoryEntry): void {
  const sql = 'INSERT INTO history (at, staff, assignment, student, action, reason) VALUES (?, ?, ?, ?, ?, ?)';
  db.run(sql, at, staff, assignment ?? null, student ?? null, JSON.stringify(action), reason);
}

/** Oldest first. Without `assignment`, the entries that are about no assignment. */
export function historyOf(db: Database, assignment?: string, student?: string): HistoryEntry[] {
  const select = 'SELECT at, staff, assignment, student, action, reason FROM history WHERE assignment IS ?';
  return student === undefined
    ? db.all(EntrySchema, `${select} ORDER BY id`, assignment ?? null)
    : db.all(EntrySchema, `${select} AND student = ? ORDER BY id`, assignment ?? null, student);
}
