import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { Database, readMigrations } from '../../src/course/data/database.js';
import { ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

const MIGRATIONS = readMigrations();
const newPath = () => join(folderWith(), 'course.db');

function rowsIn(path: string, sql: string, migrations = MIGRATIONS) {
  const db = new Database(path, migrations);
  try {
    return db.all(z.any(), sql);
  } finally {
    db.close();
  }
}

test('a migration keeps the rows and the old file, and an older aval then refuses the database', () => {
  const path = newPath();
  rowsIn(path, "INSERT INTO links VALUES ('s1', 2)");
  const newer = [...MIGRATIONS, "ALTER TABLE links ADD COLUMN note TEXT DEFAULT 'none'"];
  expect(rowsIn(path, 'SELECT * FROM links', newer)).toEqual([{ person: 's1', generation: 2, note: 'none' }]);
  expect(rowsIn(path, 'PRAGMA user_version', newer)).toEqual([{ user_version: newer.length }]);
  expect(rowsIn(`${path}.version-${MIGRATIONS.length}`, 'SELECT * FROM links')).toEqual([
    { person: 's1', generation: 2 },
  ]);
  expect(() => new Database(path)).toThrow('written by a newer aval');
});

test('a migration that fails half way changes nothing', () => {
  const path = newPath();
  rowsIn(path, "INSERT INTO links VALUES ('s1', 2)");
  expect(() => new Database(path, [...MIGRATIONS, 'DELETE FROM links', 'SELECT * FROM absent'])).toThrow(
    'no such table',
  );
  expect(rowsIn(path, 'SELECT person FROM links')).toEqual([{ person: 's1' }]);
});

test('a file that is no database is refused, and is left as it is', () => {
  const path = newPath();
  const text = 'id,name\n'.repeat(100);
  writeFileSync(path, text);
  expect(() => new Database(path)).toThrow(/cannot be opened .*restore a backup/);
  expect(readFileSync(path, 'utf8')).toBe(text);
});

test('after a kill in the middle of a large change, that change is gone and the one before it is there', async () => {
  const path = newPath();
  const running = execa(process.execPath, ['--import=tsx', 'test/course/half-written.ts', path], {
    cwd: ROOT,
    reject: false,
  });
  await once(running.stdout, 'data');
  running.kill('SIGKILL');
  await running;
  expect(rowsIn(path, 'SELECT count(*) AS rows, max(generation) AS most FROM links')).toEqual([
    { rows: 5000, most: 1 },
  ]);
  expect(rowsIn(path, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
});
