import { join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { beforeAll, beforeEach, expect, onTestFinished } from 'vitest';
import { shown } from '../../report/html/in-browsers.js';
import { CHROMIUM, launchChromium } from '../../support/browser.js';
import { needs } from '../../support/needs.js';

export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true };

/** Returns a function that opens a browser with no cookies. The test fails if a page throws, or breaks its security policy. */
export function useChromium() {
  let browser: Browser;
  beforeAll(async () => {
    if (!CHROMIUM) return undefined;
    browser = await launchChromium({ loopback: true });
    return () => browser.close();
  });
  beforeEach((context) => needs(context, CHROMIUM !== null, 'chromium'));
  return async (url: string, options: BrowserContextOptions = {}) => {
    const context = await browser.newContext({ locale: 'en-US', ...options });
    const problems: string[] = [];
    context.on('weberror', (error) => problems.push(error.error().message));
    context.on('console', (message) => /^Failed to load/.test(message.text()) || problems.push(message.text()));
    onTestFinished(async () => {
      await context.close();
      expect(problems).toEqual([]);
    });
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

export const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).click();
export const follow = (page: Page, name: string | RegExp) => page.getByRole('link', { name }).click();

/** Waits until the page has this text, and checks that the page is no wider than the screen. */
export async function sees(page: Page, text: string | RegExp) {
  await shown(page, 'main').toMatch(text);
  expect(await page.evaluate('document.documentElement.scrollWidth'), page.url()).toBeLessThanOrEqual(
    page.viewportSize().width,
  );
  if (process.env.AVAL_SCREENSHOTS)
    await page.screenshot({ path: join(process.env.AVAL_SCREENSHOTS, `${Date.now()}.png`), fullPage: true });
}

export async function handIn(page: Page, name: string, source: string, button = 'Hand in') {
  await page.setInputFiles('input[type=file]', { name, mimeType: 'text/plain', buffer: Buffer.from(source) });
  await press(page, button);
}
