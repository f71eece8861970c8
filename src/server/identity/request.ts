/** Every request to an OpenID provider or an LTI platform is made here, so that the same limits apply to all. */
import * as z from 'zod';
import { errorCode } from '../../core/messages/errors.js';
import { isSecureUrl } from '../../node/secure-url.js';
import { quoteErrorCode, ServiceError } from './errors.js';

const DEFAULT_TIMEOUT_MS = 10_000;
/** Moodle sends a whole roster as one page, with about 300 bytes for each member. */
const MAX_REPLY_MB = 8;
/** Canvas refuses a request that has no User-Agent. */
const USER_AGENT = 'aval';

const OAuthErrorSchema = z.object({ error: z.string() });

export interface RequestOptions {
  /** For one request, until the last byte of its reply. */
  readonly timeoutMs?: number;
  /** Cancels the requests in progress, and all later ones. */
  readonly signal?: AbortSignal;
}

export interface Message {
  readonly method?: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | URLSearchParams;
}

export interface Reply {
  readonly url: string;
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
}

export async function request(url: string, message: Message, options: RequestOptions): Promise<Reply> {
  if (!isSecureUrl(url)) throw new ServiceError(url, 'was not contacted, because its URL does not use https');
  const { timeoutMs = DEFAULT_TIMEOUT_MS, signal } = options;
  // Node 20 can collect an `AbortSignal.timeout` that only `AbortSignal.any` refers to, and then it never fires.
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  try {
    const headers = new Headers(message.headers);
    headers.set('User-Agent', USER_AGENT);
    const response = await fetch(url, {
      method: message.method,
      body: message.body,
      headers,
      redirect: 'manual',
      signal: signal ? AbortSignal.any([timeout.signal, signal]) : timeout.signal,
    });
    const { status } = response;
    const text = await readText(url, response);
    if (status >= 300 && status < 400)
      throw new ServiceError(url, `answered with a redirect (status ${status}), which aval does not follow`, status);
    return { url, status, headers: response.headers, text };
  } catch (error) {
    if (error instanceof ServiceError) throw error;
    if (signal?.aborted) throw new ServiceError(url, 'had not answered when the request was cancelled');
    if (timeout.signal.aborted) throw new ServiceError(url, `did not answer within ${timeoutMs / 1000} s`);
    const code = error instanceof Error ? errorCode(error.cause) : undefined;
    throw new ServiceError(url, `could not be reached${code ? ` (${code})` : ''}`);
  } finally {
    clearTimeout(timer);
  }
}

/** `subject` says what the request was for, such as "the roster". */
export function checkStatus({ url, status, text }: Reply, subject: string): void {
  if (status >= 200 && status < 300) return;
  const code = quoteErrorCode(OAuthErrorSchema.safeParse(parseJson(text)).data?.error);
  throw new ServiceError(url, `answered the request for ${subject} with status ${status}${code}`, status);
}

export function parseReply<T>(reply: Reply, schema: z.ZodType<T>, subject: string): T {
  checkStatus(reply, subject);
  const parsed = schema.safeParse(parseJson(reply.text));
  if (parsed.success) return parsed.data;
  const path = parsed.error.issues[0]?.path.join('.');
  const fault = path ? `"${path}" is missing or wrong` : 'it is not a JSON object';
  throw new ServiceError(reply.url, `sent a reply that is not ${subject}: ${fault}`);
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function readText(url: string, { body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_REPLY_MB * 1024 * 1024) throw new ServiceError(url, `sent a reply of more than ${MAX_REPLY_MB} MB`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
