import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { describeInBrowsers, eventually, shown } from '../report/html/in-browsers.js';
import { ROOT } from '../support/aval.js';
import { CHROMIUM, launchChromium, visit } from '../support/browser.js';
import { folderWith } from '../support/folder.js';
import { needs } from '../support/needs.js';
import { pageMaker } from './pages.js';
import { drop, editorText, eraseCode, explanation, run, runTests, statuses } from './student.js';

const KINDS = join(ROOT, 'test/fixtures/self-check/kinds');
const SUM = `import sys
if sys.argv[1:]:
    print(sum(map(int, open(sys.argv[1]))))
else:
    print(int(input("Número: ")) + int(input("Outro: ")))
`;

const pageOf = pageMaker();

/** The limit is long, so that a busy machine cannot change a result. */
const suiteWith = (settings: object) =>
  folderWith({ 'suite.yaml': JSON.stringify({ entry: 'lab.py', limits: { time: '60s' }, ...settings }) });

async function inChromium(context: Parameters<typeof needs>[0], options = {}) {
  needs(context, CHROMIUM !== null, 'chromium');
  const browser = await launchChromium(options);
  onTestFinished(() => browser.close());
  return browser;
}

describeInBrowsers(({ open }) => {
  test('exercises with prompts, data files, calls, unittest and a rule are checked, and text stays text', async () => {
    const { page } = await open(...(await pageOf(KINDS)));
    await drop(
      page,
      ['sum (1).py', Buffer.from(SUM.replaceAll('\n', '\r\n'), 'latin1')],
      ['area.py', '\uFEFFdef area(a, b):\n    return "<i>wide</i>"\n'],
      ['bank.py', readFileSync(join(KINDS, 'bank/reference.py'))],
    );
    expect(await editorText(page)).toBe(SUM);
    expect(await runTests(page)).toEqual({
      'sum/prompts': 'accepted',
      'sum/data': 'accepted',
      'area/call': 'wrong-answer',
      'bank/unit/Bank.test_deposit': 'accepted',
    });
    await shown(page, '#results').toMatch(/Passed 3 of 4 open tests\. The code breaks a rule.*no-sum/);
    expect(await explanation(page, 'area/call')).toContain('<i>wide</i>');
    await shown(page, 'h1').toBe('<b>Three</b> exercises');
    expect(await page.locator('#app :is(b, i, img, a[href^=javascript])').count()).toBe(0);
    expect(await page.locator('.statement td').count()).toBe(4);
  });
});

test('no test sees what another left, and a difference of the browser is never a verdict', async (context) => {
  const tests = ['a', 'b', 'c', 'deep', 'thread'].map((name) => ({ name, input: name, output: 'fine' }));
  const { page } = await visit(await inChromium(context), join(...(await pageOf(suiteWith({ tests })))));
  await drop(page, join(ROOT, 'test/fixtures/self-check/meets-the-browser.py'));
  expect(await runTests(page)).toEqual({
    a: 'accepted',
    b: 'accepted',
    c: 'accepted',
    deep: 'unchecked',
    thread: 'unchecked',
  });
  expect(await explanation(page, 'deep')).toContain('The calls went deeper than a browser allows');
  await shown(page, '#results .summary').toContain('Passed 3 of 5 open tests. 2 tests could not be checked here.');
});

test("floats are added as the course's Python adds them", async (context) => {
  const source = `v = [7.5, 1.3, 4.0, 0.3]
print(f"{sum(v) / len(v):.2f}", sum(x for x in [0.1] * 10), sum([], start=2), sum([[1], [2]], []), sum(range(5)))
`;
  const tests = [{ name: 'mean', input: '', output: execFileSync('python3', ['-c', source], { encoding: 'utf8' }) }];
  const { page } = await visit(await inChromium(context), join(...(await pageOf(suiteWith({ tests })))));
  await drop(page, ['lab.py', source]);
  expect(await runTests(page)).toEqual({ mean: 'accepted' });
});

