import type { MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';

/**
 * Hono's `bodyLimit` copies a request that has no `Content-Length`. Node cannot copy the stand-in for a `Request` that
 * Hono's server makes, so such a request is first made into a real one.
 */
export function limitBody(options: Parameters<typeof bodyLimit>[0]): MiddlewareHandler {
  const limit = bodyLimit(options);
  return (context, next) => {
    const { url, method, headers, body } = context.req.raw;
    if (body && !headers.has('Content-Length')) {
      const init = { method, headers, body, duplex: 'half' } as const;
      context.req.raw = new Request(url, init);
    }
    return limit(context, next);
  };
}
