import type { Redis } from 'ioredis';
import { once } from '../core/once.js';
import { digest } from '../node/files/fingerprint.js';
import { fileKey } from './payload.js';
import { FILE_EXPIRY_MS } from './timers.js';

interface HeldFile {
  readonly content: Uint8Array;
  holders: number;
  sent: Promise<void>;
}

/** Uploads the files that unfinished jobs need, and keeps them in Redis. Other files are left to expire. */
export class SentFiles {
  readonly #held = new Map<string, HeldFile>();
  #checkedAt = performance.now();
  #checkRequested = false;

  constructor(private readonly redis: Redis) {}

  /** Resolves when Redis has all the files. Call `release` afterwards, even if this rejects. */
  async hold(files: readonly Uint8Array[]): Promise<void> {
    const sending = files.map((content) => {
      const held = once(this.#held, digest(content), () => ({ content, holders: 0, sent: this.#send(content) }));
      held.holders++;
      return held.sent;
    });
    await Promise.all(sending);
  }

  release(files: readonly Uint8Array[]): void {
    for (const hash of files.map(digest)) {
      const held = this.#held.get(hash);
      if (held && --held.holders === 0) this.#held.delete(hash);
    }
  }

  /** Makes the next `refresh` check every file. Call it when Redis may have lost files. */
  requestCheck(): void {
    this.#checkRequested = true;
  }

  /** If a check is due or was requested, extends the expiry of the files and uploads the missing ones again. */
  async refresh(): Promise<void> {
    if (!this.#checkRequested && performance.now() - this.#checkedAt < FILE_EXPIRY_MS / 6) return;
    this.#checkRequested = false;
    this.#checkedAt = performance.now();
    const all = [...this.#held.values()];
    for (const held of all) held.sent = this.#send(held.content);
    await Promise.all(all.map((held) => held.sent));
  }

  async #send(content: Uint8Array): Promise<void> {
    const key = fileKey(digest(content));
    if (!(await this.redis.pexpire(key, FILE_EXPIRY_MS)))
      await this.redis.set(key, Buffer.from(content), 'PX', FILE_EXPIRY_MS);
  }
}
