import * as z from 'zod';
import { string } from '../../core/model/schema.js';
import type { Database } from './database.js';

/** `address` is where the site last listened. */
type Setting = 'address' | 'link-secret' | 'lti-key' | 'lms-members-url' | 'roster-id-column';

export function readSetting(db: Database, name: Setting): string | undefined {
  return db.get(z.object({ value: string }), 'SELECT value FROM settings WHERE name = ?', name)?.value;
}

export function writeSetting(db: Database, name: Setting, value: string): string {
  if (readSetting(db, name) !== value) db.run('REPLACE INTO settings VALUES (?, ?)', name, value);
  return value;
}
