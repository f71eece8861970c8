import type { Redis } from 'ioredis';
import { JudgeError } from '../core/messages/errors.js';
import { MB } from '../core/model/limits.js';
import { once } from '../core/once.js';
import { digest } from '../node/files/fingerprint.js';
import { fileKey } from './payload.js';

/** The approximate memory overhead of one entry. Counting it also limits the number of very small files. */
const ENTRY_BYTES = 512;

/** A worker's in-memory cache of files from Redis. When it is full, the least recently used files are removed. */
export class FetchedFiles {
  readonly #cached = new Map<string, Buffer>();
  readonly #downloads = new Map<string, Promise<Buffer>>();
  #bytes = 0;

  constructor(
    private readonly redis: Redis,
    private readonly maxBytes = 256 * MB,
  ) {}

  async get(hash: string): Promise<Buffer> {
    const cached = this.#cached.get(hash);
    if (!cached)
      return once(this.#downloads, hash, () => this.#download(hash).finally(() => this.#downloads.delete(hash)));
    this.#cached.delete(hash);
    this.#cached.set(hash, cached);
    return cached;
  }

  async #download(hash: string): Promise<Buffer> {
    const reply = await this.redis.getBuffer(fileKey(hash));
    if (!reply) throw new JudgeError('a file of the job is not in Redis');
    // The reply is a view of a larger buffer. Copying it lets that buffer be freed.
    const content = Buffer.alloc(reply.length, reply.length > 0 ? reply : 0);
    if (digest(content) !== hash) {
      // The coordinator sends a file again only if Redis does not have it.
      await this.redis.del(fileKey(hash));
      throw new JudgeError('a file of the job was damaged in Redis');
    }
    this.#cached.set(hash, content);
    this.#bytes += content.length + ENTRY_BYTES;
    for (const [oldest, { length }] of this.#cached) {
      if (this.#bytes <= this.maxBytes) break;
      this.#cached.delete(oldest);
      this.#bytes -= length + ENTRY_BYTES;
    }
    return content;
  }
}
