/** What the site knows of the course in the LMS: its people, its columns of grades, and the grades that it was sent. */
import * as z from 'zod';
import { type Data, number, string } from '../../core/model/schema.js';
import { ROLES } from '../model.js';
import { type Database, optionalText } from './database.js';

const MemberSchema = z.object({
  userId: string,
  /** The id on this site. */
  person: string,
  /** Null for someone who has left the course. */
  role: z.enum(ROLES).nullable(),
  name: optionalText,
  email: optionalText,
});

const SentScoreSchema = z.object({ userId: string, score: number.nullable(), maxScore: number, sentAt: number });

export type LmsMember = Data<typeof MemberSchema>;
export type SentScore = Data<typeof SentScoreSchema>;

export function lmsMembers(db: Database): LmsMember[] {
  return db.all(MemberSchema, 'SELECT user_id AS userId, person, role, name, email FROM lms_members');
}

export function saveLmsMember(db: Database, { userId, person, role, name, email }: LmsMember): void {
  db.run('REPLACE INTO lms_members VALUES (?, ?, ?, ?, ?)', userId, person, role, name ?? null, email ?? null);
}

export function removeLmsMember(db: Database, person: string): void {
  db.run('DELETE FROM lms_members WHERE person = ?', person);
}

export function lmsColumns(db: Database, assignment: string): string[] {
  const sql = 'SELECT url FROM lms_columns WHERE assignment = ?';
  return db.all(z.object({ url: string }), sql, assignment).map(({ url }) => url);
}

export function saveLmsColumn(db: Database, assignment: string, url: string): void {
  db.run('REPLACE INTO lms_columns VALUES (?, ?)', url, assignment);
}

export function sentScores(db: Database, url: string): SentScore[] {
  const sql = 'SELECT user_id AS userId, score, max_score AS maxScore, sent_at AS sentAt FROM lms_scores WHERE url = ?';
  return db.all(SentScoreSchema, sql, url);
}

export function saveSentScore(db: Database, url: string, { userId, score, maxScore, sentAt }: SentScore): void {
  db.run('REPLACE INTO lms_scores VALUES (?, ?, ?, ?, ?)', url, userId, score, maxScore, sentAt);
}
