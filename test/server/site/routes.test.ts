import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { historyOf } from '../../../src/course/data/history.js';
import { AFTER, NO_NEGATIVES, RIGHT, RUBRIC, startSite } from './course.js';

const ROLES = ['stranger', 'owner', 'another student', 'marker', 'instructor'] as const;
const IDS = [undefined, 's1', 's2', 't2', 't1'];

const all = (status: number) => [status, status, status, status, status];
const signedIn = (status: number) => [401, status, status, status, status];
const students = (status: number) => [401, status, status, 403, 403];
const ownerAndStaff = [401, 200, 404, 200, 200];
const staff = (status: number) => [401, 403, 403, status, status];
const instructor = (status: number) => [401, 403, 403, 403, status];

/** Each route, with the status that each of `ROLES` gets. This course has neither OpenID Connect nor LTI. */
const ROUTES: Record<string, number[]> = {
  'GET /': all(200),
  'GET /health': all(200),
  'GET /link/:token': all(403),
  'POST /link/:token': all(403),
  'GET /oidc/login': all(404),
  'GET /oidc/callback': all(404),
  'GET /lti/keys': all(404),
  'GET /lti/login': all(404),
  'POST /lti/login': all(404),
  'POST /lti/launch': all(404),
  'GET /assignments/:assignment': signedIn(200),
  'GET /assignments/:assignment/bundle.zip': signedIn(200),
  'GET /assignments/:assignment/self-check.html': signedIn(200),
  'GET /assignments/:assignment/statement/:position': signedIn(200),
  'GET /assignments/:assignment/feedback': students(200),
  'POST /assignments/:assignment/attempts': students(400),
  'GET /attempts/:attempt': ownerAndStaff,
  'GET /attempts/:attempt/status': ownerAndStaff,
  'GET /attempts/:attempt/files/:position': ownerAndStaff,
  'GET /staff/:assignment': staff(200),
  'GET /staff/:assignment/student': staff(200),
  'GET /staff/:assignment/class/index.html': staff(200),
  'GET /staff/:assignment/class/grades.csv': staff(200),
  'GET /staff/:assignment/class/:folder/:name': staff(200),
  'GET /staff/:assignment/marking': staff(200),
  'GET /staff/:assignment/marking/update': staff(200),
  'GET /staff/:assignment/marking/works/:key': staff(200),
  'POST /staff/:assignment/marking/changes': staff(415),
  'GET /staff/:assignment/regrade': instructor(200),
  'POST /staff/:assignment/regrade': instructor(422),
  'POST /staff/:assignment/retry': instructor(303),
  'POST /staff/:assignment/send-grades': instructor(404),
  'GET /course/gradebook': instructor(200),
  'GET /course/gradebook.csv': instructor(200),
  'GET /course/people': instructor(200),
  'GET /course/links.csv': instructor(200),
  'POST /course/roster': instructor(404),
  'POST /course/accept-names': instructor(303),
  'POST /course/reload': instructor(303),
  'POST /course/revoke': instructor(303),
  'POST /staff/:assignment/student': instructor(303),
  'POST /staff/:assignment/release': instructor(303),
  'POST /sign-out': signedIn(303),
};

