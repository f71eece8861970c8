import type { Host } from '../core/host.js';
import { type Executor, localExecutor } from '../core/run/run-units.js';
import { withHost } from '../node/host.js';
import type { GradeOptions } from './batch.js';

interface ExecutorOptions extends GradeOptions {
  /** The folder in which a queue keeps its state. */
  readonly out: string;
  readonly expectedBuilds: number;
  /** The number of tests of one submission. */
  readonly testCount: number;
}

/** The executor runs the submissions, by default in a sandbox. The host runs the suite's own programs. */
export async function withExecutor<T>(
  options: ExecutorOptions,
  hide: readonly string[],
  work: (host: Host, executor: Executor) => Promise<T>,
): Promise<T> {
  const { queue, isolation = 'sandbox' } = options;
  if (queue === undefined) return withHost({ ...options, isolation }, hide, (host) => work(host, localExecutor(host)));
  const { withQueueExecutor } = await import('../queue/executor.js');
  // This machine then runs only the suite's own programs, so it needs no warning about a missing sandbox.
  const local = { ...options, isolation: 'auto', expectedBuilds: 1, onWarning: undefined } as const;
  return withQueueExecutor(queue, { ...options, isolation }, (executor) =>
    withHost(local, hide, (host) => work(host, executor)),
  );
}
