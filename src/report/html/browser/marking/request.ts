const TIMEOUT_MS = 15_000;

/** `status` is 0 when there was no reply. */
export class RequestError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Asks the page's server. `path` is relative to the page. With `body`, it is a POST. Returns the text of the reply. */
export async function request(path: string, body?: object): Promise<string> {
  const post = body && { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) };
  // A redirect, as to a page for signing in, must not look like a saved change.
  const options: RequestInit = { ...post, redirect: 'error', signal: AbortSignal.timeout(TIMEOUT_MS) };
  try {
    const reply = await fetch(`${location.pathname.replace(/\/$/, '')}/${path}`, options);
    const text = await reply.text();
    if (reply.status !== (post ? 204 : 200)) throw new RequestError(text.slice(0, 1000), reply.status);
    return text;
  } catch (error) {
    if (error instanceof RequestError) throw error;
    throw new RequestError('aval does not answer. If it has stopped, start it again with the same command', 0);
  }
}