test('every route lets in only the roles that it is for, and only the owner of an attempt', async () => {
  const site = await startSite({ suite: { rubric: RUBRIC } });
  const declared = site.app.routes
    .filter(({ method }) => method !== 'ALL')
    .map(({ method, path }) => `${method} ${path}`);
  expect(declared.sort()).toEqual(Object.keys(ROUTES).sort());

  await site.handIn('s1', `${RIGHT}# the work of s1\n`);
  await site.handIn('s2', NO_NEGATIVES);
  site.setTime(AFTER);
  await site.release();
  const clients = await Promise.all(IDS.map((id) => (id ? site.as(id) : site.stranger())));
  const { works } = JSON.parse((await clients[3].get('/staff/lab/marking/update')).body).class;
  const values = {
    assignment: 'lab',
    attempt: 1,
    position: 0,
    token: 'a'.repeat(48),
    folder: 'feedback',
    name: 's1.html',
    key: works[0].key,
  };
  const form = { id: 's4', kind: 'extra-attempts', value: '1', reason: 'why', release: 'shown' };

  // As plain text, this is neither an upload nor a mark.
  const post = { method: 'POST', body: String(new URLSearchParams(form)) };

  const statuses: Record<string, number[]> = {};
  for (const route of Object.keys(ROUTES)) {
    const [method, pattern] = route.split(' ');
    const path = `${pattern.replace(/:(\w+)/g, (_, name) => values[name])}?id=s1`;
    statuses[route] = [];
    for (const [at, client] of clients.entries()) {
      const { status, body, headers } = await (method === 'GET' ? client.get(path) : client.request(path, post));
      statuses[route].push(status);
      expect(headers.get('Content-Security-Policy'), route).toBe("frame-ancestors 'none'");
      expect(headers.get('Cache-Control'), route).toMatch(/no-store|private/);
      if (['stranger', 'another student'].includes(ROLES[at])) expect(body, route).not.toMatch(/work of s1|Pupil 1/);
    }
  }
  expect(statuses).toEqual(ROUTES);
  const { db } = site.running.data;
  expect(new Set([...historyOf(db), ...historyOf(db, 'lab')].map((entry) => entry.staff))).toEqual(new Set(['t1']));
  for (const client of clients) expect((await client.get('/assignments/lab')).status).toBe(401);
});

test('no form is taken from another site, on any route', async () => {
  const site = await startSite();
  const instructor = await site.as('t1');
  const posts = Object.keys(ROUTES).filter((route) => /^POST (?!\/lti)/.test(route));
  const forgeries = [
    { 'Sec-Fetch-Site': 'cross-site' },
    { 'Sec-Fetch-Site': 'same-site' },
    { Origin: 'http://127.0.0.1:1' },
    { Origin: 'null' },
  ];
  for (const route of posts) {
    for (const headers of forgeries) {
      const { status, text } = await instructor.request(route.slice(5).replace(/:\w+/, 'lab'), {
        method: 'POST',
        headers,
      });
      expect([route, status, text]).toEqual([route, 403, expect.stringContaining('sent from another site')]);
    }
  }
  expect((await instructor.request('/sign-out', { method: 'POST', headers: { Origin: site.origin } })).status).toBe(
    303,
  );
});

test('the class page gives out no file beside its own', async () => {
  const site = await startSite();
  await site.handIn('s1', RIGHT);
  await site.grades();
  const marker = await site.as('t2');
  const [evidence] = readdirSync(join(site.running.reports.folderOf('lab'), 'evidence'));
  expect((await marker.get(`/staff/lab/class/evidence/${evidence}`)).status).toBe(200);
  for (const path of [
    'store/site.json.gz',
    'feedback/..%2Findex.html',
    '..%2F..%2F..%2F/course.db',
    'evidence/%2e%2e%5cindex.html',
    'constructor/a.js',
  ])
    expect([path, (await marker.get(`/staff/lab/class/${path}`)).status]).toEqual([path, 404]);
});

test('before an assignment opens, a student gets nothing of it', async () => {
  const site = await startSite();
  site.setTime('2026-11-08T23:59:59.999-03:00');
  const student = await site.as('s1');
  expect((await student.get('/')).text).toMatch(/^Assignments lab not open yet Opens Mon, 9 Nov 2026, 00:00:00/);
  for (const rest of ['', '/bundle.zip', '/self-check.html', '/statement/0', '/feedback'])
    expect((await student.get(`/assignments/lab${rest}`)).status).toBe(403);
  expect((await student.upload('lab', { 'twice.py': RIGHT })).status).toBe(403);
  expect((await (await site.as('t2')).get('/assignments/lab')).text).toContain('Print twice the number');
  site.setTime('2026-11-09T00:00:00-03:00');
  expect((await student.get('/assignments/lab')).text).toContain('Print twice the number');
});

