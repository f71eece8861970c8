/** The endpoints of the stand-in platform that the tool calls with no browser: access tokens, roster and scores. */
import { randomUUID } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { createLocalJWKSet, jwtVerify } from 'jose';
import * as z from 'zod';
import type { LtiSettings } from '../../../src/server/identity/lti/settings.js';
import { type PlatformMember, ROSTER_SCOPE, rosterRow, SCORE_SCOPE } from './platform-claims.js';

const ROSTER_TYPE = 'application/vnd.ims.lti-nrps.v2.membershipcontainer+json';
const KeySetSchema = z.object({ keys: z.array(z.looseObject({ kty: z.string(), kid: z.string(), alg: z.string() })) });
const ScoreSchema = z
  .looseObject({
    userId: z.string(),
    timestamp: z.iso.datetime({ offset: true, precision: 3 }),
    activityProgress: z.enum(['Initialized', 'Started', 'InProgress', 'Submitted', 'Completed']),
    gradingProgress: z.enum(['NotReady', 'Failed', 'Pending', 'PendingManual', 'FullyGraded']),
    scoreGiven: z.number().min(0).optional(),
    scoreMaximum: z.number().positive().optional(),
  })
  .refine((score) => score.scoreGiven === undefined || score.scoreMaximum !== undefined);

export type RecordedScore = z.infer<typeof ScoreSchema> & { contextId: string; assignment: string };

export interface ServiceOptions {
  readonly toolUrl: string;
  /** It is read at each request, so a test can change the list. */
  readonly members: readonly PlatformMember[];
  /** Without these, the keys are fetched from the tool. */
  readonly toolKeys?: object;
  readonly pageSize?: number;
}

export function platformServices(settings: LtiSettings, { toolUrl, members, toolKeys, pageSize = 2 }: ServiceOptions) {
  const scores: RecordedScore[] = [];
  const scopeOfToken = new Map<string, string>();
  const usedAssertions = new Set<unknown>();
  const isAllowed = (context: Context, scope: string) =>
    scopeOfToken.get(/^Bearer (.+)/.exec(context.req.header('Authorization') ?? '')?.[1] ?? '') === scope;

  async function checkAssertion(assertion: string) {
    const keys = KeySetSchema.parse(toolKeys ?? (await (await fetch(`${toolUrl}/lti/keys`)).json()));
    const { payload, protectedHeader } = await jwtVerify(assertion, createLocalJWKSet(keys), {
      algorithms: ['RS256'],
      issuer: settings.clientId,
      subject: settings.clientId,
      audience: settings.tokenUrl,
      requiredClaims: ['exp', 'jti'],
      maxTokenAge: 300,
    });
    if (!protectedHeader.kid || usedAssertions.has(payload.jti)) throw new Error('no key ID, or a used assertion');
    usedAssertions.add(payload.jti);
  }

  const routes = new Hono();
  routes.post('/token', async (context) => {
    const form = await context.req.parseBody();
    if (
      form.grant_type !== 'client_credentials' ||
      form.client_assertion_type !== 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer'
    )
      return context.json({ error: 'unsupported_grant_type' }, 400);
    try {
      await checkAssertion(String(form.client_assertion));
    } catch {
      return context.json({ error: 'invalid_client' }, 400);
    }
    const [token, scope] = [randomUUID(), String(form.scope)];
    if (![ROSTER_SCOPE, SCORE_SCOPE].includes(scope)) return context.json({ error: 'invalid_scope' }, 400);
    scopeOfToken.set(token, scope);
    return context.json({ access_token: token, token_type: 'Bearer', expires_in: 3600, scope });
  });

  routes.get('/members/:contextId', (context) => {
    if (!isAllowed(context, ROSTER_SCOPE)) return context.text('no valid token', 401);
    if (context.req.header('Accept') !== ROSTER_TYPE) return context.text('wrong Accept header', 406);
    const from = Number(context.req.query('from') ?? 0);
    const link = (start: number, rel: string) => `<${new URL(`?from=${start}`, context.req.url)}>; rel="${rel}"`;
    const links = [link(from, 'current'), ...(from + pageSize < members.length ? [link(from + pageSize, 'next')] : [])];
    const rows = members.slice(from, from + pageSize).map(rosterRow);
    const body = { id: context.req.url, context: { id: context.req.param('contextId') }, members: rows };
    return context.json(body, 200, { 'Content-Type': ROSTER_TYPE, Link: links.join(',') });
  });

  routes.post('/scores/:contextId/:assignment/lineitem/scores', async (context) => {
    if (!isAllowed(context, SCORE_SCOPE)) return context.text('no valid token', 401);
    if (context.req.query('type_id') !== '1') return context.text('the query string was lost', 404);
    if (context.req.header('Content-Type') !== 'application/vnd.ims.lis.v1.score+json')
      return context.text('wrong Content-Type header', 415);
    const parsed = ScoreSchema.safeParse(await context.req.json());
    if (!parsed.success) return context.text(parsed.error.message, 400);
    const score = { ...parsed.data, ...context.req.param() };
    if (!members.some(({ userId, role }) => userId === score.userId && role === 'student'))
      return context.text('not a student of the course', 400);
    const last = scores.findLast(
      (old) => old.userId === score.userId && old.assignment === score.assignment && old.contextId === score.contextId,
    );
    // Like Moodle, this compares whole seconds.
    const seconds = ({ timestamp }: RecordedScore) => Math.floor(Date.parse(timestamp) / 1000);
    if (last && seconds(last) >= seconds(score)) return context.text('the timestamp is not later', 409);
    scores.push(score);
    return context.body(null, 204);
  });

  return { routes, scores, revokeTokens: () => scopeOfToken.clear() };
}
