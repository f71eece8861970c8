import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { resolve } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { errorCode, InputError } from '../core/messages/errors.js';

/** The location of a Redis server, and the credentials for it. */
export interface Address {
  /** The URL without credentials. Only this form may be printed. */
  readonly shown: string;
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly username?: string;
  readonly password?: string;
  readonly tls?: ConnectionOptions;
  /** The files that must be hidden from programs in the sandbox. */
  readonly credentialFiles: readonly string[];
}

const URL_FORMAT = 'redis://HOST[:PORT][/DATABASE], or rediss:// for TLS';

/**
 * Credentials in the URL take precedence over those in the environment. Errors never quote the URL, because any part
 * of a mistyped URL may be a password.
 */
export function parseAddress(text: string, env: NodeJS.ProcessEnv = process.env): Address {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (
    !url?.hostname ||
    !/^rediss?:$/.test(url.protocol) ||
    !/^(\/\d{0,5})?$/.test(url.pathname + url.search + url.hash)
  )
    throw malformedUrlError();
  const host = url.hostname.replace(/^\[(.*)\]$/, '$1');
  const port = Number(url.port || 6379);
  const db = Number(url.pathname.slice(1));
  const [ca, cert, key] = ['CA', 'CERT', 'KEY'].map((name) => readPemFile(`AVAL_REDIS_${name}`, env));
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
    credentialFiles: env.AVAL_REDIS_KEY ? [resolve(env.AVAL_REDIS_KEY)] : [],
  };
}

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    throw malformedUrlError();
  }
}

function malformedUrlError(): InputError {
  return new InputError(
    `--queue takes ${URL_FORMAT}. A password with any of / ? # % must be percent-encoded, or given in AVAL_REDIS_PASSWORD`,
  );
}

/** The error does not quote the variable's value, because a user may have set it to the key instead of its path. */
function readPemFile(variable: string, env: NodeJS.ProcessEnv): Buffer | undefined {
  const path = env[variable];
  try {
    return path ? readFileSync(path) : undefined;
  } catch (error) {
    throw new InputError(`${variable} must be the path of a PEM file, but it cannot be read (${errorCode(error)})`);
  }
}
