import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import which from 'which';

/** The path of the installed Chromium, or null. */
export const CHROMIUM: string | null =
  ['chromium', 'chromium-browser', 'google-chrome'].map((name) => which.sync(name, { nothrow: true })).find(Boolean) ??
  null;

export function launchChromium(): Promise<Browser> {
  if (!CHROMIUM) throw new Error('no chromium is on the PATH');
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  return chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--no-first-run', ...quiet] });
}

export interface Visit {
  readonly page: Page;
  /** Errors and warnings on the console, and uncaught exceptions. */
  readonly problems: string[];
  /** The URL of every request that the page made, including the page itself. */
  readonly requests: string[];
}

/** Opens a file as a double click would, with no network. */
export async function visit(browser: Browser, path: string, options: BrowserContextOptions = {}): Promise<Visit> {
  const page = await browser.newPage({ offline: true, ...options });
  const problems: string[] = [];
  const requests: string[] = [];
  page.on('console', (message) => ['error', 'warning'].includes(message.type()) && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  return { page, problems, requests };
}
