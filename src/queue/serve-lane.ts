import { once as event } from 'node:events';
import { type Job, WaitingError, Worker } from 'bullmq';
import type { Outcome } from '../core/model/outcome.js';
import { ProgramSchema } from '../core/model/program.js';
import type { Executor } from '../core/run/run-units.js';
import type { Address } from './address.js';
import type { FetchedFiles } from './fetched-files.js';
import { Link } from './link.js';
import { JobSchema, parseReceived, UnitsSchema } from './messages.js';
import { unpack } from './parcel.js';
import { atMost, BEAT_MS, PARTING_MS, unlessAborted } from './timers.js';

export interface LaneService {
  readonly address: Address;
  /** The worker's. */
  readonly name: string;
  readonly files: FetchedFiles;
  readonly graceMs: number;
  /** The worker is stopping: jobs under way are handed back. */
  readonly stop: AbortSignal;
  /** That, or the coordinator has gone: jobs under way are finished, and no more are taken. */
  readonly leave: AbortSignal;
  log(line: string): void;
}

/** A job that has taken more workers than this down with it is a judge error. */
const MAX_STALLS = 3;

/** The worker's end of one BullMQ queue. Resolves, once it has left, with the number of jobs that it judged. */
export async function serveLane(lane: string, judge: Executor, service: LaneService): Promise<number> {
  const { stop, leave } = service;
  const running = new Set<Promise<unknown>>();
  const judgeJob = jobJudge(judge, service, () => Math.max(1, Math.ceil(judge.capacity / Math.max(1, running.size))));
  const link = new Link(service.address);
  const take = async (job: Job<unknown>, token?: string): Promise<Outcome[][]> => {
    const judging = unlessAborted(stop, judgeJob(job)).finally(() => running.delete(judging));
    running.add(judging);
    try {
      return await judging;
    } catch (error) {
      if (!stop.aborted) throw new Error(`${link.describe(error)} (on ${service.name})`);
      await job.moveToWait(token);
      throw new WaitingError();
    }
  };
  const worker = new Worker(lane, take, {
    ...link.options,
    concurrency: judge.capacity,
    lockDuration: Math.ceil(service.graceMs / 3),
    stalledInterval: Math.ceil(service.graceMs / 12),
    maxStalledCount: MAX_STALLS,
    runRetryDelay: BEAT_MS,
  });
  let judged = 0;
  worker
    .on('completed', () => judged++)
    .on('failed', (_, error) => service.log(`A job failed: ${error.message}`))
    .on('error', (error) => {
      // That Redis is away is said once for all lanes.
      if (!leave.aborted && link.redis.status === 'ready' && !('syscall' in error))
        service.log(`Redis: ${link.describe(error)}`);
    });
  if (!leave.aborted) await event(leave, 'abort');
  // Pausing waits for the last results to reach Redis, and for ever if it is away.
  const paused = worker.pause().catch(() => {});
  while (running.size > 0) await Promise.allSettled(running);
  await atMost(PARTING_MS, paused);
  await atMost(PARTING_MS, worker.close(true));
  link.close();
  return judged;
}

function jobJudge(
  judge: Executor,
  { files, name, stop }: LaneService,
  width: () => number,
): (job: Job<unknown>) => Promise<Outcome[][]> {
  const open = (hash: string): Promise<unknown> => unpack(hash, (hashes) => files.fetch(hashes));
  return async (job) => {
    stop.throwIfAborted();
    const data = parseReceived(JobSchema, job.data, 'the job');
    const [program, units] = await Promise.all([open(data.program), open(data.units)]);
    let done = 0;
    let toldAt = performance.now();
    const onProgress = (tests: number): void => {
      done += tests;
      if (performance.now() - toldAt < BEAT_MS || stop.aborted) return;
      toldAt = performance.now();
      job.updateProgress(done).catch(() => {});
    };
    const outcomes = await judge.run(
      parseReceived(ProgramSchema, program, "the job's program"),
      parseReceived(UnitsSchema, units, "the job's list of tests"),
      { width, onProgress },
    );
    return outcomes.map((unit) => unit.map((outcome) => ({ ...outcome, worker: name })));
  };
}
