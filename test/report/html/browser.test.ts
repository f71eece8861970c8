import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { renderClass } from '../../../src/report/terminal/class-table.js';
import { plainScreen } from '../../../src/report/terminal/screen.js';
import { currentGrading, readSubmission } from '../../../src/store/gradings.js';
import { grade } from '../../../src/workflows/grade.js';
import { ROOT } from '../../support/aval.js';
import { enlargeClass } from '../../support/enlarge-class.js';
import { folderWith } from '../../support/folder.js';
import { describeInBrowsers, eventually, listed, shown, splitNumbers } from './in-browsers.js';
import { gradeSampleClass, NOTHING_RUN, publishGrading, withResults } from './sample-class.js';

let sample: Awaited<ReturnType<typeof gradeSampleClass>>;
beforeAll(async () => {
  sample = await gradeSampleClass();
});
afterAll(() => sample.remove());

describeInBrowsers(({ open, reportsLocalRequests }) => {
  test('the class page shows a summary, searches, filters and sorts, and loads evidence only when a cell is opened', async () => {
    const { page, requests } = await open(sample.out);
    await shown(page, '.figures').toBe('7 students 7 with a grade 3.57 mean, of 10 2.5 median');
    await shown(page, '#attention').toMatch(
      /Suspect test mistaken 4 of 7 programs .* 3 Zeros echoes markup one-number/,
    );
    await shown(page, '#tests').toContain('small 57% 2 negative 29% 3 mistaken suspect 0%');

    await page.getByLabel('Search').fill('UNSÍGNED');
    await listed(page).toEqual(['unsigned-1', 'unsigned-2']);
    await page.getByText('Clear filters').click();
    await page.getByLabel('Verdict', { exact: true }).selectOption('runtime error');
    await listed(page).toEqual(['echoes', 'one-number']);
    await page.locator('#mistakes li', { hasText: 'drops-the-sign' }).getByText('list them').click();
    await listed(page).toEqual(['unsigned-1', 'unsigned-2']);
    await page.locator('#tests button', { hasText: 'negative' }).click();
    await page.getByRole('button', { name: 'Grade', exact: true }).dblclick();
    await listed(page).toEqual(['unsigned-1', 'unsigned-2', 'echoes', 'markup', 'one-number']);
    if (reportsLocalRequests) expect(requests).toHaveLength(1);

    await page.locator('#grid tr', { hasText: 'echoes' }).getByLabel('canary-name: runtime error').click();
    await shown(page, 'dialog').toMatch(
      /on the clock.*ValueError: 700000001 -1.*input 700000001 -1.*messages 700000001 -1 Traceback/,
    );
    await shown(page, 'dialog .source mark').toContain('raise ValueError(line)');
    if (reportsLocalRequests) expect(requests).toHaveLength(2);
  });

  test('the class page and the table say who breaks a rule, and who left out an exercise', async () => {
    const tests = [{ input: '', output: '1' }];
    const root = folderWith({
      'lab/suite.yaml': 'exercises: [{ suite: a }, { suite: b }]',
      'lab/a/suite.yaml': JSON.stringify({ tests, rules: [{ forbid: 'loops', penalty: '50%' }] }),
      'lab/b/suite.yaml': JSON.stringify({ tests }),
      ...{ 'class/s1/a.py': 'for n in [1]: print(n)', 'class/s1/b.py': 'print(1)', 'class/s2/a.py': 'print(1)' },
    });
    const out = join(root, 'out');
    const results = await grade(join(root, 'lab'), [join(root, 'class')], { out });
    expect(renderClass(plainScreen('en'), results).join('\n')).toMatch(/s1 .* a\/rule-1 -\d.*\ns2 .* {3}b missing\n/);
    const { page } = await open(out);
    await shown(page, '#attention').toContain('1 Did not hand in b s2');
    await shown(page, '#checks').toContain('1 a/rule-1 Use no loops · 1 of 2 fail s1');
  });

  test('a large class draws few rows, prints all of them, and works by keyboard on a phone', async () => {
    const out = sample.publishAs(enlargeClass(sample.grading, 200));
    const { page } = await open(out, 'index.html', { viewport: { width: 360, height: 640 }, colorScheme: 'dark' });
    await listed(page).toContain('Student 0001 100001');
    expect(await page.locator('#grid tbody th').count()).toBeLessThan(50);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(360);

    await page.getByLabel('Section', { exact: true }).selectOption('D');
    await shown(page, '[role=status]').toContain('50 of 200 students');
    for (const key of ['End', 'ArrowUp', 'ArrowRight', 'ArrowRight', 'Enter']) await page.locator('#grid').press(key);
    await shown(page, 'dialog').toMatch(/^Student 0199 .* negative R ?runtime error/);
    await page.keyboard.press('Escape');
    await page.locator('dialog').waitFor({ state: 'detached' });
    expect(await page.evaluate('document.activeElement.id')).toBe('grid');

    await page.getByText('Clear filters').click();
    await page.evaluate("dispatchEvent(new Event('beforeprint'))");
    await listed(page).toHaveLength(200);
  });

  test('students with no grade, and wrong programs with full marks, are listed as needing attention', async () => {
    const [first = expect.unreachable()] = sample.grading.results.submissions;
    const [failure = expect.unreachable()] = readSubmission(sample.out, sample.grading, first).grade.tests;
    const statuses = ['missing', 'excused', 'needs-review', 'judge-error'] as const;
    const reason = { kind: 'message', text: 'the cause' } as const;
    const out = sample.publishAs({
      ...withResults(sample.grading, (all) => [
        ...all,
        ...statuses.map((status, at) => ({ ...NOTHING_RUN, id: `z${at}`, status, reason })),
      ]),
      counterexamples: [{ id: 'right', test: failure, despiteFullMarks: true }],
    });
    const { page, problems } = await open(out);
    await shown(page, '#attention').toMatch(
      /1 Judge errors z3 1 Under review z2 1 Pass every test, but fail on another input right .* 1 Missing z0/,
    );
    await shown(page, '#grid').toContain('z1 – – excused: the cause');

    rmSync(join(out, 'evidence'), { recursive: true });
    await page.locator('#attention').getByText('z2').click();
    await shown(page, 'dialog').toMatch(/the cause The evidence could not be loaded/);
    expect(problems.splice(0)).toEqual(reportsLocalRequests ? [expect.stringContaining('ERR_FILE_NOT_FOUND')] : []);
  });

  test("markup in an output, a file name or a student's name is shown as text", async () => {
    const markup = '<img src=x onerror=window.ran=1>';
    const folder = folderWith({
      [`class/${markup}/${markup}.py`]: readFileSync(join(ROOT, 'test/fixtures/report/class/markup.py')),
    });
    const out = join(folder, 'out');
    await grade(sample.grading.suitePath, [join(folder, 'class')], { out, isolation: 'auto', tests: ['small'] });
    const student = { name: `</title></script><!--<script>${markup}\u202e`, section: `">${markup}` };
    publishGrading(
      out,
      withResults(currentGrading(out), (all) => all.map((each) => ({ ...each, student, comment: markup }))),
    );

    const { page } = await open(out);
    await page.locator('#grid td.sign').click();
    for (const step of ['dialog', 'main']) {
      for (const text of [
        `</title></script><!--<script>${markup}\\u{202E}`,
        `${markup}.py`,
        '</script></pre><script>window.ran = 1',
      ])
        await shown(page, step).toContain(text);
      expect(await page.evaluate('[window.ran, document.images.length, document.scripts.length]')).toEqual([
        undefined,
        0,
        step === 'dialog' ? 2 : 0,
      ]);
      if (step === 'dialog')
        await Promise.all([page.waitForURL(/feedback/), page.getByText("the student's page").click()]);
    }
  });

  test('the content security policy blocks scripts and images that were injected into a page', async () => {
    // The image is not a file, because Firefox applies no policy to the local images of a local page.
    const image = `data:image/svg+xml;base64,${btoa('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')}`;
    const injected = `<body><script>window.ran = 1</script><img src="${image}" onerror="window.ran = 1">`;
    for (const file of ['index.html', 'feedback/right.html']) {
      const out = folderWith();
      writeFileSync(join(out, 'page.html'), readFileSync(join(sample.out, file), 'utf8').replace('<body>', injected));
      const { page, problems } = await open(out, 'page.html');
      // The handler is refused only after the image has failed to load.
      await eventually(async () => problems.join('\n')).toMatch(/event handler/);
      expect(await page.evaluate('[window.ran, document.images[0].naturalWidth]')).toEqual([undefined, 0]);
      expect(problems.filter((problem) => !/violates the following .*directive/.test(problem))).toEqual([]);
      problems.length = 0;
    }
  });

  test('a wrong grid is drawn as heat maps', async () => {
    const out = folderWith();
    const program = join(ROOT, 'reference/terrain/wrong-answer/negative-index-wraps.py');
    await grade('terrain', [program], { out, isolation: 'auto', tests: ['corners'] });
    const { page } = await open(out, 'feedback/negative-index-wraps.html');
    expect(await page.locator('.heat figcaption').allInnerTexts()).toEqual(['expected', 'got', 'difference']);
    await shown(page, '.evidence').toContain('10 of 40000 differ; the first is at row 0, column 198');
    expect(await page.locator('.cells mark.actual').allInnerTexts()).toEqual(['2', '1', '2']);
  });

  test('Mastermind pages show a ranking, and a board that marks the illegal line', async () => {
    const out = folderWith();
    const programs = ['mastermind.py', 'accepted/lowest-fit.py', 'protocol-violation/debug-text-on-stdout.py'];
    const paths = programs.map((name) => join(ROOT, 'reference/mastermind', name));
    await grade('mastermind', paths, { out, isolation: 'auto', tests: ['open-2'] });
    const { page } = await open(out);
    await shown(page, '#ranking tbody').toMatch(/^1 mastermind .* 2 lowest-fit .* – debug-text-on-stdout – – 0\/1$/);
    expect(await page.locator('#ranking svg').first().locator('.best').count()).toBe(6);
    await page.locator('#grid td.protocol-violation').click();
    await shown(page, '.board .offending').toContain('✗ at fault');
    await shown(page, '.board tfoot').toBe('secret 6 1 5 2');
    expect(await splitNumbers(page, 320)).toEqual([]);
  });
});
