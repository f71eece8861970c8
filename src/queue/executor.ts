/**
 * The executor that runs programs on other machines. The coordinator and the workers find each other through
 * `presence.ts`, and `worker-registry.ts` chooses the workers for the batch. There is one BullMQ queue for each set of
 * toolchains (`job-queue.ts`), and a job refers to its files by hash (`payload.ts`). The worker's side is `serve.ts`.
 */

import type { Executor } from '../core/run/run-units.js';
import type { IsolationSetting } from '../core/runner.js';
import { parseAddress } from './address.js';
import { BatchState } from './batch-state.js';
import { Connections } from './connections.js';
import { Coordinator } from './coordinator.js';
import { removeExpiredQueues } from './expiry.js';
import { jobsFor } from './slices.js';
import { abortable, graceMs, unlessAborted } from './timers.js';
import { WorkerRegistry } from './worker-registry.js';

export interface QueueOptions {
  /** The weakest isolation that a worker may have. */
  readonly isolation: IsolationSetting;
  readonly out: string;
  /** The number of tests of one submission. With many tests, fewer submissions are in memory at a time. */
  readonly testCount?: number;
  readonly fresh?: boolean;
  readonly cold?: boolean;
  readonly signal?: AbortSignal;
  readonly onWarning?: (warning: string) => void;
}

/** Keeps enough jobs waiting for workers that join later. */
const MIN_JOBS = 128;

export async function withQueueExecutor<T>(
  url: string,
  options: QueueOptions,
  work: (executor: Executor) => Promise<T>,
): Promise<T> {
  const [address, grace] = [parseAddress(url), graceMs()];
  const state = new BatchState(options.out, options.fresh);
  const { signal, abort } = abortable(options.signal);
  const warned = new Set<string>();
  const warn = (warning: string): void => {
    if (!warned.has(warning)) options.onWarning?.(warning);
    warned.add(warning);
  };
  signal.throwIfAborted();
  const connections = new Connections(address);
  const batch = { connections, state, cold: options.cold ?? false, graceMs: grace, signal, abort, warn };
  let workers: WorkerRegistry | undefined;
  let coordinator: Coordinator | undefined;
  let finished = false;
  try {
    await unlessAborted(signal, connections.waitUntilReady());
    workers = new WorkerRegistry(batch);
    const requirements = await workers.waitForWorker(options.isolation);
    // Workers also remove expired queues, so a failure here can be ignored.
    removeExpiredQueues(connections).catch(() => {});
    coordinator = new Coordinator(batch, workers, requirements);
    const jobs = Math.max(MIN_JOBS, 2 * workers.jobs);
    const result = await work({
      isolation: requirements.isolation,
      supervised: requirements.supervised,
      // The workers stay busy even if each submission is waiting for only its last job.
      capacity: Math.max(Math.ceil(jobs / jobsFor(options.testCount ?? 0)), workers.jobs),
      toolchainVersion: workers.version.bind(workers),
      run: coordinator.run.bind(coordinator),
    });
    state.save({ finished: true });
    finished = true;
    return result;
  } finally {
    abort();
    await Promise.all([workers?.close(), coordinator?.close(finished)]);
    connections.close();
  }
}
