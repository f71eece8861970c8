/** How the command reacts to Ctrl-C and to a request to end. The library never listens to signals. */
import { setImmediate } from 'node:timers/promises';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

let interrupt: AbortController | undefined;

const abort = (): void => interrupt?.abort();

/** From now on, a signal aborts the result, so that aval can end its programs and remove its files. */
export function listenForInterrupts(): AbortSignal {
  interrupt = new AbortController();
  for (const name of SIGNALS) process.on(name, abort);
  return interrupt.signal;
}

/**
 * During `work`, a signal ends the process at once. This is for long synchronous work, during which a listener would
 * not be called. There must be nothing to clean up.
 */
export async function endingOnInterrupt<T>(work: () => Promise<T>): Promise<T> {
  // The first process of a container ignores a signal that it does not listen to.
  if (!interrupt || process.pid === 1) return work();
  await setImmediate();
  interrupt.signal.throwIfAborted();
  for (const name of SIGNALS) process.off(name, abort);
  try {
    return await work();
  } finally {
    for (const name of SIGNALS) process.on(name, abort);
  }
}
