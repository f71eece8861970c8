/**
 * Signing in with OpenID Connect: the authorization code flow, with PKCE, state and nonce. The ID token comes straight
 * from the provider over TLS, so the standard asks for no check of its signature.
 */
import * as openid from 'openid-client';
import * as z from 'zod';
import { checkUrlSetting } from '../../node/secure-url.js';
import { SignInRefused } from './errors.js';
import { discover, type Registration } from './oidc-discovery.js';
import { explainOidcError } from './oidc-errors.js';
import type { RequestOptions } from './request.js';

const DEFAULT_SCOPES = ['email', 'profile'];
const ClaimSchema = z.union([z.string().trim().min(1), z.int().transform(String)]);
/** Some providers send the flag as a string. */
const VerifiedSchema = z.literal([true, 'true']).nullish();

export interface OidcSettings extends Registration {
  /** The claim that says who the person is, such as `email` or `preferred_username`. */
  readonly claim: string;
  /** `openid` is always added. */
  readonly scopes?: readonly string[];
}

/** What the caller keeps between `start` and `finish`, for the one browser that is signing in. */
export interface PendingSignIn {
  readonly state: string;
  readonly nonce: string;
  readonly verifier: string;
}

export class OidcClient {
  private discovery: Promise<openid.Configuration> | undefined;

  constructor(
    private readonly settings: OidcSettings,
    private readonly redirectUri: string,
    private readonly options: RequestOptions = {},
  ) {
    checkUrlSetting('the OpenID issuer', settings.issuer);
  }

  /** `url` is where to send the browser. */
  async start(): Promise<{ url: string; pending: PendingSignIn }> {
    const pending = {
      state: openid.randomState(),
      nonce: openid.randomNonce(),
      verifier: openid.randomPKCECodeVerifier(),
    };
    try {
      const url = openid.buildAuthorizationUrl(await this.configuration(), {
        redirect_uri: this.redirectUri,
        scope: [...new Set(['openid', ...(this.settings.scopes ?? DEFAULT_SCOPES)])].join(' '),
        state: pending.state,
        nonce: pending.nonce,
        code_challenge: await openid.calculatePKCECodeChallenge(pending.verifier),
        code_challenge_method: 'S256',
      });
      return { url: url.href, pending };
    } catch (error) {
      throw explainOidcError(error, this.settings.issuer);
    }
  }

  /** `query` is what the browser brought back to the redirect URI. Returns the value of the claim. */
  async finish(query: URLSearchParams, pending: PendingSignIn): Promise<string> {
    const { claim, issuer } = this.settings;
    try {
      const configuration = await this.configuration();
      const provider = configuration.serverMetadata();
      checkQuery(query, pending, provider);
      const tokens = await openid.authorizationCodeGrant(configuration, new URL(`?${query}`, this.redirectUri), {
        expectedState: pending.state,
        expectedNonce: pending.nonce,
        pkceCodeVerifier: pending.verifier,
      });
      const claims = tokens.claims();
      if (!claims) throw new SignInRefused('the provider sent no ID token');
      if (ClaimSchema.safeParse(claims[claim]).success || !provider.userinfo_endpoint) return readClaim(claims, claim);
      return readClaim(
        { ...claims, ...(await openid.fetchUserInfo(configuration, tokens.access_token, claims.sub)) },
        claim,
      );
    } catch (error) {
      throw explainOidcError(error, issuer);
    }
  }

  /** The provider is asked on first use, and again after a failure, so that the site can start while it is down. */
  private configuration(): Promise<openid.Configuration> {
    this.discovery ??= discover(this.settings, this.options).catch((error: unknown) => {
      this.discovery = undefined;
      throw error;
    });
    return this.discovery;
  }
}

/** The library checks these too, but its errors do not tell a bad link from a faulty provider. */
function checkQuery(query: URLSearchParams, pending: PendingSignIn, provider: openid.ServerMetadata): void {
  if (query.get('state') !== pending.state)
    throw new SignInRefused('this reply belongs to another sign-in than the one that this browser started');
  const isIssuerExpected = query.has('iss') || provider.authorization_response_iss_parameter_supported;
  if (isIssuerExpected && query.get('iss') !== provider.issuer)
    throw new SignInRefused('this reply does not name the provider that the sign-in started with');
  if (!query.get('code') && !query.get('error')) throw new SignInRefused('this reply has no sign-in code');
}

function readClaim(claims: Readonly<Record<string, unknown>>, name: string): string {
  const value = ClaimSchema.safeParse(claims[name]);
  if (!value.success) throw new SignInRefused(`the provider did not send the claim "${name}" for this account`);
  // An absent `email_verified` is accepted: Microsoft Entra never sends it, and there the institution sets the
  // addresses. A provider where people choose their own address must send it, or another claim must be used.
  if (name === 'email' && !VerifiedSchema.safeParse(claims.email_verified).success)
    throw new SignInRefused('the provider has not verified the email address of this account');
  return value.data;
}
