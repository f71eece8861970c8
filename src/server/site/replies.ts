import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { stream } from 'hono/streaming';
import { within } from '../../node/within.js';
import { notFound } from './refusal.js';
import type { Visit } from './site.js';

const PAGE_WAIT_MS = 6000;

export const HTML = { 'Content-Type': 'text/html; charset=utf-8' };

/** The headers of a file that the browser saves and never shows, whatever it holds. */
export function asDownload(name: string): Record<string, string> {
  const plain = name.replace(/[^\w.-]/g, '_');
  const encoded = [...Buffer.from(name)].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');
  return {
    'Content-Type': 'application/octet-stream',
    'Content-Disposition': `attachment; filename="${plain}"; filename*=UTF-8''${encoded}`,
  };
}

export function sendBytes(visit: Visit, content: Uint8Array | string, headers: Record<string, string>): Response {
  return visit.body(typeof content === 'string' ? content : new Uint8Array(content), 200, headers);
}

/** A large file is not held in memory. With `etag`, a browser that has the file does not get it again. */
export async function sendFile(
  visit: Visit,
  path: string,
  headers: Record<string, string>,
  etag?: string,
): Promise<Response> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw notFound();
  const all = { ...headers, ...(etag && { ETag: `"${etag}"`, 'Cache-Control': 'private, no-cache' }) };
  if (etag && visit.req.header('If-None-Match')?.includes(`"${etag}"`)) return visit.body(null, 304, all);
  if (visit.env.incoming.method === 'HEAD') return visit.body(null, 200, all);
  for (const [name, value] of Object.entries(all)) visit.header(name, value);
  return stream(visit, async (reply) => {
    for await (const piece of createReadStream(path)) {
      if (reply.aborted) break;
      await reply.write(piece);
    }
  });
}

/** A page waits this long for the grades. Then it says that they are being brought up to date. */
export function briefly<T>(work: Promise<T>): Promise<T | undefined> {
  return within(PAGE_WAIT_MS, work);
}

/** The fields of a posted form, without the spaces around them. An absent one is empty. */
export async function readForm(visit: Visit): Promise<(name: string) => string> {
  const fields = new URLSearchParams(await visit.req.text());
  return (name) => fields.get(name)?.replaceAll('\r\n', '\n').replaceAll('\0', '').trim() ?? '';
}
