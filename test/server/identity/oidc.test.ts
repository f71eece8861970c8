import { expect, onTestFinished, test } from 'vitest';
import { InputError } from '../../../src/core/messages/errors.js';
import { ServiceError, SignInRefused } from '../../../src/server/identity/errors.js';
import { OidcClient, type OidcSettings } from '../../../src/server/identity/oidc.js';
import { type ProviderOptions, signInWithoutBrowser, startProvider } from './provider.js';

/** Nothing is sent here: the tests stop at the provider's redirect. */
const redirectUri = 'https://aval.example/oidc/callback';
const accounts = {
  ana: { email: 'ana@uni.example', email_verified: true, preferred_username: 'a123', number: 123 },
  unverified: { email: 'ana@uni.example', email_verified: false, preferred_username: 'u1' },
  'unverified-text': { email: 'ana@uni.example', email_verified: 'false' },
  entra: { email: 'eva@uni.example' },
  nameless: { email: '' },
};

async function setUp(settings: Partial<OidcSettings> = {}, options: Partial<ProviderOptions> = {}) {
  const provider = await startProvider({ redirectUri, accounts, ...options });
  onTestFinished(provider.close);
  const { issuer, clientId, clientSecret } = provider;
  // The client reads the limit at each request, so a test can shorten it for the one that hangs.
  const limits = { timeoutMs: 60_000 };
  const client = new OidcClient({ issuer, clientId, clientSecret, claim: 'email', ...settings }, redirectUri, limits);
  async function logIn(login = 'ana', answer?: 'no') {
    const { url, pending } = await client.start();
    return { query: await signInWithoutBrowser(url, login, answer), pending };
  }
  async function signIn(login?: string, answer?: 'no') {
    const { query, pending } = await logIn(login, answer);
    return client.finish(query, pending);
  }
  return { provider, client, limits, logIn, signIn };
}

async function expectError(result: Promise<unknown>, type: typeof SignInRefused | typeof ServiceError, text: string) {
  await expect(result).rejects.toThrow(text);
  await expect(result).rejects.toBeInstanceOf(type);
}

test.each([
  ['email', 'ana', 'ana@uni.example'],
  ['email', 'entra', 'eva@uni.example'],
  ['preferred_username', 'unverified', 'u1'],
  ['number', 'ana', '123'],
  ['sub', 'ana', 'ana'],
])('the claim %s of %s is %s', async (claim, login, value) => {
  expect(await (await setUp({ claim })).signIn(login)).toBe(value);
});

test('userinfo is not asked when the ID token has the claim, and discovery happens once', async () => {
  const { provider, signIn } = await setUp({}, { claimsInIdToken: true });
  expect(await signIn()).toBe('ana@uni.example');
  await expectError(signIn('unverified'), SignInRefused, 'has not verified');
  expect(provider.requests).not.toContain('/me');
  expect(provider.requests.filter((path) => path.includes('well-known'))).toHaveLength(1);
});

test.each([
  ['client_secret_post', {}],
  ['none', { clientSecret: undefined }],
] as const)('a provider whose only method is %s works', async (authMethod, settings) => {
  expect(await (await setUp(settings, { authMethod })).signIn()).toBe('ana@uni.example');
});

test.each([
  ['unverified', 'has not verified the email address'],
  ['unverified-text', 'has not verified the email address'],
  ['nameless', 'did not send the claim "email"'],
  ['stranger', 'refused the sign-in (access_denied)'],
])('the account %s is refused', async (login, text) => {
  await expectError((await setUp()).signIn(login), SignInRefused, text);
});

test('a person can refuse to sign in', async () => {
  await expectError((await setUp()).signIn('ana', 'no'), SignInRefused, 'access_denied');
});

test('the scopes decide which claims arrive', async () => {
  await expectError((await setUp({ scopes: ['profile'] })).signIn(), SignInRefused, 'did not send the claim');
});

