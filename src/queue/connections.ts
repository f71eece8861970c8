import { once } from 'node:events';
import { Redis, type RedisOptions } from 'ioredis';
import { describeError, errorCode, JudgeError } from '../core/messages/errors.js';
import type { Address } from './address.js';
import { START_MS } from './timers.js';

/** The prefix of all of aval's Redis keys, including those that BullMQ makes. */
export const PREFIX = 'aval';

const RECONNECT_MS = 500;

/** Redis connections that are closed together. Each one reconnects without limit, and buffers commands meanwhile. */
export class Connections {
  readonly redis: Redis;
  readonly #connections: Redis[] = [];
  #closed = false;

  constructor(readonly address: Address) {
    this.redis = this.connect();
  }

  get bullOptions(): { connection: Redis; prefix: string } {
    return { connection: this.redis, prefix: PREFIX };
  }

  /** Fails if the first attempt to connect fails, so that a wrong address gives an error instead of an endless wait. */
  async waitUntilReady(): Promise<void> {
    try {
      if (this.redis.status !== 'ready') await once(this.redis, 'ready', { signal: AbortSignal.timeout(START_MS) });
    } catch (error) {
      const cause = errorCode(error) === 'ABORT_ERR' ? `no answer in ${START_MS / 1000} s` : this.describe(error);
      throw new JudgeError(`cannot use Redis at ${this.address.shown}: ${cause}\n${adviceOn(cause)}`);
    }
  }

  connect(overrides: Pick<RedisOptions, 'connectionName'> = {}): Redis {
    const { host, port, db, username, password, tls } = this.address;
    const redis = new Redis({
      ...{ host, port, db, username, password, tls },
      connectionName: overrides.connectionName,
      // With protocol 3, a server could redirect its clients to another host.
      protocol: 2,
      maxRetriesPerRequest: null,
      retryStrategy: () => (this.#closed ? null : RECONNECT_MS),
      disconnectTimeout: 100,
    });
    // `Presence` detects a lost connection, because its heartbeats get no answer.
    redis.on('error', () => {});
    this.#connections.push(redis);
    // BullMQ makes its blocking connections with `duplicate`, and cannot always close them while Redis is unreachable.
    return Object.assign(redis, { duplicate: (options?: RedisOptions) => this.connect(options) });
  }

  /** The text of a Redis error, safe to print. A server may quote the command that it refuses, with the password. */
  describe(error: unknown): string {
    const { password } = this.address;
    const text = (describeError(error) || errorCode(error) || 'unknown error').replace(/,? with args .*/s, '').trim();
    return password ? text.replaceAll(password, '***') : text;
  }

  close(): void {
    this.#closed = true;
    for (const redis of this.#connections) redis.disconnect();
  }
}

function adviceOn(cause: string): string {
  if (/NOAUTH|WRONGPASS|NOPERM/.test(cause))
    return 'Give the right password in AVAL_REDIS_PASSWORD, and the user, if there is one, in AVAL_REDIS_USERNAME';
  if (/DB index/.test(cause)) return 'Give a lower database number at the end of the URL, or none';
  if (/certificate/i.test(cause))
    return "AVAL_REDIS_CA names the authority that signed the server's certificate; AVAL_REDIS_CERT and AVAL_REDIS_KEY, your own";
  return 'Check that Redis is running there and can be reached, and that the URL is rediss:// if, and only if, it uses TLS';
}
