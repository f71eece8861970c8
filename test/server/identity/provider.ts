/** A real OpenID provider on loopback, with a login page that asks for no password. */
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { exportJWK, generateKeyPair } from 'jose';
import Provider from 'oidc-provider';
import { listenOnLoopback, page } from './local-server.js';

export type ProviderMode = 'ok' | 'refuse' | 'fail' | 'hang' | 'nonsense';
const PATHS = { discovery: '/.well-known/openid-configuration', auth: '/auth', token: '/token', userinfo: '/me' };
type Endpoint = keyof typeof PATHS;

export interface ProviderOptions {
  readonly redirectUri: string;
  /** The claims of each login. */
  readonly accounts: Record<string, Record<string, unknown>>;
  /** By default only userinfo has the claims, as the standard says. Google and Microsoft put them in the ID token. */
  readonly claimsInIdToken?: boolean;
  /** How the client proves who it is. */
  readonly authMethod?: 'client_secret_basic' | 'client_secret_post' | 'none';
}

const LOGIN_PAGE = page(
  'Test provider',
  `<form method="post"><label>Login <input name="login" type="text"></label>
  <button name="answer" value="yes">Sign in</button> <button name="answer" value="no">Refuse</button></form>`,
);
const signingKey = generateKeyPair('RS256', { extractable: true }).then(({ privateKey }) => exportJWK(privateKey));

export async function startProvider(options: ProviderOptions) {
  const [clientId, clientSecret] = ['aval-test', 'a secret: 100% +/-_.'];
  const modes = new Map<string, ProviderMode>();
  const requests: string[] = [];
  const server = await listenOnLoopback((request, response) => {
    const path = (request.url ?? '').split('?')[0];
    requests.push(path);
    const mode = modes.get(path) ?? 'ok';
    const json = { 'Content-Type': 'application/json' };
    if (mode === 'hang') return;
    if (mode === 'fail') response.writeHead(500).end('broken');
    else if (mode === 'nonsense') response.writeHead(200, json).end('{"hello": 1}');
    else if (mode === 'refuse' && path === PATHS.token) response.writeHead(400, json).end('{"error":"invalid_grant"}');
    else if (mode === 'refuse') response.writeHead(403).end('refused');
    else if (!path.startsWith('/interaction/')) handle(request, response);
    else interact(request, response).catch((error) => response.writeHead(400).end(String(error)));
  });
  const provider = new Provider(server.url, await configuration(options, clientId, clientSecret));
  const handle = provider.callback();

  async function interact(request: IncomingMessage, response: ServerResponse) {
    const { params } = await provider.interactionDetails(request, response);
    if (request.method !== 'POST') return response.writeHead(200, { 'Content-Type': 'text/html' }).end(LOGIN_PAGE);
    const form = new URLSearchParams(await text(request));
    const accountId = form.get('login') ?? '';
    if (form.get('answer') !== 'yes' || !Object.hasOwn(options.accounts, accountId))
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    const grant = new provider.Grant({ accountId, clientId });
    grant.addOIDCScope(params.scope);
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    return provider.interactionFinished(request, response, result);
  }

  return {
    issuer: server.url,
    clientId,
    clientSecret,
    /** The path of each request so far. */
    requests,
    /** Without an endpoint, this sets all that aval itself calls, so that the browser still gets the login page. */
    behave(mode: ProviderMode, endpoint?: Endpoint) {
      if (mode === 'ok' && !endpoint) modes.clear();
      const paths = endpoint ? [PATHS[endpoint]] : [PATHS.discovery, PATHS.token, PATHS.userinfo];
      for (const path of paths) modes.set(path, mode);
    },
    close: server.close,
  };
}

/** Does what a browser does with the URL from `start`, and returns the query that it would bring back. */
export async function signInWithoutBrowser(start: string, login: string, answer: 'yes' | 'no' = 'yes') {
  const cookies = new Map<string, string>();
  let url = new URL(start);
  const { origin } = url;
  while (url.origin === origin) {
    const form = url.pathname.startsWith('/interaction/') && {
      method: 'POST',
      body: new URLSearchParams({ login, answer }),
    };
    const response = await fetch(url, {
      ...form,
      redirect: 'manual',
      headers: { Cookie: [...cookies.values()].join('; ') },
    });
    for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
    const [location, body] = [response.headers.get('Location'), await response.text()];
    if (!location) throw new Error(`the provider answered ${response.status}: ${body}`);
    url = new URL(location, url);
  }
  return url.searchParams;
}

async function configuration(options: ProviderOptions, clientId: string, clientSecret: string) {
  const { redirectUri, accounts, claimsInIdToken = false, authMethod = 'client_secret_basic' } = options;
  const email = ['email', 'email_verified'];
  const profile = Object.values(accounts)
    .flatMap(Object.keys)
    .filter((claim) => !email.includes(claim));
  return {
    clients: [
      {
        client_id: clientId,
        client_secret: clientSecret,
        redirect_uris: [redirectUri],
        token_endpoint_auth_method: authMethod,
      },
    ],
    adapter: memoryAdapter,
    clientAuthMethods: [authMethod],
    jwks: { keys: [await signingKey] },
    cookies: { keys: ['only for tests'] },
    pkce: { required: () => true },
    claims: { email, profile: ['name', ...profile] },
    conformIdTokenClaims: !claimsInIdToken,
    // The provider's own pages load fonts from the internet.
    features: { devInteractions: { enabled: false }, rpInitiatedLogout: { enabled: false } },
    renderError(context: { type: string; body: string }, out: object) {
      context.type = 'text';
      context.body = JSON.stringify(out);
    },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_: unknown, accountId: string) => ({
      accountId,
      claims: () => ({ ...accounts[accountId], sub: accountId }),
    }),
  };
}

/** The provider calls this once for each kind of record. Its own store in memory prints a warning at every start. */
const memoryAdapter = () => {
  const records = new Map<string, Record<string, unknown>>();
  return {
    upsert: async (id: string, record: Record<string, unknown>) => void records.set(id, record),
    find: async (id: string) => records.get(id),
    findByUid: async (uid: string) => [...records.values()].find((record) => record.uid === uid),
    consume: async (id: string) => void records.set(id, { ...records.get(id), consumed: Date.now() / 1000 }),
    destroy: async (id: string) => void records.delete(id),
    async revokeByGrantId(grantId: string) {
      for (const [id, record] of records) if (record.grantId === grantId) records.delete(id);
    },
  };
};
