/** Uses a self-check page as a student does. */
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Dialog, Page } from 'playwright-core';

const LONG_WAIT = { timeout: 600_000 };

/** A path on the disk, or a name with a content. */
export type Given = string | readonly [name: string, content: string | Uint8Array];

/** Drops files on the page, and waits until it says what it did with them. */
export async function drop(page: Page, ...given: Given[]) {
  await page.locator('#run').waitFor();
  const files = given.map((each) => {
    const [name, content] = typeof each === 'string' ? [basename(each), readFileSync(each)] : each;
    return { name, bytes: [...Buffer.from(content)] };
  });
  const close = page.locator('#code [role=status] button.plain');
  if (await close.isVisible()) await close.click();
  await page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of all) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
  return page.locator('#code [role=status] .prose').innerText();
}

/** Runs the open tests. Gives each test's verdict, or `unchecked`. */
export async function runTests(page: Page) {
  await run(page, '#results');
  return statuses(page);
}

export async function run(page: Page, results: string) {
  const last = await page.locator(results).getAttribute('data-run');
  await page.locator('#run').click();
  const ended = ':is([data-phase=done], [data-phase=failed], [data-phase=empty])';
  await page.locator(`${results}${ended}:not([data-run="${last}"])`).waitFor({ ...LONG_WAIT, state: 'attached' });
}

export async function statuses(page: Page): Promise<Record<string, string>> {
  const rows = page.locator('[data-test]');
  return Object.fromEntries(await rows.evaluateAll((all) => all.map(({ dataset }) => [dataset.test, dataset.status])));
}

/** What the page says about one test. */
export async function explanation(page: Page, test: string) {
  const row = page.locator(`[data-test="${test}"]`);
  const button = row.locator('> button');
  if ((await button.getAttribute('aria-expanded')) === 'false') await button.click();
  return row.locator('.details').innerText();
}

export function editorText(page: Page) {
  return page
    .locator('.cm-line')
    .allTextContents()
    .then((lines) => lines.join('\n'));
}

/** Erases the work, and agrees if the page asks. */
export async function eraseCode(page: Page) {
  const agree = (dialog: Dialog) => dialog.accept();
  page.on('dialog', agree);
  await page.getByRole('button', { name: /^(Erase my code|Apagar o meu código)$/ }).click();
  page.off('dialog', agree);
}
