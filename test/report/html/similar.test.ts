import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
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

describeInBrowsers(({ open }) => {
  test.each(['index.html', 'pairs.html'])('%s shows a pair side by side, without marking the starter', async (file) => {
    const { page, requests } = await open(out, file);
    await shown(page, '#similar ol').toBe('100% s1 and s2');
    expect(requests.filter((url) => url.includes('/similar/'))).toEqual([]);
    await page.getByRole('button', { name: 's1 and s2' }).click();
    await shown(page, '.sides > :first-child pre').toContain('# </script><img src=x>');
    const marked = async (side: string) =>
      (await page.locator(`.sides > ${side} [class^=match]`).allInnerTexts()).filter((line) => line.startsWith('def'));
    expect(await marked(':first-child')).toEqual([200, 201, 202].map((seed) => `def part${seed}(a, b):`));
    expect((await marked(':last-child')).map((line) => /\d+/.exec(line)[0])).toEqual(['202', '201', '200']);
    if (file === 'index.html') await page.evaluate('history.back()');
    else await page.keyboard.press('Escape');
    await eventually(() => page.locator('dialog').count()).toBe(0);
  });
});
