import type { Host } from '../core/host.js';
import { type Executor, localExecutor } from '../core/run/run-units.js';
import { type HostOptions, withHost } from '../node/host.js';

export interface ExecutorOptions extends HostOptions {
  /** The URL of a Redis. With it, workers run the submissions, and `isolation` is the least that they must have. */
  readonly queue?: string;
  /** The output folder. */
  readonly out: string;
  readonly fresh?: boolean;
  readonly onWarning?: (warning: string) => void;
}

/** Runs `work` with an executor for the submissions, by default in a sandbox, and a host for the suite's own programs. */
export async function withExecutor<T>(
  options: ExecutorOptions,
  hide: readonly string[],
  work: (host: Host, executor: Executor) => Promise<T>,
): Promise<T> {
  const { queue, isolation = 'sandbox' } = options;
  if (queue === undefined) return withHost({ ...options, isolation }, hide, (host) => work(host, localExecutor(host)));
  const { withQueueExecutor } = await import('../queue/executor.js');
  return withQueueExecutor(queue, { ...options, isolation }, (executor) =>
    withHost({ ...options, isolation: 'auto' }, hide, (host) => work(host, executor)),
  );
}
