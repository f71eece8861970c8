import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { eventually, shown } from '../report/html/in-browsers.js';
import { aval } from '../support/aval.js';
import { CHROMIUM, launchChromium } from '../support/browser.js';
import { writeFiles } from '../support/folder.js';
import { needs } from '../support/needs.js';
import { gradedClass, gradeIn, startMark } from './marking-class.js';

const copyOfClass = gradedClass();
let browser: Browser;
beforeAll(async () => {
  if (!CHROMIUM) return undefined;
  browser = await launchChromium({ loopback: true });
  return () => browser.close();
});
beforeEach((context) => needs(context, CHROMIUM !== null, 'chromium'));

/** The test fails if the page throws, or breaks its security policy. */
async function open(url: string) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /^Failed to load/.test(message.text()) || problems.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Types as a marker would, once the student is on the screen. `<Tab>` is the key of that name. */
async function type(page: Page, student: string, keys: string) {
  await shown(page, 'h1').toBe(student);
  await page.waitForSelector('#code');
  for (const [at, part] of keys.split(/[<>]/).entries()) await page.keyboard[at % 2 ? 'press' : 'type'](part);
}

test('two markers work at once, one process is killed in mid-edit, and every confirmed mark reaches the grades', async () => {
  const root = copyOfClass({ 'sheets/m2.csv': 'id,names,design\ns003,,\ns004,,\n' });
  const [first, second] = await Promise.all([
    startMark(root, '--marker', 'm1'),
    startMark(root, '--marker', 'm2', '--marks', 'sheets'),
  ]);
  const [one, two] = await Promise.all([open(first.url), open(second.url)]);
  await Promise.all([
    type(one, 'Pupil One', 'jcName this value.<Tab>0,5\n12ocA good constant.\ngWell done.\nn'),
    type(two, 'Pupil Three', '01.5\nn'),
  ]);
  await shown(two, '#progress').toBe('1 of your 2 · 2 of 4 marked');
  await type(two, 'Pupil Four', 'acthis VALUE<ArrowDown>\n');
  await type(one, 'Pupil Two', '1');
  for (const page of [one, two]) await shown(page, '#saved').toBe('Saved');

  await type(one, 'Pupil Two', 'gHalf a sen');
  await first.stop('SIGKILL');
  await one.keyboard.type('tence.\n0');
  await shown(one, '#saved').toBe('NOT saved: 2 changes');
  const { students } = JSON.parse(readFileSync(join(root, 'out/marks/m1.json'), 'utf8'));
  expect(students.map(({ id, marks, comments }) => [id, marks.map(({ mark }) => mark), comments.length])).toEqual([
    ['s001', [1, 2], 3],
    ['s002', [1], 0],
  ]);

  const again = await startMark(root, '--marker', 'm1');
  // Another program may have taken the port in the meantime. The marker then makes the two changes again.
  if (again.url !== first.url) {
    one.on('dialog', (dialog) => dialog.accept());
    await one.goto(again.url);
    await type(one, 'Pupil Two', 'gHalf a sentence.\n0');
  }
  await shown(one, '#saved').toBe('Saved');
  await one.reload();
  await shown(one, '#progress').toBe('4 of 4 marked');
  await shown(one, '#code').toMatch(/^Half a sentence\. .*<img src=x onerror=alert\(1\)>/);

  await type(two, 'Pupil Four', 'e');
  await shown(two, 'dialog').toContain('everyone who has it: 2 students');
  await type(two, 'Pupil Four', '<Tab>0.25\n<ArrowRight>');
  await type(two, 'Pupil One', 'r1');
  await shown(two, '#rubric').toContain('Disagreement: m1 gave 2, you gave 1');
  await type(two, 'Pupil One', 'x');
  await shown(two, '#rubric').toContain('Rubric 2.75 of 3');
  await shown(two, '#saved').toBe('Saved');

  const { stdout, exitCode } = await again.stop('SIGINT');
  expect([exitCode, stdout]).toEqual([0, expect.stringContaining('has stopped.\nMarked: 4 of 4 submissions.')]);
  expect(stdout).toMatch(/aval grade \S+ \S+ --out out --roster \S+ --marks out\/marks$/);
  const flags = ['--out', 'out', '--roster', 'roster.csv', '--marks', 'out/marks', '--isolation', 'auto', '--json'];
  const { submissions } = JSON.parse((await aval(['grade', 'lab', 'class', ...flags], { cwd: root })).stdout);
  expect(submissions.slice(0, 4).map(({ score }) => score)).toEqual([
    7 + 1 + 2 - 0.25,
    7 + 1 + 0,
    7 + 0 + 1.5,
    0 + 3 - 0.25,
  ]);
  expect(submissions[0].markerComments).toMatchObject([
    { text: 'Name this value.', place: { file: 'main.py', line: 2 } },
    { text: 'A good constant.', place: { file: 'twice.py', line: 1 } },
    { text: 'Well done.' },
  ]);
});

test('names stay hidden, and a regrade gives no mark to files that the marker has not seen', async () => {
  const root = copyOfClass({ 'out/marks/m1.csv': 'id,names,design\ns004,,\n' });
  const page = await open((await startMark(root, '--marker', 'm1', '--hide-names')).url);
  await shown(page, '#tests').toMatch(/line 1 of file-1\.py.*ZeroDivisionError/);
  const label = await page.locator('h1').innerText();
  await type(page, label, '12cDivides by zero.\nds');
  const markup = await page.locator('main').innerHTML();
  expect([markup, page.url().split('#')[1], await page.title()].join()).not.toMatch(/s00\d|Pupil/);
  await type(page, label, '<Escape>uh');
  await shown(page, '#saved').toBe('Saved');

  writeFiles(root, { 'class/s004/s004_lab.py': 'print(4)\n' });
  await gradeIn(root);
  await shown(page, '.notice').toContain('now has other files');
  await type(page, 'Pupil Four', '0');
  await shown(page, '#saved').toBe('NOT saved: 1 change');
  await type(page, 'Pupil Four', 'p');
  await shown(page, 'dialog').toContain('Pupil Four: the mark 0 for "design"');
  await type(page, 'Pupil Four', '<Escape>l');
  await shown(page, '#code').toMatch(/Divides by zero\. was at s004_lab\.py:1.*print\(4\)/);
  await shown(page, '#rubric').toContain('you gave 2 for earlier files');
  await type(page, 'Pupil Four', 'y');
  await shown(page, '#progress').toBe('1 of your 1 · 1 of 4 marked');
  await eventually(async () => readFileSync(join(root, 'out/marks/m1.json'), 'utf8')).toContain('"confirmed"');
});
