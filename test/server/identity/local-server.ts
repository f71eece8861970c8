/** What the stand-ins for an OpenID provider and an LTI platform share. */
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';

export async function listenOnLoopback(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  if (typeof address !== 'object' || !address) throw new Error('the server has no port');
  return {
    url: `http://127.0.0.1:${address.port}`,
    async close() {
      if (!server.listening) return;
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

export function page(title: string, body: string): string {
  const head = `<meta charset="utf-8"><link rel="icon" href="data:,"><title>${title}</title>`;
  return `<!doctype html><html lang="en">${head}<h1>${title}</h1>${body}</html>`;
}

export function hiddenFields(fields: Record<string, string>): string {
  const quote = (text: string) => text.replace(/[&"<]/g, (character) => `&#${character.charCodeAt(0)};`);
  return Object.entries(fields)
    .map(([name, value]) => `<input type="hidden" name="${name}" value="${quote(value)}">`)
    .join('');
}

/** What a browser would post from a page that has `hiddenFields`. */
export function readHiddenFields(html: string): URLSearchParams {
  const unquote = (text: string) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));
  const fields = new URLSearchParams();
  for (const [, name, value] of html.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g))
    fields.append(name, unquote(value));
  return fields;
}
