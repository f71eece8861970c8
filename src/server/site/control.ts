/**
 * How `aval course` reaches a course's data. Only one process may have the database open. So a running site takes these
 * requests at a secret address on loopback, which it writes in the data folder. Otherwise the command opens the folder.
 */
import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Hono } from 'hono';
import * as z from 'zod';
import { quote } from '../../core/format/stated.js';
import { describeError, InputError, JudgeError } from '../../core/messages/errors.js';
import { boolean, type Data, string, strings, variant } from '../../core/model/schema.js';
import type { CourseContext } from '../../course/context.js';
import { type DataFolder, withDataFolder } from '../../course/data/data-folder.js';
import { layoutOf } from '../../course/data/layout.js';
import { readSetting } from '../../course/data/settings.js';
import { readCourse } from '../../course/file/read.js';
import { readKnownCourse } from '../../course/known-ids.js';
import { linksOf, revokeAccess } from '../../course/links.js';
import { peopleOf } from '../../course/people.js';
import { snapshotToExport } from '../../course/reports/snapshot.js';
import type { RunningCourse } from '../../course/running-course.js';
import { statOf } from '../../node/files/read.js';
import { writeAtomically } from '../../node/files/write.js';
import { ignoreErrors } from '../../node/ignore-errors.js';
import { shownPath } from '../../suite/tree.js';
import { hostOnLoopback } from '../marking/loopback.js';
import { DEFAULT_HOST, DEFAULT_PORT } from './defaults.js';

const RequestSchema = z.discriminatedUnion('kind', [
  variant('links', { ids: strings, revoke: boolean }),
  variant('snapshot', { assignment: string }),
  variant('copy-database', {}),
  variant('reload', {}),
]);

const ReplySchema = z.union([
  z.object({ error: string, isBadInput: boolean }),
  z.object({ aval: z.literal(true), value: z.unknown() }),
]);

type Request = Data<typeof RequestSchema>;
type Context = Pick<CourseContext, 'course' | 'data' | 'now'>;

const BY_COMMAND = { staff: '', reason: '' };

export async function withControl(running: RunningCourse, work: () => Promise<void>): Promise<void> {
  const routes = new Hono().post('/', async (visit) => {
    try {
      const request = RequestSchema.parse(await visit.req.json());
      if (request.kind === 'reload') await running.reload(BY_COMMAND);
      if (request.kind === 'snapshot') await running.arrivals.settled();
      const value =
        request.kind === 'reload' ? running.warnings : await answer(running.data, async () => running, request);
      return visit.json<object>({ aval: true, value });
    } catch (error) {
      return visit.json({ error: describeError(error), isBadInput: error instanceof InputError });
    }
  });
  const { control } = layoutOf(running.data.path);
  const hosted = await hostOnLoopback(routes, { port: 0, token: randomBytes(24).toString('hex') });
  try {
    writeAtomically(control, hosted.url, { isPrivate: true });
    await work();
  } finally {
    rmSync(control, { force: true });
    await hosted.close();
  }
}

/** `course` is the path of the course file, and `data` that of its data folder. */
export async function askCourse<Value>(
  course: string,
  data: string,
  request: Request,
  schema: z.ZodType<Value>,
  onWarning?: (warning: string) => void,
): Promise<Value> {
  const reply = await askSite(data, request);
  if (reply && 'error' in reply) throw reply.isBadInput ? new InputError(reply.error) : new JudgeError(reply.error);
  if (reply) return schema.parse(reply.value);
  // Links can be handed out before the site first starts. Anything else on such a folder means a forgotten `--data`.
  const noteUnused = (): void => {
    const text = `no site has run with the data folder ${shownPath(data)}. Give the same --data as to "aval serve"`;
    if (request.kind !== 'links' || request.revoke) throw new InputError(text);
    onWarning?.(`${text}, or these links will not work`);
  };
  const isNew = !statOf(layoutOf(data).database);
  if (isNew) await readCourse(course).then(noteUnused);
  const value = await withDataFolder(data, (folder) => {
    if (!isNew && readSetting(folder.db, 'address') === undefined) noteUnused();
    const contextOf = async (): Promise<Context> => ({
      course: await readKnownCourse(course, folder.db),
      data: folder,
      now: Date.now,
    });
    return answer(folder, contextOf, request);
  });
  return schema.parse(value);
}

/** Undefined when no site is running. After a crash the file stays, and another program may have the port. */
async function askSite(data: string, request: Request): Promise<z.infer<typeof ReplySchema> | undefined> {
  const url = ignoreErrors(() => readFileSync(layoutOf(data).control, 'utf8'));
  if (!url?.startsWith('http://127.0.0.1:')) return undefined;
  const reply = await fetch(url, { method: 'POST', body: JSON.stringify(request), redirect: 'error' })
    .then((response) => response.json())
    .catch(() => undefined);
  return ReplySchema.safeParse(reply).data;
}

/** A backup does not need the course file, so it works even if that is broken. */
async function answer(data: DataFolder, contextOf: () => Promise<Context>, request: Request): Promise<unknown> {
  switch (request.kind) {
    case 'copy-database': {
      const path = join(layoutOf(data.path).temporary, `${randomBytes(8).toString('hex')}.db`);
      data.db.copyTo(path);
      return path;
    }
    case 'links':
      return links(await contextOf(), request);
    case 'snapshot': {
      const context = await contextOf();
      const { assignments } = context.course;
      const assignment = assignments.find(({ id }) => id === request.assignment);
      if (assignment) return snapshotToExport(context, assignment);
      throw new InputError(
        `the course has no assignment ${quote(request.assignment)}. It has ${assignments.map(({ id }) => id).join(', ')}`,
      );
    }
    case 'reload':
      throw new InputError('the site is not running. It reads the course when it starts');
  }
}

function links(context: Context, { ids, revoke }: Request & { kind: 'links' }): unknown {
  const people = peopleOf(context);
  const unknown = ids.find((id) => !people.has(id));
  if (unknown !== undefined) throw new InputError(`nobody in the course has the id ${quote(unknown)}`);
  if (revoke) for (const id of new Set(ids)) revokeAccess(context, id, BY_COMMAND);
  const origin =
    context.course.url ?? readSetting(context.data.db, 'address') ?? `http://${DEFAULT_HOST}:${DEFAULT_PORT}`;
  return linksOf(context, origin).filter(({ id }) => ids.length === 0 || ids.includes(id));
}
