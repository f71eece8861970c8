import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { enlargeClass } from '../../support/enlarge-class.js';
import { describeInBrowsers, eventually, listed, shown, splitNumbers } from './in-browsers.js';
import { gradePolicyClass, withResults } from './sample-class.js';

let sample: Awaited<ReturnType<typeof gradePolicyClass>>;
beforeAll(async () => {
  sample = await gradePolicyClass();
});
afterAll(() => sample.remove());

const ids = (page: Page) => eventually(async () => (await page.locator('#grid th .quiet').allInnerTexts()).join(' '));
const panels = (page: Page) => eventually(() => page.locator('dialog').count());
const chosen = (page: Page, label: string) =>
  eventually(() => page.getByLabel(label, { exact: true }).locator(':checked').textContent());
const travel = (page: Page, steps: number) => page.evaluate(`setTimeout(() => history.go(${steps}))`);

describeInBrowsers(({ open }) => {
  test('Back and Forward restore the filters and the order, and the controls show what is applied', async () => {
    const { page } = await open(sample.out);
    await page.getByLabel('Section', { exact: true }).selectOption('A');
    await page.getByLabel('Search').pressSequentially('three');
    await ids(page).toBe('s3');
    await travel(page, -1);
    await ids(page).toBe('s1 s3');
    expect(await page.getByLabel('Search').inputValue()).toBe('');
    await travel(page, -1);
    await ids(page).toBe('s1 s2 s4 s3');
    await chosen(page, 'Section').not.toBe('A');
    await travel(page, 1);
    await chosen(page, 'Section').toBe('A');

    await page.getByRole('button', { name: 'Grade', exact: true }).click();
    await page.getByRole('link', { name: 'Tests' }).click();
    await page.reload();
    await ids(page).toBe('s3 s1');
    await chosen(page, 'Section').toBe('A');

    await page.getByLabel('From 4 to under 5').click();
    await page.reload();
    await shown(page, '[role=status]').toContain('From 4 to under 5: 1 of 4 students');
  });

  test("Back closes the panel, and Back from a student's page opens it again", async () => {
    const { page } = await open(sample.out);
    await page.getByLabel('Section', { exact: true }).selectOption('B');
    await page.locator('#grid').getByLabel('positive: accepted').click();
    await page.locator('dialog').getByLabel('small: accepted').check({ force: true });
    await travel(page, -1);
    await panels(page).toBe(0);
    await travel(page, 1);
    await shown(page, 'dialog section:has(> h2 > .verdict) > h2').toMatch(/^small/);

    await Promise.all([page.waitForURL(/feedback/), page.getByText("the student's page").click()]);
    await travel(page, -1);
    await page.waitForURL(/index/);
    await shown(page, 'dialog header').toContain('id s2');
    await page.keyboard.press('Escape');
    await panels(page).toBe(0);
    await ids(page).toBe('s2 s4');
    await chosen(page, 'Section').toBe('B');
  });

  test('a pasted address opens its panel, and closing the panel stays in the report', async () => {
    const { page } = await open(sample.out);
    const address = `${page.url()}#section=A&student=s3&evidence=negative`;
    await page.goto('about:blank');
    await page.goto(address);
    await shown(page, 'dialog').toMatch(/^Student Three .* negative R ?runtime error/);
    await page.getByText('Close').click();
    await panels(page).toBe(0);
    await ids(page).toBe('s1 s3');
  });

  test('the panel starts with the grade, the times and the reason for an override', async () => {
    const { page } = await open(sample.out);
    const starts = {
      s1: /^\S.* id s1 · key k0071 .* Close 9 out of 10 5\/5 tests passed deadline 2026-03-06 23:59:59 -03:00 extension until 2026-03-08 23:59:59 -03:00 handed in 2026-03-09 10:15:00 -03:00 lateness 1 day late Tests .* 1 day late − 1 Grade, out of 10 9 /,
      s3: /Close 3 out of 10 .* reason canary-reason \(for the staff only\) comment Appeal upheld\. Tests /,
      s4: /Close No grade status missing deadline .* extension until 2026-03-20 12:00/,
    };
    for (const [id, start] of Object.entries(starts)) {
      await page.locator('#grid').getByText(id, { exact: true }).click();
      await shown(page, 'dialog').toMatch(start);
      await page.keyboard.press('Escape');
      await panels(page).toBe(0);
    }
  });

  test('the id and the key are shown and searched, and namesakes are told apart in lists', async () => {
    const { page } = await open(sample.out);
    await page.getByLabel('Search').fill('K0072');
    await listed(page).toEqual(['Aluno Homonimo de Nome Bastante Comprido s2']);
    await shown(page, '#grid tbody .key').toBe('k0072');

    const out = sample.publishAs(withResults(sample.grading, (all) => all.map((each) => ({ ...each, score: 0 }))));
    await shown((await open(out)).page, '#attention').toMatch(
      /Comprido \(s1 · k0071\).*Comprido \(s2 · k0072\).*Student Three(?! \()/,
    );
  });

  test('a credited or dropped test is no failure, and a test lost with its group says so', async () => {
    const { page } = await open(sample.out);
    const verdict = page.getByLabel('Verdict', { exact: true });
    await verdict.selectOption('any failure');
    await ids(page).toBe('s2 s3');
    await verdict.selectOption('lost with its group');
    await ids(page).toBe('s2');
    expect(await page.locator('#grid').getByLabel('mistaken: wrong answer (credited to everyone)').count()).toBe(1);
    await page.locator('#grid').getByText('s2', { exact: true }).click();
    await shown(page, 'dialog').toMatch(/1 test lost points only because .* negative ✗ ?wrong answer hidden/);
    await page.locator('dialog').getByLabel('positive: accepted (lost with its group)').check({ force: true });
    await shown(page, 'dialog').toContain('accepted (its group counts only if all of it passes)');
  });

  test('on a phone, no number is split over two lines and no page is wider than the screen', async () => {
    const { page } = await open(sample.publishAs(enlargeClass(sample.grading, 400)));
    expect(await splitNumbers(page, 320)).toEqual([]);
    for (const file of ['index.html', 'feedback/s1.html', 'feedback/s2.html']) {
      const { page } = await open(sample.out, file);
      if (file === 'index.html') {
        await page.locator('#grid').getByText('s1', { exact: true }).click();
        await shown(page, 'dialog').toContain('Source');
      }
      expect(await splitNumbers(page, 320), file).toEqual([]);
    }
  });
});
