import { join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { beforeAll, beforeEach, describe, expect, onTestFinished } from 'vitest';
import { BROWSERS, type Visit, visit } from '../../support/browser.js';
import { needs } from '../../support/needs.js';

interface InBrowser {
  /** Opens a page. The test fails if the page logs a problem or requests anything other than a local file. */
  open(out: string, file?: string, options?: BrowserContextOptions): Promise<Visit>;
  readonly reportsLocalRequests: boolean;
}

/** Defines the same tests once for each browser. */
export function describeInBrowsers(define: (browser: InBrowser) => void) {
  describe.each(BROWSERS)('in $name', ({ name, installed, launch, reportsLocalRequests }) => {
    let browser: Browser;
    beforeAll(async () => {
      if (!installed) return undefined;
      browser = await launch();
      return () => browser.close();
    });
    beforeEach((context) => needs(context, installed, name));
    define({
      reportsLocalRequests,
      async open(out, file = 'index.html', options = {}) {
        const visited = await visit(browser, join(out, file), options);
        onTestFinished(async () => {
          await visited.page.close();
          // Firefox logs "undefined" when a page ends a worker that is running WebAssembly.
          expect(visited.problems.filter((problem) => name !== 'firefox' || problem !== 'undefined')).toEqual([]);
          expect(visited.requests.filter((url) => !/^(file|blob|data):/.test(url))).toEqual([]);
        });
        return visited;
      },
    });
  });
}

const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

export const eventually = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 30_000 });
export const listed = (page: Page) =>
  eventually(async () => (await page.locator('#grid tbody th').allInnerTexts()).map(oneLine));
export const shown = (page: Page, selector: string) =>
  eventually(async () => oneLine(await page.locator(selector).innerText()));

/** The numbers that are drawn on more than one line at this width. A program's own text may break anywhere. */
export async function splitNumbers(page: Page, width: number) {
  await page.setViewportSize({ width, height: 640 });
  await eventually(() => page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
  return page.evaluate(String.raw`
    [...document.querySelectorAll('main :not(pre, pre *, code)')]
      .flatMap((element) => [...element.childNodes].filter((node) => node instanceof Text))
      .flatMap((node) => [...node.data.matchAll(/\d[\d.,:/-]*[\d%]/g)].filter((match) => {
        const range = new Range();
        range.setStart(node, match.index);
        range.setEnd(node, match.index + match[0].length);
        return new Set([...range.getClientRects()].filter((box) => box.width > 0).map((box) => box.top)).size > 1;
      }))
      .map(([number]) => number)`);
}