test.each([
  ['state', 'belongs to another sign-in'],
  ['nonce', '"nonce"'],
  ['verifier', 'did not accept the sign-in code'],
])('the %s of another sign-in is refused', async (key, text) => {
  const { client, logIn } = await setUp();
  const { query, pending } = await logIn();
  await expectError(client.finish(query, { ...pending, [key]: 'x'.repeat(43) }), SignInRefused, text);
});

test.each([
  ['code', '', SignInRefused, 'has no sign-in code'],
  ['code', 'made-up', SignInRefused, 'did not accept the sign-in code'],
  ['iss', 'https://other.example', SignInRefused, 'does not name the provider'],
  ['error', 'Call this number', SignInRefused, 'the provider refused the sign-in'],
  ['error', 'server_error', ServiceError, 'could not complete the sign-in (server_error)'],
])('a reply with %s=%s is an error', async (name, value, type, text) => {
  const { client, logIn } = await setUp();
  const { query, pending } = await logIn();
  query.set(name, value);
  await expectError(client.finish(query, pending), type, text);
});

test('a code works once', async () => {
  const { client, logIn } = await setUp();
  const { query, pending } = await logIn();
  await client.finish(query, pending);
  await expectError(client.finish(query, pending), SignInRefused, 'already used');
});

test('a wrong secret is not blamed on the person, and is not shown', async () => {
  const result = (await setUp({ clientSecret: 'hunter2' })).signIn();
  await expectError(result, ServiceError, '(invalid_client). Check the client ID and secret');
  await expect(result).rejects.not.toThrow('hunter2');
});

test.each([
  ['refuse', 'status 403'],
  ['fail', 'status 500'],
  ['nonsense', 'not valid OpenID Connect'],
  ['hang', 'did not answer within 0.05 s'],
] as const)('discovery is tried again after the mode "%s"', async (mode, text) => {
  const { provider, client, limits, signIn } = await setUp();
  provider.behave(mode);
  if (mode === 'hang') limits.timeoutMs = 50;
  await expectError(client.start(), ServiceError, text);
  provider.behave('ok');
  limits.timeoutMs = 60_000;
  expect(await signIn()).toBe('ana@uni.example');
});

test.each([
  ['token', 'refuse', SignInRefused, 'did not accept'],
  ['token', 'fail', ServiceError, 'status 500'],
  ['token', 'nonsense', ServiceError, 'not valid OpenID Connect'],
  ['token', 'hang', ServiceError, 'did not answer within'],
  ['userinfo', 'refuse', ServiceError, 'status 403'],
  ['userinfo', 'fail', ServiceError, 'status 500'],
  ['userinfo', 'nonsense', ServiceError, 'not valid OpenID Connect'],
  ['userinfo', 'hang', ServiceError, 'did not answer within'],
] as const)('the %s endpoint in the mode "%s" is an error', async (endpoint, mode, type, text) => {
  const { provider, client, limits, logIn } = await setUp();
  const { query, pending } = await logIn();
  provider.behave(mode, endpoint);
  if (mode === 'hang') limits.timeoutMs = 300;
  await expectError(client.finish(query, pending), type, text);
});

test('a provider that is down is named by its host', async () => {
  const { provider, client } = await setUp();
  await provider.close();
  await expectError(client.start(), ServiceError, `${new URL(provider.issuer).host} could not be reached`);
});

test('a provider must call itself by the issuer in the settings', async () => {
  const { issuer, clientId } = (await setUp()).provider;
  const settings = { issuer: `${issuer}/.well-known/openid-configuration`, clientId, claim: 'email' };
  await expectError(new OidcClient(settings, redirectUri).start(), ServiceError, 'another issuer');
});

test.each(['http://login.example', 'http://127.0.0.1.example', 'login.example'])(
  'the issuer %s is refused',
  (issuer) => {
    expect(() => new OidcClient({ issuer, clientId: 'a', claim: 'email' }, redirectUri)).toThrow(InputError);
  },
);
