/**
 * The coordinator's side of one BullMQ queue. Results normally arrive as events, but events are lost while Redis or the
 * coordinator is down. So `reconcile` regularly compares the pending jobs with the jobs that Redis really has.
 */
import { type JobsOptions, Queue, QueueEvents } from 'bullmq';
import { JudgeError } from '../core/messages/errors.js';
import type { Outcome } from '../core/model/outcome.js';
import type { Connections } from './connections.js';
import { renewLease } from './expiry.js';
import { type JobData, parseReceived, type QueueInfo, ResultSchema } from './messages.js';
import type { SentFiles } from './sent-files.js';

export interface JobRequest {
  readonly id: string;
  readonly data: JobData;
  readonly files: readonly Uint8Array[];
  /** Called with the total number of the job's tests that have run. A job that is retried counts from zero again. */
  onProgress(tests: number): void;
}

interface PendingJob {
  readonly request: JobRequest;
  added: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

const RETRIES: JobsOptions = { attempts: 5, backoff: { type: 'exponential', delay: 1000 }, stackTraceLimit: 0 };
/** An event contains a whole result, so Redis keeps only a few events. */
const MAX_EVENTS = 1000;

export class JobQueue {
  readonly #queue: Queue<JobData, unknown>;
  readonly #events: QueueEvents;
  readonly #pending = new Map<string, PendingJob>();
  readonly #toRemove: string[] = [];
  /** Announce the queue only after this resolves. Otherwise a new failure could be removed as an old one. */
  readonly ready: Promise<void>;

  constructor(
    private readonly connections: Connections,
    readonly info: QueueInfo,
    private readonly files: SentFiles,
  ) {
    this.#queue = new Queue(info.name, { ...connections.bullOptions, streams: { events: { maxLen: MAX_EVENTS } } });
    this.#queue.on('error', () => {});
    this.#events = new QueueEvents(info.name, connections.bullOptions)
      .on('error', () => {})
      .on('completed', ({ jobId, returnvalue }) => this.#pending.get(jobId)?.resolve(returnvalue))
      .on('progress', ({ jobId, data }) => this.#pending.get(jobId)?.request.onProgress(Number(data) || 0))
      // A job is delayed after a failed attempt. The most likely cause is a missing file.
      .on('delayed', () => files.requestCheck());
    this.ready = this.#removeFailedJobs();
  }

  /** Adds a job and waits for its result. If Redis already has a job with this id, finished or not, that one is used. */
  async run(request: JobRequest): Promise<Outcome[][]> {
    try {
      const result = await new Promise((resolve, reject) => {
        const pending = { request, added: false, resolve, reject };
        this.#pending.set(request.id, pending);
        Promise.all([this.files.hold(request.files), this.ready])
          .then(() => this.#add(pending))
          .catch(reject);
      });
      return parseReceived(ResultSchema, result, "the worker's result");
    } finally {
      this.#pending.delete(request.id);
      this.files.release(request.files);
    }
  }

  /** Marks jobs whose results are no longer needed. The next `reconcile` removes them from Redis. */
  removeLater(ids: readonly string[]): void {
    this.#toRemove.push(...ids);
  }

  /** Rejects every pending `run`. The jobs stay in Redis. */
  rejectAll(reason: unknown): void {
    for (const { reject } of this.#pending.values()) reject(reason);
  }

  async reconcile(): Promise<void> {
    const added = [...this.#pending.values()].filter((job) => job.added);
    const [unfinished] = await Promise.all([
      this.#queue.getRanges(['waiting', 'active', 'delayed'], 0, -1).then((ids) => new Set(ids)),
      renewLease(this.connections, this.#queue.name),
      ...this.#toRemove.splice(0).map((id) => this.#queue.remove(id)),
    ]);
    const missing = added.filter(({ request }) => !unfinished.has(request.id) && this.#pending.has(request.id));
    await Promise.all(missing.map((job) => this.#lookUp(job)));
  }

  /** Removes the queue and all its jobs from Redis. */
  async clear(): Promise<void> {
    await this.#queue.obliterate({ force: true });
  }

  async close(): Promise<void> {
    await Promise.all([this.#events.close(), this.#queue.close()]);
  }

  async #add(pending: PendingJob): Promise<void> {
    await this.#queue.add('judge', pending.request.data, { ...RETRIES, jobId: pending.request.id });
    pending.added = true;
  }

  async #lookUp(pending: PendingJob): Promise<void> {
    const job = await this.#queue.getJob(pending.request.id);
    if (!job) {
      this.files.requestCheck();
      await this.files.refresh();
      await this.#add(pending);
    } else if (job.returnvalue) pending.resolve(job.returnvalue);
    else if (job.finishedOn) pending.reject(new JudgeError(`the queue gave up on the job: ${job.failedReason}`));
  }

  /** When a batch is resumed, removes the jobs that failed or gave a judge error, so that they run again. */
  async #removeFailedJobs(): Promise<void> {
    await Promise.all([renewLease(this.connections, this.#queue.name), this.#events.waitUntilReady()]);
    for (const id of await this.#queue.getRanges(['completed', 'failed'], 0, -1)) {
      const outcomes = ResultSchema.safeParse((await this.#queue.getJob(id))?.returnvalue).data?.flat();
      if (outcomes?.some(({ verdict }) => verdict === 'judge-error') ?? true) await this.#queue.remove(id);
    }
  }
}
