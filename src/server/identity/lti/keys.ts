/** The tool's own key, which signs its requests for access tokens. */
import { calculateJwkThumbprint, exportJWK, generateKeyPair } from 'jose';
import * as z from 'zod';
import { InputError } from '../../../core/messages/errors.js';
import { parseJson } from '../request.js';

/** LTI 1.3 requires this of both sides. */
export const ALGORITHM = 'RS256';

const part = z.base64url().min(1);
const ToolKeySchema = z.object({
  kty: z.literal('RSA'),
  kid: z.string().min(1),
  n: part,
  e: part,
  d: part,
  p: part,
  q: part,
  dp: part,
  dq: part,
  qi: part,
});
export type ToolKey = z.infer<typeof ToolKeySchema>;

/** A private JWK, as JSON text. */
export async function newToolKey(): Promise<string> {
  const { privateKey } = await generateKeyPair(ALGORITHM, { extractable: true });
  const key = await exportJWK(privateKey);
  return JSON.stringify({ ...key, kid: await calculateJwkThumbprint(key), alg: ALGORITHM, use: 'sig' });
}

/** The JWKS that the platform reads to check the tool's signatures. */
export function publicKeySet(privateKey: string): object {
  const { kty, kid, n, e } = parseToolKey(privateKey);
  return { keys: [{ kty, kid, n, e, alg: ALGORITHM, use: 'sig' }] };
}

export function parseToolKey(privateKey: string): ToolKey {
  const key = ToolKeySchema.safeParse(parseJson(privateKey));
  if (!key.success) throw new InputError('the stored LTI key is damaged: it is not a private RSA key in JWK form');
  return key.data;
}
