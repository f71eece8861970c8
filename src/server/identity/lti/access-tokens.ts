/** The platform gives an access token for one of its services in exchange for a JWT that the tool has signed. */
import { randomUUID } from 'node:crypto';
import { SignJWT } from 'jose';
import * as z from 'zod';
import { type Message, parseReply, type Reply, type RequestOptions, request } from '../request.js';
import { ALGORITHM, type ToolKey } from './keys.js';
import type { LtiSettings } from './settings.js';

/** A platform refuses a JWT from the future, and its clock may be behind ours. */
const BACKDATE_SECONDS = 30;
const ASSERTION_LIFE_SECONDS = 300;
const RENEW_EARLY_SECONDS = 30;

const TokenSchema = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.coerce.number().positive().catch(3600),
});

interface CachedToken {
  readonly value: Promise<string>;
  /** Infinity until the token has arrived, so that parallel requests wait for the same one. */
  renewAtMs: number;
}

export class AccessTokens {
  private readonly byScope = new Map<string, CachedToken>();

  constructor(
    private readonly settings: LtiSettings,
    private readonly key: ToolKey,
    private readonly options: RequestOptions,
  ) {}

  /** Makes a request with a token for `scope`. A platform can revoke a token early, so a 401 gets one more try. */
  async request(scope: string, url: string, message: Message): Promise<Reply> {
    const send = async ({ value }: CachedToken) =>
      request(
        url,
        { ...message, headers: { ...message.headers, Authorization: `Bearer ${await value}` } },
        this.options,
      );
    const token = this.token(scope);
    const reply = await send(token);
    if (reply.status !== 401) return reply;
    token.renewAtMs = 0;
    return send(this.token(scope));
  }

  private token(scope: string): CachedToken {
    const cached = this.byScope.get(scope);
    if (cached && Date.now() < cached.renewAtMs) return cached;
    const token: CachedToken = {
      renewAtMs: Infinity,
      value: this.fetchToken(scope).then(
        ({ access_token, expires_in }) => {
          token.renewAtMs = Date.now() + (expires_in - RENEW_EARLY_SECONDS) * 1000;
          return access_token;
        },
        (error: unknown) => {
          token.renewAtMs = 0;
          throw error;
        },
      ),
    };
    this.byScope.set(scope, token);
    return token;
  }

  private async fetchToken(scope: string): Promise<z.infer<typeof TokenSchema>> {
    const { clientId, tokenUrl } = this.settings;
    const iat = Math.floor(Date.now() / 1000) - BACKDATE_SECONDS;
    const claims = { iss: clientId, sub: clientId, aud: tokenUrl, iat, exp: iat + ASSERTION_LIFE_SECONDS };
    const assertion = await new SignJWT({ ...claims, jti: randomUUID() })
      .setProtectedHeader({ alg: ALGORITHM, typ: 'JWT', kid: this.key.kid })
      .sign(this.key);
    const body = new URLSearchParams({
      grant_type: 'client_credentials',
      client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
      client_assertion: assertion,
      scope,
    });
    const message = { method: 'POST', headers: { Accept: 'application/json' }, body };
    return parseReply(await request(tokenUrl, message, this.options), TokenSchema, 'an access token');
  }
}
