import * as z from 'zod';
import { LOCALES } from '../../core/messages/catalogue.js';
import { BaseSubmissionResultSchema } from '../../core/model/results.js';
import { boolean, type Data, number, string, strings } from '../../core/model/schema.js';
import { once } from '../../core/once.js';
import { type Database, flag, json } from './database.js';

export const UploadedFileSchema = z.object({ path: string, bytes: number, sha256: string });

const status = BaseSubmissionResultSchema.shape.status;

const SummarySchema = z.object({
  status,
  /** The points that aval gives by itself, before marks and lateness, and the most that it can give. */
  points: number.nullable(),
  maxPoints: number,
  /** The full grade. */
  maxScore: number,
  /**
   * The same attempt on the open tests alone. This is all that a student may see before the grades are released.
   * `isDoubtful` means that it has a time limit, or that some test has a judge error.
   */
  open: z.object({ status, passed: number, counted: number, failedChecks: number, isDoubtful: boolean }),
});

const ResultSchema = z.object({
  attempt: number,
  suiteVersion: string,
  isFinal: flag,
  summary: json(SummarySchema),
  runs: string,
  view: string,
});

/** What the receipt says about the files. `missing` has the ids of the exercises that they lack. */
const NotesSchema = z.object({ repairs: z.record(z.enum(LOCALES), strings), missing: strings });

const AttemptSchema = z.object({
  id: number,
  assignment: string,
  student: string,
  number,
  arrivedAt: number,
  files: json(z.array(UploadedFileSchema)),
  notes: json(NotesSchema),
  isFree: flag,
});

export type UploadedFile = Data<typeof UploadedFileSchema>;
export type UploadNotes = Data<typeof NotesSchema>;
export type ResultSummary = Data<typeof SummarySchema>;

/** How one attempt did on one version of the suite. */
export type AttemptResult = Data<typeof ResultSchema>;

/** An upload that the site has accepted. */
export interface Attempt extends Data<typeof AttemptSchema> {
  /** Oldest first. */
  readonly results: readonly AttemptResult[];
}

type NewAttempt = Omit<Attempt, 'id' | 'isFree' | 'results'>;

/** Oldest first. Without `student`, those of the whole class. */
export function attemptsOf(db: Database, assignment: string, student?: string): Attempt[] {
  return student === undefined
    ? select(db, 'assignment = ?', assignment)
    : select(db, 'assignment = ? AND student = ?', assignment, student);
}

export function findAttempt(db: Database, id: number): Attempt | undefined {
  return select(db, 'attempts.id = ?', id)[0];
}

/** Without `assignment`, in the whole course. */
export function studentsWithAttempts(db: Database, assignment?: string): string[] {
  const sql = 'SELECT DISTINCT student FROM attempts WHERE ?1 IS NULL OR assignment = ?1';
  return db.all(z.object({ student: string }), sql, assignment ?? null).map(({ student }) => student);
}

export function resultOf({ results }: Pick<Attempt, 'results'>, suiteVersion: string): AttemptResult | undefined {
  return results.find((result) => result.suiteVersion === suiteVersion);
}

/** Returns its id. */
export function addAttempt(db: Database, attempt: NewAttempt): number {
  const { assignment, student, number: position, arrivedAt, files, notes } = attempt;
  const sql = 'INSERT INTO attempts (assignment, student, number, arrived_at, files, notes) VALUES (?, ?, ?, ?, ?, ?)';
  return db.run(sql, assignment, student, position, arrivedAt, JSON.stringify(files), JSON.stringify(notes));
}

/** An attempt that is made free stays free. */
export function saveResult(db: Database, result: AttemptResult, makesFree: boolean): void {
  const { attempt, suiteVersion, isFinal, summary, runs, view } = result;
  db.quickTransaction(() => {
    const sql = `INSERT INTO results (attempt, suite, is_final, summary, runs, view) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
                 ON CONFLICT DO UPDATE SET is_final = ?3, summary = ?4, runs = ?5, view = ?6`;
    db.run(sql, attempt, suiteVersion, isFinal, JSON.stringify(summary), runs, view);
    if (makesFree) db.run('UPDATE attempts SET is_free = 1 WHERE id = ?', attempt);
  });
}

/** The tests of these results that did not end clearly will be run again. */
export function reopenResults(db: Database, results: readonly AttemptResult[]): void {
  db.transaction(() => {
    for (const { attempt, suiteVersion } of results)
      db.run('UPDATE results SET is_final = 0 WHERE attempt = ? AND suite = ?', attempt, suiteVersion);
  });
}

function select(db: Database, condition: string, ...values: (string | number)[]): Attempt[] {
  const resultsSql = `SELECT attempt, suite AS suiteVersion, is_final AS isFinal, summary, runs, view
                      FROM results JOIN attempts ON attempt = attempts.id WHERE ${condition} ORDER BY results.id`;
  const results = new Map<number, AttemptResult[]>();
  for (const result of db.all(ResultSchema, resultsSql, ...values))
    once(results, result.attempt, () => []).push(result);
  const sql = `SELECT id, assignment, student, number, arrived_at AS arrivedAt, files, notes, is_free AS isFree
               FROM attempts WHERE ${condition} ORDER BY id`;
  return db
    .all(AttemptSchema, sql, ...values)
    .map((attempt) => ({ ...attempt, results: results.get(attempt.id) ?? [] }));
}
