import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { InputError } from '../../../src/core/messages/errors.js';
import { ServiceError, SignInRefused } from '../../../src/server/identity/errors.js';
import { newToolKey, publicKeySet } from '../../../src/server/identity/lti/keys.js';
import { courseRole } from '../../../src/server/identity/lti/member.js';
import { LtiTool } from '../../../src/server/identity/lti/tool.js';
import { listenOnLoopback, readHiddenFields } from './local-server.js';
import { startPlatform, type Tampering } from './platform.js';
import { GRADES_CLAIM, LTI, type PlatformMember, VOCABULARY } from './platform-claims.js';

const key = await newToolKey();
const ana = { userId: '1', name: 'Ana Lima', email: 'ana@uni.example', sourcedId: '123', username: 'ana' };
const active: PlatformMember[] = [
  { ...ana, role: 'student' },
  { userId: '2', role: 'instructor' },
  { userId: '3', role: 'marker' },
  { userId: '4', role: 'other' },
];
const members: PlatformMember[] = [{ userId: '5', role: 'student', status: 'Inactive' }, ...active];
const score = { userId: '1', given: 7.5, maximum: 10, at: new Date('2026-03-01T12:00:00.100Z') };

async function setUp(toolKeys?: object) {
  const site = await listenOnLoopback((_, response) => response.end(JSON.stringify(publicKeySet(key))));
  const platform = await startPlatform({ toolUrl: site.url, members, toolKeys });
  onTestFinished(site.close);
  onTestFinished(platform.close);
  const stop = new AbortController();
  // The tool reads the limit at each request, so a test can shorten it for the one that hangs.
  const limits = { timeoutMs: 60_000, signal: stop.signal };
  const tool = new LtiTool(platform.settings, key, `${site.url}/lti/launch`, limits);
  async function launch(tampering: Tampering = {}) {
    platform.tamper(tampering);
    const { url, state, nonce } = tool.startLogin(platform.loginParams({ userId: '1', assignment: 'fit' }));
    const posted = await platform.launchParams(url);
    expect(posted.get('state')).toBe(state);
    return tool.verifyLaunch(posted.get('id_token') ?? '', nonce);
  }
  const roster = () => tool.members(platform.membersUrl());
  const send = (changes = {}) => tool.sendScore(platform.lineItemUrl('fit'), { ...score, ...changes });
  const count = (endpoint: string) => platform.requests.filter((name) => name === endpoint).length;
  return { site, platform, tool, limits, stop, launch, roster, send, count };
}

async function expectError(result: Promise<unknown>, type: typeof SignInRefused | typeof ServiceError, text: string) {
  await expect(result).rejects.toThrow(text);
  await expect(result).rejects.toBeInstanceOf(type);
}

describe('keys and settings', () => {
  test('the public key set has nothing private', () => {
    const { kid, n, e } = JSON.parse(key);
    expect(publicKeySet(key)).toEqual({ keys: [{ kty: 'RSA', alg: 'RS256', use: 'sig', kid, n, e }] });
  });

  test('a damaged key is reported', () => {
    expect(() => publicKeySet(key.slice(0, -9))).toThrow('the stored LTI key is damaged');
  });

  test.each(['authUrl', 'tokenUrl', 'keysUrl'])('%s needs https', async (name) => {
    const settings = { ...(await setUp()).platform.settings, [name]: 'http://lms.example/' };
    expect(() => new LtiTool(settings, key, 'https://aval.example/lti/launch')).toThrow(InputError);
  });
});

describe('login', () => {
  test('the course page posts the login parameters', async () => {
    const { platform } = await setUp();
    const launch = { userId: '1', assignment: 'fit', framed: true };
    const html = await (await fetch(platform.launchPage(launch))).text();
    expect(`${readHiddenFields(html)}`).toBe(`${platform.loginParams(launch)}`);
  });

  test.each([
    ['iss', 'https://other.example', 'another platform'],
    ['client_id', 'other', 'another client ID'],
    ['lti_deployment_id', '8', 'another deployment ID'],
    ['deployment_id', '8', 'another deployment ID'],
    ['login_hint', '', 'no login hint'],
  ])('%s=%s is refused', async (name, value, text) => {
    const { platform, tool } = await setUp();
    const params = platform.loginParams({ userId: '1' });
    params.set(name, value);
    await expectError((async () => tool.startLogin(params))(), SignInRefused, text);
  });

  test('the client and deployment are optional, and the target cannot change the redirect', async () => {
    const { site, platform, tool } = await setUp();
    const params = { iss: platform.settings.issuer, login_hint: '1', target_link_uri: 'https://other.example' };
    const { url } = tool.startLogin(new URLSearchParams(params));
    expect(new URL(url).searchParams.get('redirect_uri')).toBe(`${site.url}/lti/launch`);
  });
});

