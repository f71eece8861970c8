import { Refusal } from './refusal.js';

const MINUTE_MS = 60_000;

/** Allows each key `perMinute` requests at once, and then one more as soon as its share of a minute has passed. */
export class RateLimit {
  /** By key, the time at which its whole allowance is back. */
  readonly #fullAt = new Map<string, number>();
  #sweptAt = 0;

  constructor(private readonly perMinute: number) {}

  /** Counts a request, or throws. */
  use(key: string, now = performance.now()): void {
    if (now - this.#sweptAt > MINUTE_MS) {
      for (const [other, at] of this.#fullAt) if (at <= now) this.#fullAt.delete(other);
      this.#sweptAt = now;
    }
    const fullAt = Math.max(now, this.#fullAt.get(key) ?? now) + MINUTE_MS / this.perMinute;
    const seconds = Math.ceil(Math.round(fullAt - now - MINUTE_MS) / 1000);
    if (seconds > 0) throw new Refusal(429, (m) => m.tooManyRequests(seconds), seconds);
    this.#fullAt.set(key, fullAt);
  }
}