test('a run can be stopped from the keyboard, and the next one works on an input of the student', async (context) => {
  const suite = suiteWith({ tests: [{ name: 'only', input: 1, output: 2 }] });
  const { page } = await visit(await inChromium(context), join(...(await pageOf(suite))), { locale: 'pt-BR' });
  await run(page, '#results');
  await shown(page, '#results').toContain('Ainda não há programa');
  // On a busy machine the editor may not have parsed a line when Enter is pressed, and then does not indent the next.
  await page.locator('.cm-content').pressSequentially('n = int(input())\nwhile n == 1: pass');
  await page.keyboard.press('Control+Enter');
  await shown(page, '#results').toContain('Executando… 0 de 1');
  for (const key of ['Escape', 'Tab', 'Enter']) await page.keyboard.press(key);
  await shown(page, '#results').toContain('Parado depois de 0 de 1 teste');
  expect(await statuses(page)).toEqual({ only: 'waiting' });

  await page.locator('.cm-content').press('Control+End');
  for (const key of ['Enter', 'Shift+Tab']) await page.keyboard.press(key);
  await page.keyboard.type('print(2 * n)');
  await page.getByRole('button', { name: 'Sua própria entrada' }).click();
  await page.getByLabel('Entrada', { exact: true }).fill('21');
  await run(page, '#own-result');
  await shown(page, '#own-result pre').toBe('42');
});

test('work survives a reload, stays with its own page, and is downloaded under the expected name', async (context) => {
  const [first, second] = await Promise.all(
    ['One', 'Two'].map(async (title) =>
      join(...(await pageOf(suiteWith({ title, tests: [{ input: 1, output: 1 }] })))),
    ),
  );
  const { page } = await visit(await inChromium(context), first);
  await drop(page, ['mine.py', 'print("first")']);
  await page.goto(pathToFileURL(second).href);
  await drop(page, ['mine.py', 'print("second")']);
  await page.goto(pathToFileURL(first).href);
  await eventually(() => editorText(page)).toBe('print("first")');
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Download lab.py').click()]);
  expect([download.suggestedFilename(), readFileSync(await download.path(), 'utf8')]).toEqual([
    'lab.py',
    'print("first")',
  ]);

  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(String(size), 'x'.repeat(size));
      } catch {}
    }
  });
  await drop(page, ['lab.py', '#'.repeat(100)]);
  await shown(page, '[role=alert]').toContain('not saving your work');
});

test('typed code is replaced or erased only after a question, and newer work is offered', async (context) => {
  const [first, corrected] = await Promise.all(
    [1, 2].map(async (output) => join(...(await pageOf(suiteWith({ name: 'lab', tests: [{ input: 1, output }] }))))),
  );
  const { page } = await visit(await inChromium(context), first);
  await page.locator('.cm-content').pressSequentially('mine');
  // With no listener, a question is answered with Cancel.
  await page.getByRole('button', { name: 'Erase my code' }).click();
  expect(await drop(page, ['utils.py', 'module'])).toBe('Opened utils.py.');
  await page.getByRole('button', { name: 'Undo' }).click();
  await shown(page, '.cm-content:focus').toBe('mine');
  page.once('dialog', (dialog) => dialog.accept());
  expect(await drop(page, ['one.py', 'one'])).toBe('Opened one.py as lab.py.');
  expect(await drop(page, ['two.py', 'two'])).toBe('Opened two.py as lab.py.');

  await page.goto(pathToFileURL(corrected).href);
  await drop(page, ['lab.py', 'newer']);
  await page.goto(pathToFileURL(first).href);
  await page.getByRole('button', { name: 'Use the newer work' }).click();
  await eventually(() => editorText(page)).toBe('newer');
  await eraseCode(page);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(':work:')))).toEqual([]);
});

test('an own input says that its exercise is empty, and the switch fits a phone', async (context) => {
  const { page } = await visit(await inChromium(context), join(...(await pageOf(KINDS))), { locale: 'pt-BR' });
  await page.setViewportSize({ width: 360, height: 700 });
  await drop(page, ['area.py', 'def area(a, b): pass']);
  await page.getByRole('button', { name: 'Sua própria entrada' }).click();
  await run(page, '#own-result');
  await shown(page, '#own-result').toContain('O arquivo deste exercício está vazio');
  expect(await page.locator('.run > .bar').evaluate((bar) => bar.scrollWidth - bar.clientWidth)).toBe(0);
});

test('a server can serve the page, and its policy then blocks a request even to that server', async (context) => {
  const html = readFileSync(join(...(await pageOf(KINDS))));
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.setHeader('content-type', 'text/html').end(html);
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void server.close());
  const page = await (await inChromium(context, { loopback: true })).newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.locator('#run').waitFor();
  expect(await page.evaluate(() => fetch('/other').then(String, () => 'blocked'))).toBe('blocked');
  expect(requests).toEqual(['/']);
});