describe('launch', () => {
  const now = () => Math.floor(Date.now() / 1000);

  test('a launch says who opened what, and the keys are fetched once', async () => {
    const { site, platform, launch, count } = await setUp();
    await launch();
    expect(await launch()).toEqual({
      member: { ...ana, role: 'student' },
      context: { id: 'course-1', title: 'Algorithms' },
      custom: { assignment: 'fit' },
      targetUrl: `${site.url}/lti/launch`,
      locale: 'en',
      membersUrl: platform.membersUrl(),
      lineItemUrl: platform.lineItemUrl('fit'),
    });
    expect(count('keys')).toBe(1);
  });

  test('empty values, unexpanded variables and a column without the score scope are absent', async () => {
    const claims = {
      ...{ name: '', given_name: 'Ana', family_name: null, email: ' ' },
      [`${LTI}lis`]: { person_sourcedid: '$Person.sourcedId' },
      [`${LTI}ext`]: [],
      [`${LTI}custom`]: { a: '$Canvas.user.id', b: '', c: null, d: 5, e: '$5' },
      [GRADES_CLAIM]: { scope: [], lineitem: 'https://lms.example/1' },
    };
    const { member, custom, lineItemUrl } = await (await setUp()).launch({ claims });
    expect(member).toEqual({ userId: '1', role: 'student', name: 'Ana' });
    expect(custom).toEqual({ d: '5', e: '$5' });
    expect(lineItemUrl).toBeUndefined();
  });

  test('a small difference of clocks, and a second audience with azp, are accepted', async () => {
    const { launch } = await setUp();
    await launch({ claims: { exp: now() - 1 } });
    await launch({ claims: { aud: ['other', 'aval-tool'], azp: 'aval-tool' } });
  });

  test.each<[Tampering, string]>([
    [{ signature: 'other-key' }, 'not signed with'],
    [{ signature: 'unknown-key' }, 'not signed with'],
    [{ signature: 'none' }, 'not signed with'],
    [{ claims: { iss: 'https://other.example' } }, 'another platform'],
    [{ claims: { aud: 'other' } }, 'another client ID'],
    [{ claims: { aud: ['other', 'aval-tool'] } }, 'another client ID'],
    [{ claims: { azp: 'other' } }, 'another client ID'],
    [{ claims: { exp: now() - 60 } }, 'has expired'],
    [{ claims: { exp: undefined } }, 'no valid "exp"'],
    [{ claims: { nonce: 'other' } }, 'another login'],
    [{ claims: { nonce: undefined } }, 'another login'],
    [{ claims: { sub: undefined } }, 'anonymous'],
    [{ claims: { [`${LTI}version`]: '1.1' } }, 'version 1.3.0'],
    [{ claims: { [`${LTI}message_type`]: 'LtiDeepLinkingRequest' } }, 'does not open an activity'],
    [{ claims: { [`${LTI}deployment_id`]: '8' } }, 'another deployment ID'],
    [{ claims: { [`${LTI}context`]: undefined } }, 'no valid "context"'],
    [{ claims: { [`${LTI}resource_link`]: {} } }, 'no valid "resource_link.id"'],
    [{ claims: { [`${LTI}roles`]: undefined, roles: ['Instructor'] } }, 'no valid "roles"'],
  ])('%j is refused: %s', async (tampering, text) => {
    await expectError((await setUp()).launch(tampering), SignInRefused, text);
  });

  test('a launch without a token is refused', async () => {
    const { platform, launch } = await setUp();
    platform.behave('auth', 'refuse');
    await expectError(launch(), SignInRefused, 'not a valid signed token');
  });

  test('a key that is too short is a fault of the platform', async () => {
    const { platform, launch } = await setUp();
    platform.behave('keys', () => Response.json({ keys: [{ kty: 'RSA', kid: 'platform-key', n: 'AQAB', e: 'AQAB' }] }));
    await expectError(launch(), ServiceError, 'cannot be used');
  });

  test.each([
    [['Learner'], 'student'],
    [['Instructor', 'Learner'], 'instructor'],
    [['urn:lti:role:ims/lis/Instructor'], 'instructor'],
    [['Instructor', `${VOCABULARY}membership/Instructor#TeachingAssistantSection`], 'marker'],
    [[`${VOCABULARY}institution/person#Instructor`, `${VOCABULARY}system/person#Administrator`], 'other'],
    [[`${VOCABULARY}institution/person#Learner`, 'urn:lti:instrole:ims/lis/Instructor'], 'other'],
    [[`${VOCABULARY}membership/Learner#Instructor`], 'other'],
    [[], 'other'],
  ])('the roles %j give %s', (roles, role) => {
    expect(courseRole(roles)).toBe(role);
  });
});

