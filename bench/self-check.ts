import assert from 'node:assert';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser } from 'playwright-core';
import { packagePath } from '../src/node/files/package.js';
import { BROWSERS } from '../test/support/browser.js';
import { type Figure, runAval, type Scenario, seconds } from './measure.js';

const ROUNDS = 3;

/** Each round starts a new browser, so nothing is cached. The browser's own start is not counted. */
export const selfCheck: Scenario = async (folder) => {
  const path = join(folder, 'fit.html');
  await runAval(folder, ['pack', 'fit', '--out', path]);
  const megabytes = statSync(path).size / 1e6;
  const figures: Figure[] = [
    {
      what: 'Self-check page of fit: size',
      measured: `${megabytes.toFixed(1)} MB`,
      target: { text: 'under 20 MB', met: megabytes < 20 },
    },
  ];
  for (const { name, launch } of BROWSERS) {
    const rounds: [first: number, rest: number][] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const browser = await launch();
      rounds.push(await openAndRun(browser, path).finally(() => browser.close()));
    }
    const [first, rest] = [median(rounds.map(([time]) => time)), median(rounds.map(([, time]) => time))];
    figures.push(
      {
        what: `Self-check in ${name}: from opening to the first verdict`,
        measured: seconds(first),
        target: { text: 'within 5 s', met: first <= 5 },
      },
      {
        what: `Self-check in ${name}: from then to the last of 10 tests`,
        measured: seconds(rest),
        target: { text: 'within 3 s', met: rest <= 3 },
      },
    );
  }
  return figures;
};

/** Opens the page, chooses the reference and runs it. The page's own clock starts when the page is opened. */
async function openAndRun(browser: Browser, path: string): Promise<[first: number, rest: number]> {
  const page = await browser.newPage({ offline: true });
  // Playwright's own waits poll too slowly for a measurement, or need `eval`, which the page forbids.
  const secondsUntil = (selector: string): Promise<number> =>
    page.evaluate(`new Promise(function look(resolve) {
      if (document.querySelector('${selector}')) resolve(performance.now() / 1000);
      else setTimeout(look, 10, resolve);
    })`);
  await page.goto(pathToFileURL(path).href);
  await secondsUntil('#run');
  await page.locator('input[type=file]').setInputFiles(packagePath('reference/fit/fit.py'));
  await secondsUntil('#code .notice');
  await page.keyboard.press('Control+Enter');
  const first = await secondsUntil('[data-status=accepted]');
  const last = await secondsUntil('#results[data-phase=done]');
  assert.equal(await page.locator('[data-status=accepted]').count(), 10);
  return [first, last - first];
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}
