import type { Redis } from 'ioredis';
import { JudgeError } from '../core/messages/errors.js';
import { MB } from '../core/model/limits.js';
import { once } from '../core/once.js';
import { digest } from '../node/files/fingerprint.js';
import { fileKey } from './parcel.js';

/** Roughly what an entry costs beside its content, so that tiny files are bounded too. */
const ENTRY_BYTES = 512;

/** A worker's files, in memory. Those that have gone longest without use make way. */
export class FetchedFiles {
  readonly #redis: Redis;
  readonly #maxBytes: number;
  readonly #kept = new Map<string, Buffer>();
  readonly #coming = new Map<string, Promise<Buffer>>();
  #bytes = 0;

  constructor(redis: Redis, maxBytes = 256 * MB) {
    this.#redis = redis;
    this.#maxBytes = maxBytes;
  }

  async fetch(hashes: readonly string[]): Promise<Map<string, Buffer>> {
    return new Map(await Promise.all(hashes.map(async (hash) => [hash, await this.#get(hash)] as const)));
  }

  #get(hash: string): Buffer | Promise<Buffer> {
    const kept = this.#kept.get(hash);
    if (!kept) return once(this.#coming, hash, () => this.#download(hash).finally(() => this.#coming.delete(hash)));
    this.#kept.delete(hash);
    this.#kept.set(hash, kept);
    return kept;
  }

  async #download(hash: string): Promise<Buffer> {
    const reply = await this.#redis.getBuffer(fileKey(hash));
    if (!reply) throw new JudgeError('a file of the job is not in Redis');
    // A reply is a view of a larger buffer, which it would keep alive.
    const content = Buffer.alloc(reply.length, reply.length > 0 ? reply : 0);
    if (digest(content) !== hash) {
      // The coordinator sends only what is absent.
      await this.#redis.del(fileKey(hash));
      throw new JudgeError('a file of the job was damaged in Redis');
    }
    this.#kept.set(hash, content);
    this.#bytes += content.length + ENTRY_BYTES;
    for (const [oldest, { length }] of this.#kept) {
      if (this.#bytes <= this.#maxBytes) break;
      this.#kept.delete(oldest);
      this.#bytes -= length + ENTRY_BYTES;
    }
    return content;
  }
}
