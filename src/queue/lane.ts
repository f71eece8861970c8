/**
 * The coordinator's end of one BullMQ queue. Events bring results promptly, but are lost whenever Redis or the
 * coordinator is away; the truth is the jobs themselves, which `sweep` holds against those that are awaited.
 */
import { type JobsOptions, Queue, QueueEvents } from 'bullmq';
import { JudgeError } from '../core/messages/errors.js';
import type { Outcome } from '../core/model/outcome.js';
import { renewLease } from './expiry.js';
import type { Link } from './link.js';
import { type JobData, parseReceived, ResultSchema } from './messages.js';
import type { SentFiles } from './sent-files.js';

export interface Order {
  readonly id: string;
  readonly data: JobData;
  readonly files: readonly Uint8Array[];
  /** Told how many of its tests have been run in all. A job that starts again counts from zero. */
  onProgress(tests: number): void;
}

interface Awaited {
  readonly order: Order;
  added: boolean;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

const RETRIES: JobsOptions = { attempts: 5, backoff: { type: 'exponential', delay: 1000 }, stackTraceLimit: 0 };
/** An event carries a whole result, so few are kept. */
const MAX_EVENTS = 1000;

export class Lane {
  readonly #link: Link;
  readonly #files: SentFiles;
  readonly #queue: Queue<JobData, unknown>;
  readonly #events: QueueEvents;
  readonly #awaited = new Map<string, Awaited>();
  readonly #spent: string[] = [];
  /** Until then no worker should be called, or what it has just done could be taken for old. */
  readonly ready: Promise<void>;

  constructor(link: Link, name: string, files: SentFiles) {
    this.#link = link;
    this.#files = files;
    this.#queue = new Queue(name, { ...link.options, streams: { events: { maxLen: MAX_EVENTS } } });
    this.#queue.on('error', () => {});
    this.#events = new QueueEvents(name, link.options)
      .on('error', () => {})
      .on('completed', ({ jobId, returnvalue }) => this.#awaited.get(jobId)?.resolve(returnvalue))
      .on('progress', ({ jobId, data }) => this.#awaited.get(jobId)?.order.onProgress(Number(data) || 0))
      // An attempt has failed, most likely for want of a file.
      .on('delayed', () => files.doubt());
    this.ready = this.#forgetFaults();
  }

  /** A job that Redis has already, finished or not, is not added again. */
  async run(order: Order): Promise<Outcome[][]> {
    try {
      const result = await new Promise((resolve, reject) => {
        const awaited = { order, added: false, resolve, reject };
        this.#awaited.set(order.id, awaited);
        Promise.all([this.#files.hold(order.files), this.ready])
          .then(() => this.#add(awaited))
          .catch(reject);
      });
      return parseReceived(ResultSchema, result, "the worker's result");
    } finally {
      this.#awaited.delete(order.id);
      this.#files.release(order.files);
    }
  }

  /** These jobs need not be found again, so the next sweep removes them. */
  spend(ids: readonly string[]): void {
    this.#spent.push(...ids);
  }

  /** Stops waiting. The jobs stay in Redis. */
  abandon(reason: unknown): void {
    for (const { reject } of this.#awaited.values()) reject(reason);
  }

  async sweep(): Promise<void> {
    const added = [...this.#awaited.values()].filter((awaited) => awaited.added);
    const [underWay] = await Promise.all([
      this.#queue.getRanges(['waiting', 'active', 'delayed'], 0, -1).then((ids) => new Set(ids)),
      renewLease(this.#link, this.#queue.name),
      ...this.#spent.splice(0).map((id) => this.#queue.remove(id)),
    ]);
    const unheard = added.filter(({ order }) => !underWay.has(order.id) && this.#awaited.has(order.id));
    await Promise.all(unheard.map((awaited) => this.#lookUp(awaited)));
  }

  /** Removes all that Redis holds of it. */
  async clear(): Promise<void> {
    await this.#queue.obliterate({ force: true });
  }

  async close(): Promise<void> {
    await Promise.all([this.#events.close(), this.#queue.close()]);
  }

  async #add(awaited: Awaited): Promise<void> {
    await this.#queue.add('judge', awaited.order.data, { ...RETRIES, jobId: awaited.order.id });
    awaited.added = true;
  }

  async #lookUp(awaited: Awaited): Promise<void> {
    const job = await this.#queue.getJob(awaited.order.id);
    if (!job) {
      this.#files.doubt();
      await this.#files.refresh();
      await this.#add(awaited);
    } else if (job.returnvalue) awaited.resolve(job.returnvalue);
    else if (job.finishedOn) awaited.reject(new JudgeError(`the queue gave up on the job: ${job.failedReason}`));
  }

  /** What went wrong for an earlier coordinator of this batch is tried again, as a stored judge error is. */
  async #forgetFaults(): Promise<void> {
    await Promise.all([renewLease(this.#link, this.#queue.name), this.#events.waitUntilReady()]);
    for (const id of await this.#queue.getRanges(['completed', 'failed'], 0, -1)) {
      const outcomes = ResultSchema.safeParse((await this.#queue.getJob(id))?.returnvalue).data?.flat();
      if (outcomes?.some(({ verdict }) => verdict === 'judge-error') ?? true) await this.#queue.remove(id);
    }
  }
}
