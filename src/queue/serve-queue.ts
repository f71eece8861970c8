import { once as event } from 'node:events';
import { type Job, WaitingError, Worker } from 'bullmq';
import type { Outcome } from '../core/model/outcome.js';
import { ProgramSchema } from '../core/model/program.js';
import type { Executor } from '../core/run/run-units.js';
import type { Address } from './address.js';
import { Connections } from './connections.js';
import type { FetchedFiles } from './fetched-files.js';
import { JobSchema, parseReceived, UnitsSchema } from './messages.js';
import { unpack } from './payload.js';
import { HEARTBEAT_MS, SHUTDOWN_MS, unlessAborted, waitAtMost } from './timers.js';

/** What all the job queues of one worker share. */
export interface WorkerContext {
  readonly address: Address;
  /** The worker's name. */
  readonly name: string;
  readonly files: FetchedFiles;
  readonly graceMs: number;
  /** Aborted when the worker stops. Its running jobs then go back to their queues. */
  readonly signal: AbortSignal;
  log(line: string): void;
}

/** A job that loses its worker more often than this becomes a judge error. */
const MAX_STALLS = 3;

/**
 * The worker's side of one BullMQ queue. It takes jobs until `leave` is aborted, which happens when the worker stops or
 * the coordinator is gone. It then waits for its running jobs, and resolves with the number of jobs that it completed.
 */
export async function serveQueue(
  queue: string,
  executor: Executor,
  context: WorkerContext,
  leave: AbortSignal,
): Promise<number> {
  const { signal, graceMs, log } = context;
  const running = new Set<Promise<unknown>>();
  const maxParallelTests = (): number => Math.max(1, Math.ceil(executor.capacity / Math.max(1, running.size)));
  const connections = new Connections(context.address);
  const processJob = async (job: Job<unknown>, token?: string): Promise<Outcome[][]> => {
    const run = unlessAborted(signal, runJob(job, executor, context, maxParallelTests)).finally(() =>
      running.delete(run),
    );
    running.add(run);
    try {
      return await run;
    } catch (error) {
      if (!signal.aborted) throw new Error(`${connections.describe(error)} (on ${context.name})`);
      await job.moveToWait(token);
      throw new WaitingError();
    }
  };
  const worker = new Worker(queue, processJob, {
    ...connections.bullOptions,
    concurrency: executor.capacity,
    lockDuration: Math.ceil(graceMs / 3),
    stalledInterval: Math.ceil(graceMs / 12),
    maxStalledCount: MAX_STALLS,
    runRetryDelay: HEARTBEAT_MS,
  });
  let completed = 0;
  worker
    .on('completed', () => completed++)
    .on('failed', (_, error) => log(`A job failed: ${error.message}`))
    .on('error', (error) => {
      // `serve.ts` reports an unreachable Redis, once for all the queues.
      if (!leave.aborted && connections.redis.status === 'ready' && !('syscall' in error))
        log(`Redis: ${connections.describe(error)}`);
    });
  if (!leave.aborted) await event(leave, 'abort');
  // `pause` waits until the last results reach Redis, so it never resolves while Redis is unreachable.
  const paused = worker.pause().catch(() => {});
  while (running.size > 0) await Promise.allSettled(running);
  await waitAtMost(SHUTDOWN_MS, paused);
  await waitAtMost(SHUTDOWN_MS, worker.close(true));
  connections.close();
  return completed;
}

async function runJob(
  job: Job<unknown>,
  executor: Executor,
  { files, name, signal }: WorkerContext,
  maxParallelTests: () => number,
): Promise<Outcome[][]> {
  signal.throwIfAborted();
  const data = parseReceived(JobSchema, job.data, 'the job');
  const fetch = files.get.bind(files);
  const [program, units] = await Promise.all([unpack(data.program, fetch), unpack(data.units, fetch)]);
  let done = 0;
  let reportedAt = performance.now();
  const onProgress = (tests: number): void => {
    done += tests;
    if (performance.now() - reportedAt < HEARTBEAT_MS || signal.aborted) return;
    reportedAt = performance.now();
    job.updateProgress(done).catch(() => {});
  };
  const outcomes = await executor.run(
    parseReceived(ProgramSchema, program, "the job's program"),
    parseReceived(UnitsSchema, units, "the job's list of tests"),
    { maxParallelTests, onProgress },
  );
  return outcomes.map((unit) => unit.map((outcome) => ({ ...outcome, worker: name })));
}
