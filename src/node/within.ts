import { setTimeout } from 'node:timers/promises';

/** Undefined when `work` has not ended in time. It goes on, and a later failure is ignored. */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  const timer = new AbortController();
  return Promise.race([work, setTimeout(ms, undefined, timer)]).finally(() => timer.abort());
}
