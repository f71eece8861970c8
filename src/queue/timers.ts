import { availableParallelism, loadavg } from 'node:os';
import { InputError } from '../core/messages/errors.js';
import { within } from '../node/within.js';

/** How often workers and coordinators announce themselves, and check for changes that they missed. */
export const HEARTBEAT_MS = 1000;
/** A worker or coordinator that sends no heartbeat for this long is considered gone. */
export const PRESENCE_MS = 10_000;
/** At the start, how long to wait for Redis to answer. */
export const START_MS = 5000;
const FIRST_WORKER_MS = 15_000;
/** The limit on each clean-up step at exit, so that an unreachable Redis cannot block the exit. */
export const SHUTDOWN_MS = 3000;
export const FILE_EXPIRY_MS = 3_600_000;
/** How long Redis keeps the jobs of an interrupted batch, so that the batch can be resumed. */
export const QUEUE_EXPIRY_MS = 24 * 3_600_000;

/** The grace period: how long a batch waits when Redis is unreachable or no worker is left. */
export function graceMs(): number {
  const text = process.env.AVAL_QUEUE_GRACE || '60';
  if (/^[1-9]\d{0,4}$/.test(text)) return Number(text) * 1000;
  throw new InputError(`AVAL_QUEUE_GRACE must be a whole number of seconds from 1 to 99999, not "${text}"`);
}

/** How long a batch waits for its first worker. Workers that share a loaded machine with it are slow to start. */
export function workerWaitMs(grace: number, loadPerCpu = (loadavg()[0] ?? 0) / availableParallelism()): number {
  return loadPerCpu >= 1 ? grace : Math.min(FIRST_WORKER_MS, grace);
}

/** Waits for `work` for at most `ms`, and ignores its failure. */
export async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  await within(ms, work).catch(() => {});
}

/** Rejects as soon as the signal is aborted. A Redis command alone would wait for as long as Redis is unreachable. */
export function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) abort();
  });
}

/** A signal that is aborted by `abort`, or when `parent` is aborted. */
export function abortable(parent: AbortSignal | undefined): { signal: AbortSignal; abort(reason?: unknown): void } {
  const own = new AbortController();
  return { signal: parent ? AbortSignal.any([parent, own.signal]) : own.signal, abort: (reason) => own.abort(reason) };
}
