import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, test } from 'vitest';
import { grade } from '../../../src/workflows/grade.js';
import { writeFiles } from '../../support/folder.js';
import { RIGHT, suiteWith } from '../../support/week.js';
import { describeInBrowsers, shown } from './in-browsers.js';

const root = mkdtempSync(join(tmpdir(), 'aval-test-'));
const out = join(root, 'out');

beforeAll(async () => {
  writeFiles(root, {
    'lab/suite.yaml': `${suiteWith()}rubric: [{ id: names, title: Clear names, points: 10 }]\n`,
    'class/s1/lab.py': RIGHT,
    'class/s2/lab.py': RIGHT,
    'm1.csv': 'id,names,comment\ns1,7,Name the <b>result</b>\n',
  });
  const options = { out, marks: [join(root, 'm1.csv')], isolation: 'auto' } as const;
  await grade(join(root, 'lab'), [join(root, 'class')], options);
  writeFiles(root, { 'class/s1/lab.py': `# again\n${RIGHT}` });
  await grade(join(root, 'lab'), [join(root, 'class')], options);
  return () => rmSync(root, { recursive: true, force: true });
});

describeInBrowsers(({ open }) => {
  test('the class page names the work that needs marking, and shows the marks of a student', async () => {
    const { page } = await open(out, 'index.html');
    await shown(page, '#attention').toMatch(/Marked on other files s1.*Not marked yet s2/);
    await page.locator('#attention').getByRole('button', { name: 's1' }).click();
    await shown(page, 'dialog .rubric').toMatch(/Clear names.*7 /);
    await shown(page, 'dialog').toContain('Name the <b>result</b>');
  });
});
