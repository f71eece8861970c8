/** Runs a course's site until it is told to stop. */
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { errorCode, InputError } from '../../core/messages/errors.js';
import type { CourseOptions } from '../../course/context.js';
import { withDataFolder } from '../../course/data/data-folder.js';
import { dataFolderOf } from '../../course/data/layout.js';
import { writeSetting } from '../../course/data/settings.js';
import { readCourse } from '../../course/file/read.js';
import { readKnownCourse } from '../../course/known-ids.js';
import type { Course } from '../../course/model.js';
import { RunningCourse } from '../../course/running-course.js';
import { isSecureUrl } from '../../node/secure-url.js';
import { within } from '../../node/within.js';
import { OidcClient } from '../identity/oidc.js';
import { siteApp } from './app.js';
import { withControl } from './control.js';
import { DEFAULT_HOST, DEFAULT_PORT } from './defaults.js';
import { Lms } from './lms/lms.js';
import type { Site, SiteApp } from './site.js';

/** How long the requests that are under way may take after the site was told to stop. */
const SHUTDOWN_MS = 10_000;

export interface ServeOptions extends CourseOptions {
  readonly signal: AbortSignal;
  readonly data?: string;
  readonly host?: string;
  /** 0 asks for any free port. */
  readonly port?: number;
  /** The time limit of a request to the OpenID provider or the LMS. */
  readonly timeoutMs?: number;
  onReady(site: Site & { readonly app: SiteApp; readonly address: string }): void;
}

export async function serveCourse(path: string, options: ServeOptions): Promise<void> {
  const { host = DEFAULT_HOST, port = DEFAULT_PORT, signal, log } = options;
  // A mistake in the file is reported before a data folder is made.
  const course = await readCourse(path);
  const hostInUrl = isIPv6(host) ? `[${host}]` : host;
  if (course.url === undefined && !isSecureUrl(`http://${hostInUrl}`)) {
    throw new InputError(
      `--host ${host}: other machines can reach this address, and links would travel unencrypted. Run the site behind a TLS proxy, and give its https address as "url" in the course file`,
    );
  }
  await withDataFolder(dataFolderOf(path, options.data), async (data) =>
    RunningCourse.during(await readKnownCourse(path, data.db), data, options, async (running) => {
      const server = createServer({ headersTimeout: 20_000, requestTimeout: 300_000, keepAliveTimeout: 65_000 });
      const stopping = new AbortController();
      const outgoing = { timeoutMs: options.timeoutMs, signal: stopping.signal };
      let lms: Lms | undefined;
      try {
        const address = `http://${hostInUrl}:${await listen(server, host, port)}`;
        const origin = course.url ?? address;
        writeSetting(data.db, 'address', address);
        lms = course.lti && (await Lms.start(running, course.lti, origin, outgoing));
        const site = { running, origin, lms, oidc: oidcOf(course, origin, outgoing) };
        const app = siteApp(site);
        server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }));
        await withControl(running, async () => {
          log('info', 'started', { address, url: origin, data: data.path });
          options.onReady({ ...site, app, address });
          if (!signal.aborted) await once(signal, 'abort');
        });
      } finally {
        await close(server);
        stopping.abort();
        await lms?.stopped;
      }
    }),
  );
  log('info', 'stopped');
}

function oidcOf(
  { oidc }: Course,
  origin: string,
  options: ConstructorParameters<typeof OidcClient>[2],
): OidcClient | undefined {
  // The secret is not in the course file, which is often in version control.
  const clientSecret = process.env.AVAL_OIDC_SECRET || undefined;
  return (
    oidc && new OidcClient({ ...oidc, claim: oidc.claim ?? 'email', clientSecret }, `${origin}/oidc/callback`, options)
  );
}

/** Returns the port. */
async function listen(server: Server, host: string, port: number): Promise<number> {
  try {
    await once(server.listen({ host, port, backlog: 2048 }), 'listening');
  } catch (error) {
    const code = errorCode(error);
    const cause = code === 'EADDRINUSE' ? 'another program is using it' : `it cannot be opened (${code})`;
    throw new InputError(`port ${port} of ${host}: ${cause}. Give another --port or --host`);
  }
  const address = server.address();
  return typeof address === 'object' && address ? address.port : port;
}

/** An upload that is under way still gets its receipt. */
async function close(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  const timer = setInterval(() => server.closeIdleConnections(), 50);
  await within(SHUTDOWN_MS, closed);
  clearInterval(timer);
  server.closeAllConnections();
  await closed;
}
