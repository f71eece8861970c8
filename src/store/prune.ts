/** Limits the size of the store. It keeps the latest gradings, their records, and the records of the latest preview. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Grading } from './grading.js';
import { gradingNumbers, gradingPath, gradingsFolder, readGrading } from './gradings.js';
import { recordsFolder } from './records.js';
import { namesIn } from './stored-file.js';
import { unreportedSince } from './unreported.js';

export const KEPT_GRADINGS = 20;

/** Call it only while holding the folder's lock. `storedAs` is the number of `latest`. A preview has none. */
export function prune(out: string, latest: Grading, storedAs?: number): void {
  for (const number of gradingNumbers(out).slice(0, -KEPT_GRADINGS)) {
    if (number !== unreportedSince(out)) rmSync(gradingPath(out, number), { force: true });
  }
  const needed = new Set(latest.records.map(({ name }) => name));
  for (const number of gradingNumbers(out).filter((each) => each !== storedAs)) {
    const grading = readGrading(out, number);
    // The grading may become readable again, and it is not known which records it needs. So keep them all.
    if (!grading) return;
    for (const { name } of grading.records) needed.add(name);
  }
  removeFrom(recordsFolder(out), (name) => name.endsWith('.json.gz') && !needed.has(name));
}

/** Removes the half-written files of a command that was killed. Call it only while holding the folder's lock. */
export function removeLeftovers(out: string): void {
  for (const folder of [recordsFolder(out), gradingsFolder(out)]) {
    removeFrom(folder, (name) => /\.json\.gz\.\d+$/.test(name));
  }
}

/**
 * The keys of the units of all kept gradings. A new record keeps the outcomes of these units, so that undoing a change
 * to the suite runs no test again.
 */
export function unitsInUse(out: string): string[] {
  return gradingNumbers(out).flatMap((number) => readGrading(out, number)?.tests.map(({ unit }) => unit) ?? []);
}

function removeFrom(folder: string, isUnwanted: (name: string) => boolean): void {
  for (const name of namesIn(folder).filter(isUnwanted)) rmSync(join(folder, name), { force: true });
}
