import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished } from 'vitest';
import { linksOf } from '../../../src/course/links.js';
import { type ServeOptions, serveCourse } from '../../../src/server/site/serve.js';
import { folderWith, writeFiles } from '../../support/folder.js';
import { SiteClient } from '../../support/site-client.js';

/** The program doubles a number. Two of its four tests are hidden. */
export const SUITE = {
  title: 'Twice',
  entry: 'twice.py',
  statement: ['statement.md', 'figure.pdf'],
  points: 10,
  tests: [
    { name: 'two', input: '2', output: '4' },
    { name: 'five', input: '5', output: '10' },
    { name: 'secret-large', input: '7001', output: '14002', hidden: true },
    { name: 'secret-negative', input: '-7003', output: '-14006', hidden: true },
  ],
};
export const RUBRIC = [{ id: 'names', title: 'Clear names', points: 2 }];

export const RIGHT = 'print(int(input()) * 2)\n';
/** It passes the open tests, and earns 7.5. */
export const NO_NEGATIVES = 'print(abs(int(input())) * 2)\n';
/** It passes one open test, and earns 2.5. */
export const SQUARES = 'print(int(input()) ** 2)\n';

export const DURING = '2026-11-10T12:00:00-03:00';
export const AFTER = '2026-11-21T12:00:00-03:00';

export interface CourseSettings {
  readonly course?: object;
  readonly assignment?: object;
  readonly suite?: object;
  readonly files?: Record<string, string | Uint8Array>;
}

export function courseFiles({ course, assignment, suite, files }: CourseSettings = {}) {
  const assignments = [{ suite: 'lab', opens: '2026-11-09', deadline: '2026-11-20 23:59', attempts: 3, ...assignment }];
  const staff = { t1: { role: 'instructor', email: 't1@example.edu' }, t2: 'marker' };
  const fields = { title: 'Course 101', timeZone: 'America/Sao_Paulo', roster: 'class.csv', staff, assignments };
  return {
    'course.yaml': JSON.stringify({ format: 1, ...fields, ...course }),
    'class.csv': `id,name,email\n${[1, 2, 3, 4].map((n) => `s${n},Pupil ${n},s${n}@example.edu\n`).join('')}`,
    'lab/suite.yaml': JSON.stringify({ ...SUITE, ...suite }),
    'lab/statement.md': '# Twice\n\nPrint **twice** the number.\n',
    'lab/figure.pdf': '%PDF-1.4 a figure',
    ...files,
  };
}

export type TestSite = Awaited<ReturnType<typeof serveFolder>>;

export function startSite(settings?: CourseSettings, options?: Partial<ServeOptions>): Promise<TestSite> {
  return serveFolder(folderWith(courseFiles(settings)), options);
}

/** Serves a course in this process, with a clock that the test sets. It stops when the test ends. */
export async function serveFolder(root: string, options: Partial<ServeOptions> = {}) {
  const stopping = new AbortController();
  const logged: { level: string; event: string }[] = [];
  let time = Date.parse(DURING);
  let served: Promise<void>;
  const site = await new Promise<Parameters<ServeOptions['onReady']>[0]>((onReady, reject) => {
    const log = (level, event, fields) => void logged.push({ level, event, ...fields });
    const all = {
      port: 0,
      jobs: 2,
      isolation: 'auto',
      now: () => time,
      log,
      signal: stopping.signal,
      onReady,
    } as const;
    served = serveCourse(join(root, 'course.yaml'), { ...all, ...options });
    served.catch(reject);
  });
  const stop = () => {
    stopping.abort();
    return served;
  };
  onTestFinished(stop);
  const linkOf = (id: string) => linksOf(site.running, site.origin).find((each) => each.id === id).link;
  const as = (id: string) => SiteClient.signedIn(linkOf(id), site.address);
  const idle = () => expect.poll(() => site.running.grader.isIdle, { timeout: 80_000 }).toBe(true);
  return {
    ...site,
    root,
    logged,
    stop,
    linkOf,
    as,
    idle,
    stranger: () => new SiteClient(site.address),
    setTime(iso: string) {
      time = Date.parse(iso);
    },
    edit: (settings: CourseSettings) => writeFiles(root, courseFiles(settings)),
    /** Returns the path of the receipt. */
    async handIn(id: string, source: string, assignment = 'lab') {
      const reply = await (await as(id)).upload(assignment, { 'twice.py': source });
      expect(reply.status, reply.text).toBe(303);
      return reply.location;
    },
    /** By id, the score of each student who is not missing, or else their status. */
    async grades(assignment = 'lab') {
      await idle();
      return gradesIn((await (await as('t1')).get(`/staff/${assignment}/class/grades.csv`)).body);
    },
    async decide(id: string, fields: Record<string, string>) {
      const reply = await (await as('t1')).post(`/staff/lab/student?id=${id}`, {
        reason: 'asked in person',
        outOf: '10',
        ...fields,
      });
      expect(reply.status, reply.text).toBe(303);
    },
    async release(release = 'shown') {
      await idle();
      expect((await (await as('t1')).post('/staff/lab/release', { release })).status).toBe(303);
    },
  };
}

export function gradesIn(csv: string | Buffer): Record<string, number | string> {
  const rows: Record<string, string>[] = parse(csv, { bom: true, columns: true });
  const shown = rows.filter(({ status, score }) => status !== 'missing' || score !== '');
  return Object.fromEntries(shown.map(({ id, status, score }) => [id, score === '' ? status : Number(score)]));
}

/**
 * A provider must know the site's address before the site starts. This holds a port, and forwards it to the site, so no
 * other program can take it in between.
 */
export async function reserveAddress() {
  const sockets = new Set<{ destroy(): void }>();
  let port = 0;
  const server = createServer((socket) => {
    const onward = connect(port, '127.0.0.1');
    for (const each of [socket, onward])
      sockets.add(each.on('error', () => [socket, onward].map((end) => end.destroy())));
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    forwardTo(address: string) {
      port = Number(new URL(address).port);
    },
  };
}
