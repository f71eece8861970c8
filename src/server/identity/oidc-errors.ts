import * as openid from 'openid-client';
import { AvalError } from '../../core/messages/errors.js';
import { quoteErrorCode, ServiceError, SignInRefused } from './errors.js';

const PROVIDER_FAULTS = ['server_error', 'temporarily_unavailable'];

/** Turns an error of openid-client into ours. It is not kept as the cause, because it holds tokens. */
export function explainOidcError(error: unknown, issuer: string): AvalError {
  if (error instanceof AvalError) return error;
  if (error instanceof openid.AuthorizationResponseError) {
    const code = quoteErrorCode(error.error);
    return PROVIDER_FAULTS.includes(error.error)
      ? new ServiceError(issuer, `could not complete the sign-in${code}`)
      : new SignInRefused(`the provider refused the sign-in${code}`);
  }
  if (error instanceof openid.ResponseBodyError && error.error === 'invalid_grant')
    return new SignInRefused('the provider did not accept the sign-in code. It may be too old, or already used');
  if (error instanceof openid.ResponseBodyError || error instanceof openid.WWWAuthenticateChallengeError) {
    const code = quoteErrorCode('error' in error ? error.error : error.cause[0]?.parameters.error);
    return new ServiceError(issuer, `refused aval's request${code}. Check the client ID and secret`, error.status);
  }
  if (error instanceof openid.ClientError) return explainClientError(error, issuer);
  return new ServiceError(issuer, 'sent a reply that is not valid OpenID Connect');
}

function explainClientError({ code, cause, message }: openid.ClientError, issuer: string): AvalError {
  if (cause instanceof AvalError) return cause;
  if (code === 'OAUTH_JWT_TIMESTAMP_CHECK_FAILED')
    return new SignInRefused("the ID token has expired or is not valid yet. Check the server's clock");
  // These messages are the library's own fixed sentences, such as: unexpected ID Token "nonce" claim value.
  const detail = cause instanceof Error ? cause.message : message;
  if (code === 'OAUTH_JWT_CLAIM_COMPARISON_FAILED')
    return new SignInRefused(`the ID token is not for this sign-in: ${detail}`);
  return new ServiceError(issuer, `sent a reply that is not valid OpenID Connect: ${detail}`);
}
