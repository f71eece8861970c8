import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { aval, ROOT } from '../../support/aval.js';
import { folderWith, writeFiles } from '../../support/folder.js';
import { useRunner } from '../../support/runners.js';
import { linksIn, type ServeProcess, SiteClient, startServe } from '../../support/site-client.js';
import { gradesIn } from './course.js';

const KILLS = 20;
const IDS = Array.from({ length: 40 }, (_, at) => `s${at + 100}`);
const SOURCES = ['s001', 's003', 's005', 's006', 's007', 's008'].map((name) =>
  readFileSync(join(ROOT, `examples/class/fit/${name}.py`), 'utf8'),
);

test('twenty kills during uploads lose no upload that got a receipt, and the grades are those of aval grade', async (context) => {
  await useRunner(context, 'sandbox');
  const root = folderWith({
    'course.yaml':
      'timeZone: UTC\nurl: http://localhost\nroster: class.csv\nstaff: { t1: instructor }\nassignments: [{ suite: fit }]\n',
    'class.csv': `id\n${IDS.join('\n')}\n`,
  });
  const links = await linksIn(root);
  const random = fc.sample(fc.nat(2 ** 20), { seed: 2026, numRuns: 20_000, unbiased: true });
  const receipts: { id: string; path: string; source: string }[] = [];
  let site: ServeProcess;
  onTestFinished(async () => void (await site.stop('SIGKILL')));
  let [sent, cutOff] = [0, 0];

  for (let kill = 0; kill < KILLS; kill++) {
    site = await startServe(root, ['--jobs=2']);
    const clients = await Promise.all(IDS.map((id) => SiteClient.signedIn(links.get(id), site.address)));
    // A report is under way at some of the kills.
    const instructor = await SiteClient.signedIn(links.get('t1'), site.address);
    if (kill % 3 === 0) void instructor.request('/staff/fit').catch(() => {});
    const killAt = receipts.length + 5 + (random.pop() % 40);
    let killed: Promise<unknown>;
    const keepUploading = async () => {
      while (!killed) {
        const at = random.pop() % IDS.length;
        const source = `${SOURCES[random.pop() % SOURCES.length]}\n# ${sent++} ${'x'.repeat(random.pop() % 50_000)}\n`;
        const reply = await clients[at].upload('fit', { 'lab11.py': source }).catch(() => undefined);
        if (!reply) cutOff++;
        else if (reply.status === 303) receipts.push({ id: IDS[at], path: reply.location, source });
        else expect(reply.status, reply.text).toBe(429);
        if (receipts.length >= killAt) killed ??= setTimeout(random.pop() % 4).then(() => site.stop('SIGKILL'));
        // The pauses let the grading get under way.
        else await setTimeout(random.pop() % (kill % 2 ? 600 : 5));
      }
    };
    await Promise.all(Array.from({ length: 8 }, keepUploading));
    await killed;
  }
  expect(cutOff).toBeGreaterThan(KILLS);

  site = await startServe(root, ['--jobs=2']);
  const instructor = await SiteClient.signedIn(links.get('t1'), site.address);
  await expect
    .poll(async () => (await instructor.get('/health')).body, { timeout: 1_200_000, interval: 1000 })
    .toBe('{"status":"ok","waiting":0}');
  for (const id of IDS) {
    const student = await SiteClient.signedIn(links.get(id), site.address);
    const own = receipts.filter((receipt) => receipt.id === id);
    for (const { path, source } of own) {
      expect((await student.get(`${path}/files/0`)).body).toBe(source);
      expect((await student.get(path)).text).toMatch(/Passed \d+ of 10 open tests/);
    }
    // An upload that was saved just before a kill has no receipt, and may be the last.
    const last = /href="(\/attempts\/\d+)"/.exec((await student.get('/assignments/fit')).body)[1];
    writeFiles(root, { [`class/${id}/lab11.py`]: (await student.get(`${last}/files/0`)).body });
  }
  expect(new Set(receipts.map(({ path }) => path)).size).toBe(receipts.length);

  expect((await aval(['grade', 'fit', 'class', '--out=direct'], { cwd: root })).exitCode).toBe(0);
  const expected = gradesIn(readFileSync(join(root, 'direct/grades.csv')));
  expect(new Set(Object.values(expected)).size).toBeGreaterThan(2);
  await expect
    .poll(async () => gradesIn((await instructor.get('/staff/fit/class/grades.csv')).body), {
      timeout: 120_000,
      interval: 1000,
    })
    .toEqual(expected);
  console.log(`${receipts.length} receipts, ${cutOff} uploads cut off by ${KILLS} kills`);
});
