/** What `aval course` does. */
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import type { GradeOptions } from '../../batch/batch.js';
import { InputError } from '../../core/messages/errors.js';
import { string, strings } from '../../core/model/schema.js';
import { listed } from '../../core/text/listed.js';
import { checkBackupFolder, writeBackup } from '../../course/data/backup.js';
import { dataFolderOf } from '../../course/data/layout.js';
import { coursePathOf } from '../../course/file/read.js';
import { linkRows, type PersonalLink } from '../../course/links.js';
import { ROLES } from '../../course/model.js';
import { beingGradedIn, SnapshotSchema } from '../../course/reports/snapshot.js';
import { readLimited, statOf } from '../../node/files/read.js';
import { writeAtomically } from '../../node/files/write.js';
import { serializeCsv } from '../../report/grades-csv.js';
import { isInside } from '../../suite/tree.js';
import { writeReport } from '../../workflows/course-task.js';
import type { GradedClass } from '../../workflows/grade.js';
import { askCourse } from './control.js';

const MAX_LINKS_BYTES = 2 ** 25;

const LinksSchema = z.array(
  z.object({ id: string, name: string.optional(), email: string.optional(), role: z.enum(ROLES), link: string }),
);

/** The paths of the course file and of the data folder, as the user gave them. */
interface Given {
  readonly course: string;
  readonly data?: string;
  readonly onWarning?: (warning: string) => void;
}

export async function links(
  given: Given,
  { ids, revoke, out }: { readonly ids: readonly string[]; readonly revoke: boolean; readonly out?: string },
): Promise<PersonalLink[]> {
  const header = serializeCsv(linkRows([]));
  // The roster is a CSV file too, and is often in the same folder.
  if (out !== undefined && statOf(out) && !readLimited(out, MAX_LINKS_BYTES).toString().startsWith(header))
    throw new InputError(`${out}: this file exists, and is not a list of links. Name another file`);
  const found = await ask(given, { kind: 'links', ids, revoke }, LinksSchema);
  if (out !== undefined) writeAtomically(out, serializeCsv(linkRows(found)), { isPrivate: true });
  return found;
}

export async function report(given: Given, assignment: string, options: GradeOptions): Promise<GradedClass> {
  const snapshot = await ask(given, { kind: 'snapshot', assignment }, SnapshotSchema);
  const { out = join('reports', assignment) } = options;
  if (isInside(snapshot.data, resolve(out)))
    throw new InputError(`${out}: this is inside the site's data folder. Name another`);
  const waiting = beingGradedIn(snapshot);
  if (waiting.length > 0)
    options.onWarning?.(
      `the site has not finished grading ${listed(waiting, 10)}, so they have no grade here. Run this again later`,
    );
  if (snapshot.canStillHandIn?.length)
    options.onWarning?.(
      `${listed(snapshot.canStillHandIn, 10)} can still hand in. Those who have not are listed as "needs review", so no export counts them as 0`,
    );
  if (snapshot.notEnrolled?.length)
    options.onWarning?.(`${listed(snapshot.notEnrolled, 10)} handed in work, but the course has no such student now`);
  if (snapshot.awaitsRegrade)
    options.onWarning?.('the suite has changed, and its regrade has not been applied. These are the earlier grades');
  return writeReport(snapshot, out, options);
}

export async function backUp(given: Given, out: string): Promise<void> {
  const data = dataFolderOf(given.course, given.data);
  checkBackupFolder(data, out);
  const database = await ask(given, { kind: 'copy-database' }, string);
  await writeBackup(data, database, out).finally(() => rmSync(database, { force: true }));
}

/** Returns the warnings. */
export function reload(given: Given): Promise<string[]> {
  return ask(given, { kind: 'reload' }, strings);
}

function ask<Value>(
  { course, data, onWarning }: Given,
  request: Parameters<typeof askCourse>[2],
  schema: z.ZodType<Value>,
): Promise<Value> {
  return askCourse(coursePathOf(course), dataFolderOf(course, data), request, schema, onWarning);
}