test('a revoked link, an old session and a student who left the roster are all signed out', async () => {
  const site = await startSite();
  const [first, second, third, instructor] = await Promise.all(['s1', 's2', 's3', 't1'].map(site.as));
  const oldLink = new URL(site.linkOf('s1')).pathname;
  expect((await site.stranger().get(oldLink)).headers.getSetCookie()).toEqual([]);
  await instructor.post('/course/revoke', { id: 's1', reason: 'posted in a chat' });
  expect((await first.get('/assignments/lab')).status).toBe(401);
  expect((await site.stranger().post(oldLink)).status).toBe(403);
  expect((await (await site.as('s1')).get('/assignments/lab')).status).toBe(200);
  expect((await instructor.get('/course/people')).text).toContain('t1 s1: link revoked posted in a chat');

  site.edit({ files: { 'class.csv': 'id\ns1\ns3\n' } });
  await instructor.post('/course/reload');
  expect([(await second.get('/assignments/lab')).status, (await third.get('/assignments/lab')).status]).toEqual([
    401, 200,
  ]);
  site.setTime('2026-11-24T12:00:00-03:00');
  expect((await third.get('/assignments/lab')).status).toBe(401);
  expect(JSON.stringify(site.logged)).not.toContain(oldLink.slice(6));
});

test('behind an https address, the cookie is for that host alone and the log has the visitor', async () => {
  const site = await startSite({ course: { url: 'https://course.example.edu' } });
  const headers = { Origin: 'https://course.example.edu', 'X-Forwarded-For': 'typed by anyone, 192.0.2.7' };
  const reply = await site.stranger().request(new URL(site.linkOf('s1')).pathname, { method: 'POST', headers });
  expect(site.linkOf('s1')).toMatch(/^https:\/\/course\.example\.edu\/link\/[0-9a-f]{48}$/);
  expect(reply.headers.get('Set-Cookie')).toMatch(
    /^__Host-aval-session=[\w-]{43}; Max-Age=1209600; Path=\/; HttpOnly; Secure; SameSite=Lax$/,
  );
  expect(reply.headers.get('Strict-Transport-Security')).toBe('max-age=31536000');
  expect(site.logged.at(-1)).toMatchObject({
    event: 'request',
    route: '/link/:token',
    status: 303,
    address: '192.0.2.7',
  });
});

test("people's text stays text in pages, headers and spreadsheets", async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const site = await startSite({
    course: { title: markup },
    suite: { title: markup },
    files: {
      'class.csv': `id,name\ns1,${markup}\ns2,=1+1\n../a&b,Pupil 3\n`,
      'lab/statement.md': `${markup} [a](javascript:alert(1))`,
    },
  });
  const [student, instructor] = await Promise.all(['s1', 't1'].map(site.as));
  const { location } = await student.upload('lab', { "<img src=x>;é'.py": `print('${markup}')` });
  await site.decide('s1', { kind: 'override', change: 'adjust', value: '1', comment: markup, reason: markup });
  site.setTime(AFTER);
  await site.release();
  const pages = [
    ...['/', location, '/assignments/lab', '/assignments/lab/feedback'].map((path) => student.get(path)),
    ...['/', '/staff/lab', '/staff/lab/student?id=s1', '/course/people?id=s1', '/course/gradebook'].map((path) =>
      instructor.get(path),
    ),
  ];
  for (const { body } of await Promise.all(pages)) {
    expect(body).toContain('&lt;img');
    expect(body).not.toMatch(/<img|href="javascript/);
  }
  const { headers } = await student.get(`${location}/files/0`);
  expect(headers.get('Content-Type')).toBe('application/octet-stream');
  expect(headers.get('Content-Disposition')).toMatch(
    /^attachment; filename="_img_src_x____\.py"; filename\*=UTF-8''(%[0-9a-f]{2})+$/,
  );
  for (const path of ['/course/links.csv', '/course/gradebook.csv'])
    expect((await instructor.get(path)).body).toContain(",'=1+1,");
  expect((await instructor.get('/staff/lab/student?id=..%2Fa%26b')).text).toContain('Pupil 3');
});
