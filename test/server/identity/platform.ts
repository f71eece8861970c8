/** A strict stand-in for an LTI 1.3 platform, on loopback. The first part of each path is the name of its endpoint. */
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import * as z from 'zod';
import type { LtiSettings } from '../../../src/server/identity/lti/settings.js';
import { hiddenFields, listenOnLoopback, page, readHiddenFields } from './local-server.js';
import { GRADES_CLAIM, LTI, launchClaims, ROSTER_CLAIM, SCORE_SCOPE } from './platform-claims.js';
import { platformServices, type ServiceOptions } from './platform-services.js';

export type PlatformEndpoint = 'auth' | 'keys' | 'token' | 'members' | 'scores';
/** A function gives the whole reply. */
export type PlatformMode = 'ok' | 'refuse' | 'fail' | 'hang' | ((request: Request) => Response);

export interface LaunchOptions {
  readonly userId: string;
  /** The custom parameter. Without it, the activity has no column in the gradebook either. */
  readonly assignment?: string;
  readonly contextId?: string;
  readonly framed?: boolean;
}

export interface Tampering {
  /** These replace the token's claims. `undefined` removes one. */
  readonly claims?: Record<string, unknown>;
  readonly signature?: 'other-key' | 'unknown-key' | 'none';
}

export const CONTEXT_ID = 'course-1';
const KEY_ID = 'platform-key';
const keyPairs = Promise.all([generateKeyPair('RS256'), generateKeyPair('RS256')]);
const HintSchema = z.object({ userId: z.string(), assignment: z.string().optional(), contextId: z.string() });