describe('roster', () => {
  const pageWith = (Link: string) => Response.json({ members: [] }, { headers: { Link } });

  test('it has the active members of all pages', async () => {
    const { roster, count } = await setUp();
    expect(await roster()).toEqual(active);
    expect([count('token'), count('members')]).toEqual([1, 3]);
  });

  test('a next page on another site is not requested', async () => {
    const [{ platform, roster }, other] = [await setUp(), await setUp()];
    platform.behave('members', () => pageWith(`<${other.platform.membersUrl()}>; rel=next`));
    await expectError(roster(), ServiceError, 'next page is on another site');
    expect(other.platform.requests).toEqual([]);
  });

  test('a URL without https is not requested', async () => {
    const { platform, tool, count } = await setUp();
    await expectError(tool.members(platform.membersUrl().replace('http', 'ftp')), ServiceError, 'does not use https');
    expect(count('members')).toBe(0);
  });

  let pageNumber = 0;
  test.each([
    ['in a circle', () => pageWith('<?page=2>; rel="next"')],
    ['more than 500 pages', () => pageWith(`<?page=${pageNumber++}>; rel="last next"`)],
    ['"members.0.user_id" is missing or wrong', () => Response.json({ members: [{ roles: [] }] })],
    ['not a JSON object', () => new Response('<html>')],
    ['more than 8 MB', () => new Response(' '.repeat(9 * 1024 * 1024))],
    ['a redirect (status 302)', (request: Request) => Response.redirect(request.url, 302)],
  ])('a bad reply is an error: %s', async (text, reply) => {
    const { platform, roster } = await setUp();
    platform.behave('members', reply);
    await expectError(roster(), ServiceError, text);
  });
});

describe('scores', () => {
  test('a score is sent, raised above the maximum and cleared', async () => {
    const { platform, send } = await setUp();
    await send();
    await send({ given: 11, at: new Date('2026-03-01T12:00:01Z') });
    await send({ given: null, at: new Date('2026-03-01T12:00:02Z') });
    expect(platform.scores).toMatchObject([
      { assignment: 'fit', userId: '1', scoreGiven: 7.5, scoreMaximum: 10, gradingProgress: 'FullyGraded' },
      { scoreGiven: 11, 'https://canvas.instructure.com/lti/submission': { new_submission: false } },
      { gradingProgress: 'NotReady' },
    ]);
    expect(platform.scores[2]).not.toHaveProperty('scoreGiven');
  });

  test('a second score in the same second gets 409', async () => {
    const { send } = await setUp();
    await send();
    await expect(send({ at: new Date('2026-03-01T12:00:00.900Z') })).rejects.toMatchObject({ status: 409 });
  });

  test.each([{ given: Number.NaN }, { given: -1 }, { maximum: 0 }])('%o is not sent', async (changes) => {
    const { platform, send } = await setUp();
    await expect(send(changes)).rejects.toBeInstanceOf(InputError);
    expect(platform.requests).toEqual([]);
  });
});

describe('access tokens', () => {
  test('each scope has one, also for parallel requests, and a revoked one is replaced once', async () => {
    const { platform, roster, send, count } = await setUp();
    await Promise.all([roster(), roster(), send()]);
    expect(count('token')).toBe(2);
    platform.revokeTokens();
    await Promise.all([roster(), roster()]);
    expect(count('token')).toBe(3);
  });

  test('an expired one is replaced before it is used', async () => {
    const { roster, count } = await setUp();
    await roster();
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3600_000 });
    onTestFinished(() => void vi.useRealTimers());
    await roster();
    expect(count('token')).toBe(2);
  });

  test('a second 401 is an error', async () => {
    const { platform, send, count } = await setUp();
    platform.behave('scores', () => new Response(null, { status: 401 }));
    await expectError(send(), ServiceError, 'status 401');
    expect([count('token'), count('scores')]).toEqual([2, 2]);
  });

  test('a platform that has another key for the tool gives none', async () => {
    const { roster } = await setUp(publicKeySet(await newToolKey()));
    await expectError(roster(), ServiceError, 'an access token with status 400 (invalid_client)');
  });
});

describe.each([
  ['keys', 'launch'],
  ['token', 'roster'],
  ['members', 'roster'],
  ['scores', 'send'],
] as const)('the endpoint "%s"', (endpoint, action) => {
  test.each([
    ['refuse', 'with status 40'],
    ['fail', 'with status 500'],
    ['hang', 'did not answer within 0.3 s'],
  ] as const)('in the mode "%s" is an error, and works again afterwards', async (mode, text) => {
    const { platform, limits, [action]: act } = await setUp();
    platform.behave(endpoint, mode);
    if (mode === 'hang') limits.timeoutMs = 300;
    const result = act();
    await expectError(result, ServiceError, text);
    await expect(result).rejects.toThrow(new URL(platform.settings.issuer).host);
    platform.behave(endpoint, 'ok');
    limits.timeoutMs = 60_000;
    await act();
  });
});

test('the time limit covers a reply that starts and never ends', async () => {
  const { platform, limits, roster } = await setUp();
  await roster();
  platform.behave(
    'members',
    () => new Response(new ReadableStream({ start: (body) => body.enqueue(Buffer.from('{')) })),
  );
  limits.timeoutMs = 300;
  await expectError(roster(), ServiceError, 'did not answer within');
});

test('the signal ends a request that hangs', async () => {
  const { platform, stop, send, count } = await setUp();
  platform.behave('scores', 'hang');
  const result = send();
  await vi.waitUntil(() => count('scores') === 1, 60_000);
  stop.abort();
  await expectError(result, ServiceError, 'was cancelled');
});
