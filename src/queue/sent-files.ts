import type { Redis } from 'ioredis';
import { once } from '../core/once.js';
import { digest } from '../node/files/fingerprint.js';
import { fileKey } from './parcel.js';
import { FILE_EXPIRY_MS } from './timers.js';

interface Held {
  readonly content: Uint8Array;
  holders: number;
  sent: Promise<void>;
}

/** Keeps in Redis the files that unfinished jobs need. The others expire. */
export class SentFiles {
  readonly #redis: Redis;
  readonly #held = new Map<string, Held>();
  #checkedAt = performance.now();
  #inDoubt = false;

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  /** Resolves once they are all there. Whether it does or not, `release` them. */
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

  /** There is a sign that Redis may have lost some. */
  doubt(): void {
    this.#inDoubt = true;
  }

  /** When it is time, or there is doubt, puts off their expiry and sends again those that are gone. */
  async refresh(): Promise<void> {
    if (!this.#inDoubt && performance.now() - this.#checkedAt < FILE_EXPIRY_MS / 6) return;
    this.#inDoubt = false;
    this.#checkedAt = performance.now();
    const all = [...this.#held.values()];
    for (const held of all) held.sent = this.#send(held.content);
    await Promise.all(all.map((held) => held.sent));
  }

  async #send(content: Uint8Array): Promise<void> {
    const key = fileKey(digest(content));
    if (!(await this.#redis.pexpire(key, FILE_EXPIRY_MS)))
      await this.#redis.set(key, Buffer.from(content), 'PX', FILE_EXPIRY_MS);
  }
}