export async function startPlatform(options: ServiceOptions) {
  const { toolUrl, members } = options;
  const [ownKeys, otherKeys] = await keyPairs;
  const app = new Hono();
  const server = await listenOnLoopback(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const settings: LtiSettings = {
    issuer: server.url,
    clientId: 'aval-tool',
    deploymentId: '7',
    authUrl: `${server.url}/auth`,
    tokenUrl: `${server.url}/token`,
    keysUrl: `${server.url}/keys`,
  };
  const launchUrl = `${toolUrl}/lti/launch`;
  const services = platformServices(settings, options);
  const modes = new Map<string, PlatformMode>();
  const requests: string[] = [];
  let nextTampering: Tampering = {};

  const membersUrl = (contextId = CONTEXT_ID) => `${server.url}/members/${encodeURIComponent(contextId)}`;
  const lineItemUrl = (assignment: string, contextId = CONTEXT_ID) =>
    `${server.url}/scores/${encodeURIComponent(contextId)}/${encodeURIComponent(assignment)}/lineitem?type_id=1`;

  function loginParams({ userId, assignment, contextId = CONTEXT_ID }: LaunchOptions) {
    return new URLSearchParams({
      iss: settings.issuer,
      client_id: settings.clientId,
      lti_deployment_id: settings.deploymentId,
      target_link_uri: launchUrl,
      login_hint: userId,
      lti_message_hint: JSON.stringify({ userId, assignment, contextId }),
    });
  }

  /** Returns the fields that the browser posts to the tool. */
  async function authenticate(query: Record<string, string>): Promise<Record<string, string>> {
    const { userId, assignment, contextId } = HintSchema.parse(JSON.parse(query.lti_message_hint));
    const fixed = { scope: 'openid', response_type: 'id_token', response_mode: 'form_post', prompt: 'none' };
    const expected = Object.entries({ ...fixed, client_id: settings.clientId, login_hint: userId });
    if (!query.nonce || !query.state || expected.some(([name, value]) => query[name] !== value))
      return { error: 'invalid_request' };
    const member = members.find((member) => member.userId === userId);
    if (!member || modes.get('auth') === 'refuse') return { error: 'login_required' };
    const iat = Math.floor(Date.now() / 1000);
    const claims = {
      ...{ iss: settings.issuer, aud: settings.clientId, iat, exp: iat + 60, nonce: query.nonce },
      ...launchClaims(member),
      [`${LTI}version`]: '1.3.0',
      [`${LTI}message_type`]: 'LtiResourceLinkRequest',
      [`${LTI}deployment_id`]: settings.deploymentId,
      [`${LTI}target_link_uri`]: launchUrl,
      [`${LTI}context`]: { id: contextId, title: 'Algorithms' },
      [`${LTI}resource_link`]: { id: `link-${assignment ?? 'course'}`, title: assignment ?? null },
      [`${LTI}launch_presentation`]: { locale: 'en' },
      [`${LTI}custom`]: { assignment },
      [ROSTER_CLAIM]: { context_memberships_url: membersUrl(contextId), service_versions: ['2.0'] },
      [GRADES_CLAIM]: { scope: [SCORE_SCOPE], lineitem: assignment && lineItemUrl(assignment, contextId) },
    };
    return { id_token: await sign(claims) };
  }

  async function sign(honestClaims: Record<string, unknown>): Promise<string> {
    const { signature, claims } = nextTampering;
    nextTampering = {};
    const token = await new SignJWT({ ...honestClaims, ...claims })
      .setProtectedHeader({ alg: 'RS256', kid: signature === 'unknown-key' ? 'unknown' : KEY_ID })
      .sign((signature ? otherKeys : ownKeys).privateKey);
    if (signature !== 'none') return token;
    return `${Buffer.from('{"alg":"none"}').toString('base64url')}.${token.split('.')[1]}.`;
  }

  app.use(async (context, next) => {
    const endpoint = context.req.path.split('/')[1];
    requests.push(endpoint);
    const mode = modes.get(endpoint) ?? 'ok';
    if (typeof mode === 'function') return mode(context.req.raw);
    if (mode === 'hang') return new Promise<never>(() => {});
    if (mode === 'fail') return context.text('broken', 500);
    if (mode === 'refuse' && endpoint === 'token') return context.json({ error: 'invalid_client' }, 400);
    if (mode === 'refuse' && endpoint !== 'auth') return context.text('refused', 403);
    // Canvas wants a User-Agent. Node sends "node" when the program has not set one.
    const isAnonymous = (context.req.header('User-Agent') ?? 'node') === 'node';
    if (isAnonymous && !['course', 'auth'].includes(endpoint)) return context.text('no User-Agent', 403);
    return next();
  });
  app.get('/course', (context) => {
    const { framed, ...fields } = context.req.query();
    const form = `<form method="post" action="${toolUrl}/lti/login" target="${framed ? 'tool' : '_self'}">`;
    const frame = framed ? '<iframe name="tool" title="Tool" width="900" height="700"></iframe>' : '';
    return context.html(page('Test course', `${form}${hiddenFields(fields)}<button>Open</button></form>${frame}`));
  });
  app.get('/auth', async (context) => {
    const query = context.req.query();
    if (query.redirect_uri !== launchUrl) return context.text('this redirect URI is not registered', 400);
    const fields = hiddenFields({ ...(await authenticate(query)), state: query.state ?? '' });
    const form = `<form method="post" action="${launchUrl}">${fields}</form>`;
    return context.html(page('Launching', `<body onload="document.forms[0].submit()">${form}</body>`));
  });
  app.get('/keys', async (context) =>
    context.json({ keys: [{ ...(await exportJWK(ownKeys.publicKey)), kid: KEY_ID, alg: 'RS256', use: 'sig' }] }),
  );
  app.route('/', services.routes);

  return {
    settings,
    /** The scores that were accepted, in order. */
    scores: services.scores,
    /** The endpoint of each request so far. */
    requests,
    membersUrl,
    lineItemUrl,
    /** What the button "Open" posts to the tool. */
    loginParams,
    /** The URL of a page with the button "Open". */
    launchPage: (launch: LaunchOptions) =>
      `${server.url}/course?${loginParams(launch)}${launch.framed ? '&framed=1' : ''}`,
    /** Follows the tool's redirect without a browser, and returns what the browser would post to the tool. */
    launchParams: async (authUrl: string) => readHiddenFields(await (await fetch(authUrl)).text()),
    behave(endpoint: PlatformEndpoint, mode: PlatformMode) {
      modes.set(endpoint, mode);
    },
    /** Changes the next launch token only. */
    tamper(tampering: Tampering) {
      nextTampering = tampering;
    },
    revokeTokens: services.revokeTokens,
    close: server.close,
  };
}
