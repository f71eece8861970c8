/** Commits some rows, and stops for a minute in a second change, after SQLite has had to write a part of it to the disk. */
import { writeSync } from 'node:fs';
import { Database } from '../../src/course/data/database.js';

const db = new Database(process.argv[2]);
db.transaction(() => {
  for (let at = 0; at < 5000; at++) db.run('INSERT INTO links VALUES (?, 1)', `person ${at}`.padEnd(100));
});
db.run('PRAGMA cache_size = 1');
db.transaction(() => {
  db.run('UPDATE links SET generation = 2');
  writeSync(1, 'written\n');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
  throw new Error('nobody killed this process');
});
