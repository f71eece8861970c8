/** Hosts routes for one person on their own machine. Other users of the machine, and other sites, do not have the token. */
import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { limitBody } from '../limit-body.js';

const HOST = '127.0.0.1';
/** Any port is allowed, because an SSH tunnel may use another one. */
const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;
const MAX_BODY_BYTES = 128 * 1024;

export interface Address {
  /** 0 asks for any free port. */
  readonly port: number;
  readonly token: string;
}

export interface Hosted extends Address {
  readonly url: string;
  close(): Promise<void>;
}

export async function hostOnLoopback(routes: Hono, { port, token }: Address): Promise<Hosted> {
  const server = createServer(getRequestListener(behindToken(routes, token).fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, HOST), 'listening');
  const address = server.address();
  const actual = typeof address === 'object' && address ? address.port : port;
  return {
    port: actual,
    token,
    url: `http://${HOST}:${actual}/${token}/`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

function behindToken(routes: Hono, token: string): Hono {
  const app = new Hono({ strict: false });
  // The page has the rest of its policy inside it. Only a header can forbid frames.
  const contentSecurityPolicy = { frameAncestors: ["'none'"] };
  app.use(secureHeaders({ contentSecurityPolicy, referrerPolicy: 'no-referrer', strictTransportSecurity: false }));
  app.use(async (context, next) => {
    const [host = '', origin] = [context.req.header('Host'), context.req.header('Origin')];
    // Another site can point its own name at this machine. Its requests then have that name as their host.
    if (!LOOPBACK.test(host) || (origin !== undefined && origin !== `http://${host}`))
      return context.text('this page answers only to its own address', 403);
    if (!timingSafeEqual(hash(context.req.path.split('/')[1] ?? ''), hash(token)))
      return context.text('this is not the address of the page. Open the one that "aval mark" printed', 403);
    return next();
  });
  app.use(
    limitBody({
      maxSize: MAX_BODY_BYTES,
      onError: (context) => context.text(`a request may have at most ${MAX_BODY_BYTES / 1024} KB`, 413),
    }),
  );
  return app.route('/:token', routes);
}

/** `timingSafeEqual` needs two values of the same length. */
function hash(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}
