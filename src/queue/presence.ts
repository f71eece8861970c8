import { randomUUID } from 'node:crypto';
import type * as z from 'zod';
import { type Connections, PREFIX } from './connections.js';
import { HEARTBEAT_MS, PRESENCE_MS, SHUTDOWN_MS, waitAtMost } from './timers.js';

type Side = 'workers' | 'coordinators';

interface Listener<Other> {
  readonly schema: z.ZodType<Other>;
  /** Called with all the announcements of the other side, at every heartbeat and as soon as one changes. */
  onRead(announcements: readonly Other[]): void;
  /** Called at every heartbeat with how long Redis has not answered, and why. `ms` is 0 while Redis works. */
  onOutage(ms: number, cause: string): void;
}

/**
 * Lets workers and coordinators find each other. Each process writes its announcement to a Redis key that expires, and
 * reads those of the other side. Every heartbeat writes the key again, which also restores it if Redis lost its data.
 */
export class Presence<Own, Other> {
  readonly #ownSet: string;
  readonly #otherSet: string;
  readonly #key: string;
  readonly #watchdog = setInterval(
    () => this.listener.onOutage(this.#missedHeartbeats++ * HEARTBEAT_MS, this.#problem ?? 'no answer'),
    HEARTBEAT_MS,
  );
  #announcement: string | undefined;
  #changed = false;
  #wake = (): void => {};
  #closed = false;
  /** A count and not a time, so that a period when this process was busy or suspended is not taken for an outage. */
  #missedHeartbeats = 0;
  #problem: string | undefined;

  constructor(
    private readonly connections: Connections,
    side: Side,
    private readonly listener: Listener<Other>,
  ) {
    this.#ownSet = `${PREFIX}:${side}`;
    this.#otherSet = `${PREFIX}:${side === 'workers' ? 'coordinators' : 'workers'}`;
    this.#key = `${this.#ownSet}:${randomUUID()}`;
    // Subscribing only avoids the wait for the next heartbeat, so a Redis user without that permission still works.
    const subscriber = connections.connect().on('message', () => this.#wake());
    subscriber.subscribe(this.#otherSet).then(this.#wake, () => {});
    connections.redis.on('error', (error) => {
      this.#problem = connections.describe(error);
    });
    void this.#sendHeartbeats();
  }

  announce(announcement: Own): void {
    const text = JSON.stringify(announcement);
    if (text === this.#announcement) return;
    this.#announcement = text;
    this.#changed = true;
    this.#wake();
  }

  async close(): Promise<void> {
    const { redis } = this.connections;
    this.#closed = true;
    clearInterval(this.#watchdog);
    this.#wake();
    if (redis.status !== 'ready') return;
    await waitAtMost(
      SHUTDOWN_MS,
      redis.pipeline().del(this.#key).srem(this.#ownSet, this.#key).publish(this.#ownSet, '').exec(),
    );
  }

  async #sendHeartbeats(): Promise<void> {
    while (!this.#closed) {
      const woken = new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      try {
        await this.#write();
        const announcements = await this.#read();
        this.#missedHeartbeats = 0;
        this.#problem = undefined;
        if (!this.#closed) this.listener.onRead(announcements);
      } catch (error) {
        this.#problem = this.connections.describe(error);
      }
      await waitAtMost(HEARTBEAT_MS, woken);
    }
  }

  async #write(): Promise<void> {
    const { redis } = this.connections;
    if (this.#announcement === undefined) return;
    const written = [redis.set(this.#key, this.#announcement, 'PX', PRESENCE_MS), redis.sadd(this.#ownSet, this.#key)];
    if (this.#changed) redis.publish(this.#ownSet, '').catch(() => {});
    this.#changed = false;
    await Promise.all(written);
  }

  async #read(): Promise<Other[]> {
    const { redis } = this.connections;
    const keys = await redis.smembers(this.#otherSet);
    const texts = keys.length > 0 ? await redis.mget(keys) : [];
    const expired = keys.filter((_, at) => texts[at] === null);
    if (expired.length > 0) await redis.srem(this.#otherSet, expired);
    return texts.flatMap((text) => {
      try {
        return [this.listener.schema.parse(JSON.parse(text ?? ''))];
      } catch {
        return [];
      }
    });
  }
}
