import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { publish } from '../src/report/publish.js';
import { currentGrading } from '../src/store/gradings.js';
import { launchChromium, visit } from '../test/support/browser.js';
import { enlargeClass } from '../test/support/enlarge-class.js';
import { type Figure, JOBS, race, runAval, type Scenario, seconds } from './measure.js';
import { writePythonClass, writeTests } from './small-class.js';

const TESTS = 60;

/** Ten students are graded, and the class is made of copies of them: a page costs the same whoever's it is. */
export const report: Scenario = async (folder, scale) => {
  const tests = writeTests(join(folder, 'tests'), TESTS);
  writePythonClass(join(folder, 'class'), 10);
  await runAval(folder, ['grade', tests, 'class', '--out=out', '--isolation=sandbox', `--jobs=${JOBS}`]);
  const out = join(folder, 'out');
  const browser = await launchChromium();
  try {
    const figures: Figure[] = [];
    for (const full of [600, 6000]) {
      const students = Math.ceil(full * scale);
      const grading = enlargeClass(currentGrading(out), students);
      const insights = { mistakes: [], suspects: [], zeros: [], doubts: [], formattingOnly: [] };
      const write = async (): Promise<void> => publish(out, { grading, insights });
      const written = await race(1, { first: write, again: write });
      const times: number[] = [];
      for (let round = 0; round < 3; round++) times.push(await use(browser, out, students));
      const [, used = Number.NaN] = times.sort((a, b) => a - b);
      figures.push(
        {
          what: `Writing the reports of ${students} x ${TESTS}`,
          measured: `${seconds(written('first'))}; unchanged, ${seconds(written('again'))}`,
        },
        {
          what: `Class page of ${students} x ${TESTS}: open, search, see a failure`,
          measured: seconds(used),
          ...(full === 600 && { target: { text: 'within 2 s', met: used <= 2 } }),
        },
      );
    }
    return figures;
  } finally {
    await browser.close();
  }
};

/** The seconds from opening the page to seeing the last student's evidence, by the page's own clock. */
async function use(browser: Browser, out: string, students: number): Promise<number> {
  const { page, problems } = await visit(browser, join(out, 'index.html'));
  await page.locator('input[type=search]').fill(`Student 10${String(students).padStart(4, '0')}`);
  await page.locator('#grid[aria-rowcount="2"] td.sign').first().click();
  await page.locator('dialog .evidence').waitFor();
  const ms = await page.evaluate<number>('performance.now()');
  await page.close();
  if (problems.length > 0) throw new Error(problems.join('\n'));
  return ms / 1000;
}
