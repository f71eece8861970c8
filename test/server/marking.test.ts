import { existsSync, readFileSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { Hono } from 'hono';
import { expect, onTestFinished, test } from 'vitest';
import { FolderMarkingStore } from '../../src/server/marking/folder-store.js';
import { markingRoutes } from '../../src/server/marking/routes.js';
import { startMarking } from '../../src/server/marking/start.js';
import { grade } from '../../src/workflows/grade.js';
import { markerFile } from '../marks/support.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { gradedClass, gradeIn, post, target, update } from './marking-class.js';

const copyOfClass = gradedClass();
const mark = (on, value = 1) => ({ kind: 'mark', ...on, criterion: 'design', outOf: 2, mark: value });
const saved = (root) => JSON.parse(readFileSync(join(root, 'out/marks/m1.json'), 'utf8'));

async function start(root, options = {}) {
  const page = await startMarking(join(root, 'out'), { marker: 'm1', ...options });
  onTestFinished(() => page.close());
  return page.url;
}

test('the server answers only at its own address, and refuses what the page would not send', async () => {
  const root = copyOfClass();
  const url = await start(root);
  const { origin, port, pathname } = new URL(url);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
  const body = JSON.stringify(mark(await target(url, 's001')));
  const statusOf = ({ path = `${pathname}changes`, text = body, ...headers }) =>
    new Promise((resolve, reject) => {
      const options = { method: 'POST', agent: false, headers: { 'Content-Type': 'application/json', ...headers } };
      request(`${origin}${path}`, options, (reply) => resolve(reply.resume().statusCode))
        .on('error', reject)
        .end(text);
    });
  const refused = [
    [{ path: '/changes' }, 403],
    [{ path: `${pathname.slice(0, -2)}/changes` }, 403],
    [{ Host: `other.invalid:${port}` }, 403],
    [{ Origin: 'http://other.invalid' }, 403],
    [{ Origin: 'null' }, 403],
    [{ 'Content-Type': 'text/plain' }, 415],
    [{ text: '{' }, 400],
    [{ text: body.padEnd(129 * 1024) }, 413],
    [{ text: body.padEnd(129 * 1024), 'Transfer-Encoding': 'chunked' }, 413],
  ];
  for (const [change, status] of refused)
    expect([Object.keys(change), await statusOf(change)]).toEqual([Object.keys(change), status]);
  expect(existsSync(join(root, 'out/marks/m1.json'))).toBe(false);
  expect(await statusOf({ Origin: origin })).toBe(204);
  expect(await statusOf({ 'Transfer-Encoding': 'chunked' })).toBe(204);
  expect(Object.fromEntries((await fetch(url)).headers)).toMatchObject({
    'referrer-policy': 'no-referrer',
    'content-security-policy': "frame-ancestors 'none'",
    'cache-control': 'no-store',
  });
});

test('the routes work under any prefix, for the marker that the host names', async () => {
  const report = join(copyOfClass(), 'out');
  const storeFor = ({ req }) =>
    new FolderMarkingStore({ report, folder: join(report, 'marks'), marker: req.param('who'), marks: [] });
  const site = new Hono().route('/staff/:who/marking', markingRoutes(storeFor));
  expect(await (await site.request('/staff/m2/marking')).text()).toContain('{"marker":"m2"');
  const { class: shown, marks } = await (await site.request('/staff/m2/marking/update')).json();
  expect(shown.works.map(({ criteria }) => criteria.length)).toEqual([2, 2, 2, 2, 0]);
  const unchanged = new URLSearchParams({ class: shown.version, marks: marks.version });
  expect(await (await site.request(`/staff/m2/marking/update?${unchanged}`)).json()).toEqual({});
  expect((await site.request(`/staff/m2/marking/works/${shown.works[4].key}`)).status).toBe(404);
});

test('a team is one work, and a missing exercise has no criteria', async () => {
  const suite = JSON.stringify({ tests: [{ input: '', output: '1' }], rubric: [{ id: 'style', points: 1 }] });
  const root = folderWith({
    'lab/suite.yaml': 'exercises: [{ suite: a }, { suite: b }]',
    ...{ 'lab/a/suite.yaml': suite, 'lab/b/suite.yaml': suite, 'class/t1/a.py': 'print(1)' },
    'roster.csv': 'id,team\ns1,t1\ns2,t1\n',
    'policy.yaml': 'students: { s1: { excused: true, reason: ill } }',
  });
  const [out, roster, policy] = ['out', 'roster.csv', 'policy.yaml'].map((name) => join(root, name));
  await grade(join(root, 'lab'), [join(root, 'class')], { out, roster, policy, isolation: 'auto' });
  const url = await start(root);
  const { works } = (await update(url)).class;
  expect(works).toMatchObject([{ ids: ['s1', 's2'], criteria: ['a/style'] }]);
  expect((await (await fetch(`${url}works/${works[0].key}`)).json()).sources).toMatchObject([{ path: 'a/a.py' }]);
});

test('two servers with one marker lose none of the changes that they get at once', async () => {
  const root = copyOfClass();
  const urls = [await start(root), await start(root)];
  expect(urls[0]).not.toBe(urls[1]);
  const on = await target(urls[0], 's001');
  const ids = Array.from({ length: 20 }, (_, at) => `c${at}`);
  const send = async (id, at) => {
    while ((await post(urls[at % 2], { kind: 'comment', ...on, id, content: { text: id } })).status === 503);
  };
  await Promise.all([...ids, ...ids].map(send));
  expect(
    saved(root)
      .students[0].comments.map(({ id }) => id)
      .sort(),
  ).toEqual(ids.sort());
});

test('after a regrade, a change for the earlier files is refused, unless it is already saved', async () => {
  const root = copyOfClass();
  const url = await start(root);
  const [on, unchanged] = [await target(url, 's002'), await target(url, 's003')];
  await post(url, mark(on));
  writeFiles(root, { 'class/s002.py': 'print(4)' });
  await gradeIn(root);
  const statuses = [];
  for (const change of [mark(on), mark(on, 2), mark(unchanged)]) statuses.push((await post(url, change)).status);
  expect(statuses).toEqual([204, 409, 204]);
  expect(saved(root).students[0].marks).toEqual([{ criterion: 'design', mark: 1, outOf: 2, files: on.files }]);
});

test("a damaged file is never replaced, and another marker's damaged file does not stop the marking", async () => {
  const root = copyOfClass({ 'out/marks/m2.json': '{', 'out/marks/m1.json.123': 'half a file' });
  const url = await start(root);
  const change = mark(await target(url, 's001'));
  expect((await update(url)).marks.problems).toEqual([
    expect.stringMatching(/m2\.json: this file of marks is damaged/),
  ]);
  writeFiles(root, { 'out/marks/m1.json': '{"format":' });
  const reply = await post(url, change);
  expect([reply.status, await reply.text()]).toEqual([503, expect.stringContaining('damaged')]);
  expect(readFileSync(join(root, 'out/marks/m1.json'), 'utf8')).toBe('{"format":');
  rmSync(join(root, 'out/marks/m1.json'));
  expect((await post(url, change)).status).toBe(204);
  expect(existsSync(join(root, 'out/marks/m1.json.123'))).toBe(false);
});

test.each([
  [{ marker: '../m1' }, '', 'cannot be the name of a marker'],
  [{ marks: ['no-such-folder'] }, '', 'no such file or folder of marks'],
  [{}, '[', 'damaged'],
  [{}, markerFile('m2', []), 'the marks of "m2", not of "m1"'],
  [{}, markerFile('m1', [], [], { suite: 'other' }), 'are for "other"'],
  [{}, markerFile('m1', [], [], { format: 2 }), 'newer aval'],
])('it does not start with %j and the file %j', async (options, content, message) => {
  await expect(start(copyOfClass(content ? { 'out/marks/m1.json': content } : {}), options)).rejects.toThrow(message);
});

test('a port that is in use is named', async () => {
  const root = copyOfClass();
  const port = Number(new URL(await start(root)).port);
  await expect(start(root, { port })).rejects.toThrow(`--port ${port}: another program is using it`);
});

// Another program may take the port while it is free.
test('a restart has the same address, and another marker has another token', { retry: 2 }, async () => {
  const root = copyOfClass();
  const first = await startMarking(join(root, 'out'), { marker: 'm1' });
  await first.close();
  expect(await start(root)).toBe(first.url);
  expect(new URL(await start(root, { marker: 'm2' })).pathname).not.toBe(new URL(first.url).pathname);
});
