/**
 * After a restart, `aval mark` comes back at the same address, so that a page that is still open can save the changes it
 * holds. The address is kept for a day in the user's cache, in a folder that only they can read.
 */
import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Hono } from 'hono';
import * as z from 'zod';
import { errorCode, InputError } from '../../core/messages/errors.js';
import { cacheFolder } from '../../node/files/cache.js';
import { fingerprint } from '../../node/files/fingerprint.js';
import { writeAtomically } from '../../node/files/write.js';
import { ignoreErrors } from '../../node/ignore-errors.js';
import { type Address, type Hosted, hostOnLoopback } from './loopback.js';

const KEPT_MS = 24 * 3600_000;
const AddressSchema = z.object({ port: z.number().int().min(1).max(65_535), token: z.string().regex(/^[\w-]{32}$/) });

/** `identity` says which runs count as the same. Without `port`, any free one is taken. */
export async function hostAtSameAddress(routes: Hono, identity: readonly string[], port?: number): Promise<Hosted> {
  const path = join(cacheFolder(), 'marking', `${fingerprint(identity).slice(0, 24)}.json`);
  const last = lastAddress(path);
  const isWanted = last && (port ?? last.port) === last.port;
  const again = isWanted ? await hostOnLoopback(routes, last).catch(() => undefined) : undefined;
  const hosted = again ?? (await hostAtNewAddress(routes, port));
  // If the last address is taken, the process that has it may be an earlier `aval mark`, which will want it again.
  if (again || !isWanted) ignoreErrors(() => remember(path, hosted));
  return hosted;
}

async function hostAtNewAddress(routes: Hono, port = 0): Promise<Hosted> {
  try {
    return await hostOnLoopback(routes, { port, token: randomBytes(24).toString('base64url') });
  } catch (error) {
    const code = errorCode(error);
    if (port === 0 || !code) throw error;
    const cause = code === 'EADDRINUSE' ? 'another program is using it' : `it cannot be opened (${code})`;
    throw new InputError(`--port ${port}: ${cause}. Give another port, or leave out --port`);
  }
}

function lastAddress(path: string): Address | undefined {
  return ignoreErrors(() =>
    Date.now() - statSync(path).mtimeMs < KEPT_MS
      ? AddressSchema.parse(JSON.parse(readFileSync(path, 'utf8')))
      : undefined,
  );
}

function remember(path: string, { port, token }: Address): void {
  mkdirSync(cacheFolder(), { recursive: true });
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, JSON.stringify({ port, token }));
}
