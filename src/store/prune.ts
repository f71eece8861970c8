/** What bounds the store: it keeps the latest gradings, the records that they name, and those of the run just ended. */
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Grading } from './grading.js';
import { gradingNumbers, gradingPath, gradingsFolder, readGrading } from './gradings.js';
import { recordsFolder } from './records.js';

export const KEPT_GRADINGS = 20;

/** Call it only under the folder's lock. `latest` may be a preview, which is stored nowhere. */
export function prune(out: string, latest: Grading): void {
  for (const number of gradingNumbers(out).slice(0, -KEPT_GRADINGS)) rmSync(gradingPath(out, number), { force: true });
  const needed = new Set(latest.records.map(({ name }) => name));
  for (const number of gradingNumbers(out)) {
    const grading = readGrading(out, number);
    // It may be unreadable only for now, and nothing else tells which records it needs.
    if (!grading) return;
    for (const { name } of grading.records) needed.add(name);
  }
  removeFrom(recordsFolder(out), (name) => name.endsWith('.json.gz') && !needed.has(name));
}

/** Removes the half-written files of a run that was killed. Call it only under the folder's lock. */
export function removeLeftovers(out: string): void {
  for (const folder of [recordsFolder(out), gradingsFolder(out)]) {
    removeFrom(folder, (name) => /\.json\.gz\.\d+$/.test(name));
  }
}

/** The keys of the units of all kept gradings. A new record carries their outcomes on, so going back runs nothing. */
export function unitsInUse(out: string): string[] {
  return gradingNumbers(out).flatMap((number) => readGrading(out, number)?.tests.map(({ unit }) => unit) ?? []);
}

function removeFrom(folder: string, isUnwanted: (name: string) => boolean): void {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  for (const name of names.filter(isUnwanted)) rmSync(join(folder, name), { force: true });
}
