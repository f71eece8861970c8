import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../core/messages/errors.js';

/** How often each side says that it is there, and looks for what it has missed. */
export const BEAT_MS = 1000;
/** One that has not said so for this long is gone. */
export const PRESENCE_MS = 10_000;
/** At the start, for Redis to answer, and then for a worker to turn up. */
export const START_MS = 5000;
/** For tidying up on the way out, which must not hang on a Redis that is away. */
export const PARTING_MS = 3000;
export const FILE_EXPIRY_MS = 3_600_000;
/** The jobs of a batch that was cut short wait this long for its coordinator to come back. */
export const LANE_EXPIRY_MS = 24 * 3_600_000;

/** How long a batch waits for a Redis or for workers that have gone away. */
export function graceMs(): number {
  const text = process.env.AVAL_QUEUE_GRACE || '60';
  if (/^[1-9]\d{0,4}$/.test(text)) return Number(text) * 1000;
  throw new InputError(`AVAL_QUEUE_GRACE must be a whole number of seconds from 1 to 99999, not "${text}"`);
}

/** Waits for work whose failure does not matter, but no longer than `ms`. */
export async function atMost(ms: number, work: Promise<unknown>): Promise<void> {
  const done = new AbortController();
  await Promise.race([work, sleep(ms, undefined, done)]).catch(() => {});
  done.abort();
}

/** A command to Redis waits for as long as Redis is away, so whoever awaits one needs a way out. */
export function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
  });
}
