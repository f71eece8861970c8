import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { resolve } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { errorCode, InputError } from '../core/messages/errors.js';

/** Where a queue is, and how to get in. */
export interface Address {
  /** The only form of it that may be printed: it has no credentials. */
  readonly shown: string;
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly username?: string;
  readonly password?: string;
  readonly tls?: ConnectionOptions;
  /** The files that a sandbox must not show. */
  readonly secretFiles: readonly string[];
}

const FORM = 'redis://HOST[:PORT][/DATABASE], or rediss:// for TLS';

/** What the URL says wins over the environment. No error quotes the URL: any part of a mistyped one may be a password. */
export function parseAddress(text: string, env: NodeJS.ProcessEnv = process.env): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (
    !url?.hostname ||
    !/^rediss?:$/.test(url.protocol) ||
    !/^(\/\d{0,5})?$/.test(url.pathname + url.search + url.hash)
  )
    throw malformed();
  const host = url.hostname.replace(/^\[(.*)\]$/, '$1');
  const port = Number(url.port || 6379);
  const db = Number(url.pathname.slice(1));
  const [ca, cert, key] = ['CA', 'CERT', 'KEY'].map((name) => readNamedFile(`AVAL_REDIS_${name}`, env));
  if (!cert !== !key) throw new InputError('AVAL_REDIS_CERT and AVAL_REDIS_KEY go together. Set both, or neither');
  const secure = url.protocol === 'rediss:' || ca !== undefined || cert !== undefined;
  return {
    shown: `${secure ? 'rediss' : 'redis'}://${url.hostname}:${port}${db ? `/${db}` : ''}`,
    host,
    port,
    db,
    username: decode(url.username) || env.AVAL_REDIS_USERNAME || undefined,
    password: decode(url.password) || env.AVAL_REDIS_PASSWORD || undefined,
    tls: secure ? { ca, cert, key, servername: isIP(host) ? undefined : host } : undefined,
    secretFiles: env.AVAL_REDIS_KEY ? [resolve(env.AVAL_REDIS_KEY)] : [],
  };
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw malformed();
  }
}

function malformed(): InputError {
  return new InputError(
    `--queue takes ${FORM}. A password with any of / ? # % must be percent-encoded, or given in AVAL_REDIS_PASSWORD`,
  );
}

/** The value is not quoted either: it may be the key itself, set by mistake for its path. */
function readNamedFile(variable: string, env: NodeJS.ProcessEnv): Buffer | undefined {
  const path = env[variable];
  try {
    return path ? readFileSync(path) : undefined;
  } catch (error) {
    throw new InputError(`${variable} must be the path of a PEM file, but it cannot be read (${errorCode(error)})`);
  }
}
