/** Uses a course's site over HTTP, as a browser would. The benchmark uses it too. */
import { once } from 'node:events';
import { execa } from 'execa';
import { AVAL } from './aval.js';

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly body: string;
  /** What a reader sees of the page. */
  readonly text: string;
  readonly location: string;
}

export class SiteClient {
  readonly cookies = new Map<string, string>();

  constructor(readonly address: string) {}

  /** The link may name the site's public address. The requests go to `address`. */
  static async signedIn(link: string, address = new URL(link).origin): Promise<SiteClient> {
    const client = new SiteClient(address);
    const { status } = await client.post(new URL(link).pathname);
    if (status !== 303) throw new Error(`signing in gave the status ${status}`);
    return client;
  }

  async request(path: string, init: RequestInit & { headers?: Record<string, string> } = {}): Promise<Reply> {
    const cookie = [...this.cookies].map((pair) => pair.join('=')).join('; ');
    const headers = { Accept: 'text/html', ...(cookie && { cookie }), ...init.headers };
    const reply = await fetch(this.address + path, { redirect: 'manual', ...init, headers });
    for (const set of reply.headers.getSetCookie()) {
      const [, name = '', value = ''] = /^([^=]+)=([^;]*)/.exec(set) ?? [];
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    const body = await reply.text();
    return {
      status: reply.status,
      headers: reply.headers,
      body,
      text: textOf(body),
      location: reply.headers.get('Location') ?? '',
    };
  }

  /** It waits, as a browser would, while the site says that the page is being prepared. */
  async get(path: string): Promise<Reply> {
    for (;;) {
      const reply = await this.request(path);
      if (reply.status !== 202) return reply;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }

  post(path: string, fields: Record<string, string> = {}): Promise<Reply> {
    return this.request(path, { method: 'POST', body: new URLSearchParams(fields) });
  }

  upload(assignment: string, files: Record<string, string | Uint8Array<ArrayBuffer>>): Promise<Reply> {
    const body = new FormData();
    for (const [name, content] of Object.entries(files)) body.append('files', new Blob([content]), name);
    return this.request(`/assignments/${assignment}/attempts`, { method: 'POST', body });
  }

  /** Asks as the receipt's page does, but at least every `longestMs`, until the attempt has a result. */
  async waitForResult(receipt: string, longestMs = 50): Promise<void> {
    for (;;) {
      const { state, nextMs } = JSON.parse((await this.request(`${receipt}/status`)).body);
      if (state !== 'waiting') return;
      await new Promise((resolve) => setTimeout(resolve, Math.min(nextMs, longestMs)));
    }
  }
}

export interface ServeProcess {
  readonly address: string;
  readonly pid: number;
  stop(signal: NodeJS.Signals): Promise<{ exitCode?: number; stderr: string }>;
}

/** Runs the built command in `folder`, on a free port. */
export async function startServe(folder: string, flags: readonly string[] = [], env = {}): Promise<ServeProcess> {
  const running = execa(process.execPath, [AVAL, 'serve', '.', '--port=0', ...flags], {
    cwd: folder,
    env,
    reject: false,
    stdin: 'ignore',
  });
  const failed = running.then(({ stderr }) => Promise.reject(new Error(`the site did not start: ${stderr}`)));
  const [said] = await Promise.race([once(running.stdout, 'data'), failed]);
  return {
    address: /http:\/\/127[\d.:]+/.exec(String(said))?.[0] ?? '',
    pid: running.pid ?? 0,
    stop(signal) {
      running.kill(signal);
      return running;
    },
  };
}

/** By id. */
export async function linksIn(folder: string, flags: readonly string[] = []): Promise<Map<string, string>> {
  const { stdout } = await execa(process.execPath, [AVAL, 'course', 'links', '.', '--json', ...flags], { cwd: folder });
  return new Map(JSON.parse(stdout).links.map(({ id, link }: { id: string; link: string }) => [id, link]));
}

function textOf(html: string): string {
  const main = /<main.*<\/main>/s.exec(html)?.[0] ?? html;
  const entities: Record<string, string> = { '&lt;': '<', '&quot;': '"', '&amp;': '&' };
  return main
    .replace(/<[^>]*>/g, ' ')
    .replace(/&\w+;/g, (entity) => entities[entity] ?? entity)
    .replace(/\s+/g, ' ')
    .trim();
}
