/** Checks that a launch token is from the platform, for this tool and this login. `launch.ts` reads what it says. */
import { errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from 'jose';
import { ServiceError, SignInRefused } from '../errors.js';
import { ALGORITHM } from './keys.js';
import type { LtiSettings } from './settings.js';

const CLOCK_TOLERANCE_SECONDS = 30;
const OTHER_CLIENT = 'the launch is for another client ID than the one in the settings';

export async function verifyToken(
  settings: LtiSettings,
  keys: JWTVerifyGetKey,
  idToken: string,
  nonce: string,
): Promise<JWTPayload> {
  const { payload } = await jwtVerify(idToken, keys, {
    algorithms: [ALGORITHM],
    issuer: settings.issuer,
    audience: settings.clientId,
    requiredClaims: ['exp', 'iat'],
    clockTolerance: CLOCK_TOLERANCE_SECONDS,
  }).catch((error: unknown) => {
    throw explain(error, settings);
  });
  // A token with several audiences must say in `azp` which of them it was issued to.
  const recipients = [payload.azp ?? payload.aud].flat();
  if (recipients.some((recipient) => recipient !== settings.clientId)) throw new SignInRefused(OTHER_CLIENT);
  if (!nonce || payload.nonce !== nonce)
    throw new SignInRefused('the launch belongs to another login than the one that this browser started');
  return payload;
}

function explain(error: unknown, { keysUrl }: LtiSettings): Error {
  if (error instanceof ServiceError) return error;
  if (error instanceof errors.JWTExpired) return new SignInRefused('the launch has expired. Open the activity again');
  if (error instanceof errors.JWTClaimValidationFailed) {
    if (error.claim === 'iss')
      return new SignInRefused('the launch comes from another platform than the issuer in the settings');
    return new SignInRefused(error.claim === 'aud' ? OTHER_CLIENT : `the launch has no valid "${error.claim}"`);
  }
  if (
    error instanceof errors.JWSSignatureVerificationFailed ||
    error instanceof errors.JWKSNoMatchingKey ||
    error instanceof errors.JOSEAlgNotAllowed
  )
    return new SignInRefused("the launch is not signed with one of the platform's keys");
  if (error instanceof errors.JOSEError && !(error instanceof errors.JWKSInvalid))
    return new SignInRefused('the launch is not a valid signed token');
  return new ServiceError(keysUrl, 'has a public key that cannot be used. It must be an RSA key of 2048 bits or more');
}
