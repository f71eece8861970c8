import { createRemoteJWKSet, customFetch, type JWTVerifyGetKey } from 'jose';
import * as z from 'zod';
import { parseReply, type RequestOptions, request } from '../request.js';

const KeySetSchema = z.object({ keys: z.array(z.looseObject({ kty: z.string() })) });

/** Keeps the keys for ten minutes. A token with an unknown key has them fetched again, at most every 30 seconds. */
export function platformKeys(keysUrl: string, options: RequestOptions): JWTVerifyGetKey {
  return createRemoteJWKSet(new URL(keysUrl), {
    async [customFetch](url) {
      const reply = await request(url, { headers: { Accept: 'application/json' } }, options);
      return Response.json(parseReply(reply, KeySetSchema, 'its public keys'));
    },
  });
}
