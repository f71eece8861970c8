import * as openid from 'openid-client';
import { ServiceError } from './errors.js';
import { checkStatus, type RequestOptions, request } from './request.js';

export interface Registration {
  readonly issuer: string;
  readonly clientId: string;
  /** A public client has none. */
  readonly clientSecret?: string;
}

/** Reads the provider's description of itself, and sets up the library for it. */
export async function discover(registration: Registration, options: RequestOptions): Promise<openid.Configuration> {
  const issuer = new URL(registration.issuer);
  const configuration = await openid.discovery(issuer, registration.clientId, undefined, authentication(registration), {
    execute: issuer.protocol === 'http:' ? [openid.allowInsecureRequests] : [],
    async [openid.customFetch](url, { method, headers, body }) {
      // The only body in this flow is the form for the token endpoint.
      const message = { method, headers, body: body instanceof URLSearchParams ? body : undefined };
      const reply = await request(url, message, options);
      // The library reads the reason for a refusal from a reply with one of these statuses.
      if (![400, 401].includes(reply.status)) checkStatus(reply, 'a sign-in');
      return new Response(reply.text || null, { status: reply.status, headers: reply.headers });
    },
  });
  // The library makes an exception for Microsoft's "common" issuer. There, anyone can create a tenant and give its
  // users any name or address.
  if (new URL(configuration.serverMetadata().issuer).href !== issuer.href)
    throw new ServiceError(issuer.href, 'calls itself by another issuer than the one in the settings');
  return configuration;
}

/** HTTP Basic is the standard's default, and some providers accept only the method that was registered. */
function authentication({ clientId, clientSecret }: Registration): openid.ClientAuth {
  if (!clientSecret) return openid.None();
  return (provider, client, body, headers) => {
    if (provider.token_endpoint_auth_methods_supported?.includes('client_secret_basic') === false)
      return openid.ClientSecretPost(clientSecret)(provider, client, body, headers);
    // The library's own method also escapes "-", "_" and ".", which fails with a provider that does not unescape.
    const pair = `${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`;
    return headers.set('Authorization', `Basic ${btoa(pair)}`);
  };
}
