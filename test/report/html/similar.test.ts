import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { grade } from '../../../src/workflows/grade.js';
import { similar } from '../../../src/workflows/similar.js';
import { writeFiles } from '../../support/folder.js';
import { similarClass } from '../../support/similar-class.js';
import { describeInBrowsers, eventually, shown } from './in-browsers.js';

const root = mkdtempSync(join(tmpdir(), 'aval-test-'));
const out = join(root, 'out');

beforeAll(async () => {
  writeFiles(root, similarClass());
  await grade(join(root, 'lab'), [join(root, 'class')], { out, roster: join(root, 'roster.csv'), isolation: 'auto' });
  await similar([out], { top: 1, out: join(out, 'pairs.html') });
  return () => rmSync(root, { recursive: true, force: true });
});

/** The numbers of the made functions that have a marked line. */
function markedFunctions(page: Page, side: string) {
  return page.locator(`.sides > ${side} [data-line]`).evaluateAll((lines) => {
    const marked = new Set<string>();
    let current: string | undefined;
    for (const { textContent, className } of lines) {
      if (/^\S/.test(textContent)) current = /^def \D+(\d+)/.exec(textContent)?.[1];
      if (current && className) marked.add(current);
    }
    return [...marked];
  });
}

describeInBrowsers(({ open }) => {
  test.each(['index.html', 'pairs.html'])('%s shows a pair side by side, without marking the starter', async (file) => {
    const { page, requests } = await open(out, file);
    await shown(page, '#similar ol').toBe('100% s1 and s2');
    expect(requests.filter((url) => url.includes('/similar/'))).toEqual([]);
    await page.getByRole('button', { name: 's1 and s2' }).click();
    await shown(page, '.sides > :first-child pre').toContain('# </script><img src=x>');
    expect(await markedFunctions(page, ':first-child')).toEqual(['200', '201', '202']);
    expect(await markedFunctions(page, ':last-child')).toEqual(['202', '201', '200']);
    if (file === 'index.html') await page.evaluate('history.back()');
    else await page.keyboard.press('Escape');
    await eventually(() => page.locator('dialog').count()).toBe(0);
  });
});
