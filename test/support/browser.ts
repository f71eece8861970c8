import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium, firefox, type Page } from 'playwright-core';
import which from 'which';

/** The paths of the installed browsers, or null. */
export const CHROMIUM = firstOnPath(['chromium', 'chromium-browser', 'google-chrome']);
const FIREFOX = firstOnPath(['firefox-esr', 'firefox']);

/** Firefox reports requests to the network, but not those for `file:` addresses. */
export const BROWSERS = [
  { name: 'chromium', installed: CHROMIUM !== null, launch: launchChromium, reportsLocalRequests: true },
  { name: 'firefox', installed: FIREFOX !== null, launch: launchFirefox, reportsLocalRequests: false },
];

function firstOnPath(names: readonly string[]): string | null {
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? null;
}

/**
 * With this channel, Playwright drives an ordinary Firefox over WebDriver BiDi, and needs no build of its own.
 * package.json holds playwright-core at 1.64: later versions send `emulation.setMediaFeaturesOverride` for each new
 * page, and Firefox ESR 153 does not know that command.
 */
function launchFirefox(): Promise<Browser> {
  if (!FIREFOX) throw new Error('no firefox is on the PATH');
  return firefox.launch({
    channel: 'moz-firefox',
    executablePath: FIREFOX,
    // Without this variable, a released Firefox ignores `services.settings.server`.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    firefoxUserPrefs: {
      // Playwright relaxes the rules for local files. The pages must work under those of a user's Firefox.
      'security.fileuri.strict_origin_policy': true,
      // Playwright loses track of a page that Back restores from memory. It turns this cache off in Chromium too.
      'browser.sessionhistory.max_total_viewers': 0,
      // Playwright turns off most background services, and these are the rest.
      'services.settings.server': 'data:,#remote-settings-dummy/v1',
      'network.captive-portal-service.enabled': false,
      'browser.region.network.url': '',
      'dom.push.connection.enabled': false,
      'extensions.systemAddon.update.enabled': false,
      // A service that a later version adds can reach nothing.
      'network.dns.disabled': true,
      'network.proxy.type': 0,
    },
  });
}

/** `loopback` lets it reach a server that the test started at 127.0.0.1. */
export function launchChromium({ loopback = false } = {}): Promise<Browser> {
  if (!CHROMIUM) throw new Error('no chromium is on the PATH');
  const quiet = ['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'];
  // Some services have no switch. With these, they can reach nothing.
  const offline = [
    `--host-resolver-rules=MAP * ~NOTFOUND${loopback ? ', EXCLUDE 127.0.0.1' : ''}`,
    '--no-proxy-server',
  ];
  return chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--no-first-run', ...quiet, ...offline] });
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
