/**
 * SQLite, compiled to WebAssembly. This build locks a database by making the folder `NAME.lock`, which has two effects.
 * The folder stays after a crash. And SQLite takes its own folder for another writer's, so it would never undo a half
 * written change from an ordinary journal. So the database uses a write-ahead log, which needs no such check, and only
 * the process that holds the data folder's lock opens it.
 */
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import sqlite from 'node-sqlite3-wasm';
import * as z from 'zod';
import { describeError, InputError } from '../../core/messages/errors.js';
import { packagePath } from '../../node/files/package.js';

type Value = string | number | boolean | null;

/** SQLite has no booleans. */
export const flag = z.number().transform((value) => value !== 0);

export const optionalText = z
  .string()
  .nullable()
  .transform((text) => text ?? undefined);

/** A column that holds JSON. */
export function json<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess((text) => JSON.parse(String(text)), schema);
}

export class Database {
  readonly #sqlite: sqlite.Database;

  /** Opens or creates the file, and brings it to the newest schema. Migration N makes schema version N. */
  constructor(path: string, migrations: readonly string[] = readMigrations()) {
    rmSync(`${path}.lock`, { recursive: true, force: true });
    this.#sqlite = new sqlite.Database(path);
    try {
      this.#sqlite.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
      this.#migrate(path, migrations);
    } catch (error) {
      this.close();
      if (error instanceof InputError) throw error;
      throw new InputError(`${path}: cannot be opened (${describeError(error)}). If it is damaged, restore a backup`);
    }
  }

  all<Row>(schema: z.ZodType<Row>, sql: string, ...values: Value[]): Row[] {
    return this.#sqlite.all(sql, values).map((row) => schema.parse(row));
  }

  get<Row>(schema: z.ZodType<Row>, sql: string, ...values: Value[]): Row | undefined {
    return this.all(schema, sql, ...values)[0];
  }

  /** Outside a transaction, the change is on the disk when this returns. Returns the id of an added row. */
  run(sql: string, ...values: Value[]): number {
    return Number(this.#sqlite.run(sql, values).lastInsertRowid);
  }

  /** `work` must not be asynchronous. */
  transaction<T>(work: () => T): T {
    if (this.#sqlite.inTransaction) return work();
    this.#sqlite.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.#sqlite.exec('COMMIT');
      return result;
    } catch (error) {
      if (this.#sqlite.inTransaction) this.#sqlite.exec('ROLLBACK');
      throw error;
    }
  }

  /**
   * A transaction that does not wait for the disk, since all requests wait with it. It survives a crash of aval, but may
   * be lost whole in a power cut. Use it only for what can be done again.
   */
  quickTransaction(work: () => void): void {
    this.#sqlite.exec('PRAGMA synchronous = NORMAL');
    try {
      this.transaction(work);
    } finally {
      this.#sqlite.exec('PRAGMA synchronous = FULL');
    }
  }

  /** Writes the database, as it is now, to a new file. */
  copyTo(path: string): void {
    this.run('VACUUM INTO ?', path);
  }

  close(): void {
    if (this.#sqlite.isOpen) this.#sqlite.close();
  }

  #migrate(path: string, migrations: readonly string[]): void {
    const version = this.get(z.object({ user_version: z.number() }), 'PRAGMA user_version')?.user_version ?? 0;
    if (version > migrations.length)
      throw new InputError(`${path}: written by a newer aval. Install that version to use this folder`);
    if (version === migrations.length) return;
    if (version > 0) {
      rmSync(`${path}.version-${version}`, { force: true });
      this.copyTo(`${path}.version-${version}`);
    }
    this.transaction(() => {
      for (const sql of migrations.slice(version)) this.#sqlite.exec(sql);
      this.#sqlite.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }
}

/** A released migration must never change. Add a new one. */
export function readMigrations(): string[] {
  const folder = packagePath('dist/migrations');
  return readdirSync(folder)
    .sort()
    .map((name) => readFileSync(join(folder, name), 'utf8'));
}
