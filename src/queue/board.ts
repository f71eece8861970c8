import { randomUUID } from 'node:crypto';
import type * as z from 'zod';
import { type Link, PREFIX } from './link.js';
import { atMost, BEAT_MS, PARTING_MS, PRESENCE_MS } from './timers.js';

type Side = 'workers' | 'coordinators';

export interface Reader<Theirs> {
  readonly schema: z.ZodType<Theirs>;
  /** Given all the notices of the other side: at every beat, and as soon as one changes. */
  onRead(notices: readonly Theirs[]): void;
  /** Told at every beat for how long the board has been out of reach, and why. */
  onSilence(ms: number, cause: string): void;
}

/** Where the two sides meet. A notice expires unless it is put up again, which also restores it in an emptied Redis. */
export class Board<Mine, Theirs> {
  readonly #link: Link;
  readonly #reader: Reader<Theirs>;
  readonly #mine: string;
  readonly #theirs: string;
  readonly #key: string;
  readonly #watchdog = setInterval(
    () => this.#reader.onSilence(this.#beatsMissed++ * BEAT_MS, this.#problem ?? 'no answer'),
    BEAT_MS,
  );
  #notice: string | undefined;
  #changed = false;
  #wake = (): void => {};
  #closed = false;
  /** Beats are counted, not time, so that a spell in which this process was busy or asleep is not held against Redis. */
  #beatsMissed = 0;
  #problem: string | undefined;

  constructor(link: Link, side: Side, reader: Reader<Theirs>) {
    this.#link = link;
    this.#reader = reader;
    this.#mine = `${PREFIX}:${side}`;
    this.#theirs = `${PREFIX}:${side === 'workers' ? 'coordinators' : 'workers'}`;
    this.#key = `${this.#mine}:${randomUUID()}`;
    // Word of a change only saves waiting for the next beat, so a user who may not subscribe loses nothing else.
    const listener = link.connect().on('message', () => this.#wake());
    listener.subscribe(this.#theirs).then(this.#wake, () => {});
    link.redis.on('error', (error) => {
      this.#problem = link.describe(error);
    });
    void this.#beat();
  }

  post(notice: Mine): void {
    const text = JSON.stringify(notice);
    if (text === this.#notice) return;
    this.#notice = text;
    this.#changed = true;
    this.#wake();
  }

  async close(): Promise<void> {
    const { redis } = this.#link;
    this.#closed = true;
    clearInterval(this.#watchdog);
    this.#wake();
    if (redis.status !== 'ready') return;
    await atMost(
      PARTING_MS,
      redis.pipeline().del(this.#key).srem(this.#mine, this.#key).publish(this.#mine, '').exec(),
    );
  }

  async #beat(): Promise<void> {
    while (!this.#closed) {
      const woken = new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
      try {
        await this.#write();
        const notices = await this.#read();
        this.#beatsMissed = 0;
        this.#problem = undefined;
        if (!this.#closed) this.#reader.onRead(notices);
      } catch (error) {
        this.#problem = this.#link.describe(error);
      }
      await atMost(BEAT_MS, woken);
    }
  }

  async #write(): Promise<void> {
    const { redis } = this.#link;
    if (this.#notice === undefined) return;
    const written = [redis.set(this.#key, this.#notice, 'PX', PRESENCE_MS), redis.sadd(this.#mine, this.#key)];
    if (this.#changed) redis.publish(this.#mine, '').catch(() => {});
    this.#changed = false;
    await Promise.all(written);
  }

  async #read(): Promise<Theirs[]> {
    const { redis } = this.#link;
    const keys = await redis.smembers(this.#theirs);
    const texts = keys.length > 0 ? await redis.mget(keys) : [];
    const expired = keys.filter((_, at) => texts[at] === null);
    if (expired.length > 0) await redis.srem(this.#theirs, expired);
    return texts.flatMap((text) => {
      try {
        return [this.#reader.schema.parse(JSON.parse(text ?? ''))];
      } catch {
        return [];
      }
    });
  }
}
