/**
 * A command stores a grading before it writes the pages and reports the changes, and it may fail or be killed in
 * between. So it first notes which grading was reported last, and removes that note only after its own report. While
 * the note exists, changes are counted from the grading in the note.
 */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { number } from '../core/model/schema.js';
import { type NumberedGrading, readGrading } from './gradings.js';
import { readStored, writeStored } from './stored-file.js';

const NoteSchema = z.object({ since: number });

/** The number of the last grading that was reported, if a command stopped before it reported a later one. */
export function unreportedSince(out: string): number | undefined {
  return readStored(notePath(out), NoteSchema)?.since;
}

/** The grading to count changes from. It is `current`, unless that was never reported. */
export function lastReported(out: string, current: NumberedGrading | undefined): NumberedGrading | undefined {
  const since = unreportedSince(out);
  if (since === undefined) return current;
  const grading = readGrading(out, since);
  return grading ? { number: since, grading } : current;
}

/** `work` stores a grading and reports its changes. Call this only while holding the folder's lock. */
export async function untilReported<T>(
  out: string,
  reported: NumberedGrading | undefined,
  work: () => Promise<T>,
): Promise<T> {
  if (reported) writeStored(notePath(out), { since: reported.number }, true);
  const result = await work();
  rmSync(notePath(out), { force: true });
  return result;
}

function notePath(out: string): string {
  return join(out, 'store', 'unreported.json.gz');
}
