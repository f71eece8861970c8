import { randomUUID } from 'node:crypto';
import { once as event, setMaxListeners } from 'node:events';
import { LANGUAGES } from '../core/languages/table.js';
import { count } from '../core/messages/catalogue.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Language } from '../core/model/program.js';
import type { Executor } from '../core/run/run-units.js';
import { BUILD_ID } from '../node/files/package.js';
import type { Address } from './address.js';
import { Connections } from './connections.js';
import { removeExpiredQueues } from './expiry.js';
import { FetchedFiles } from './fetched-files.js';
import { batchMismatch, toolchainMismatch, toolchainName } from './matching.js';
import { type BatchInfo, BatchInfoSchema, type QueueInfo, type WorkerInfo } from './messages.js';
import { Presence } from './presence.js';
import { serveQueue, type WorkerContext } from './serve-queue.js';
import { abortable, graceMs, QUEUE_EXPIRY_MS, START_MS, unlessAborted } from './timers.js';

export interface ServeOptions {
  readonly name: string;
  /** Stops the worker. */
  readonly signal?: AbortSignal;
  /** Provides a new executor. Each job queue gets its own, so that what one batch builds or breaks affects no other. */
  withExecutor<T>(options: { cold: boolean; signal: AbortSignal }, work: (own: Executor) => Promise<T>): Promise<T>;
  log(line: string): void;
}

interface ServiceContext extends WorkerContext, Pick<ServeOptions, 'withExecutor'> {
  /** Stops the worker with this error. */
  abort(reason: unknown): void;
}

/** Takes jobs until the signal is aborted, and then rejects with the signal's reason. */
export async function serve(address: Address, options: ServeOptions): Promise<never> {
  const grace = graceMs();
  const { signal, abort } = abortable(options.signal);
  // Every running job adds a listener.
  setMaxListeners(0, signal);
  signal.throwIfAborted();
  const connections = new Connections(address);
  try {
    await unlessAborted(signal, connections.waitUntilReady());
    const files = new FetchedFiles(connections.connect());
    const context = { ...options, address, files, graceMs: grace, signal, abort };
    await options.withExecutor({ cold: false, signal }, (own) => new WorkerService(connections, own, context).run());
    throw signal.reason;
  } finally {
    connections.close();
  }
}

/** Announces the worker, and serves each job queue that it matches for as long as a coordinator announces that queue. */
class WorkerService {
  readonly #info: WorkerInfo;
  readonly #presence: Presence<WorkerInfo, BatchInfo>;
  /** The ids of the current batches' questions that are answered or being answered. */
  #asked = new Set<string>();
  /** For each queue that is being served, the function that makes the worker leave it. */
  readonly #queues = new Map<string, () => void>();
  readonly #serving = new Set<Promise<void>>();
  /** The reasons for declining that were already logged. */
  #declined = new Set<string>();
  #announced = false;
  #redisDown = false;

  constructor(
    private readonly connections: Connections,
    private readonly executor: Executor,
    private readonly context: ServiceContext,
  ) {
    const { isolation, supervised, capacity: jobs } = executor;
    this.#info = {
      id: randomUUID(),
      name: context.name,
      build: BUILD_ID,
      isolation,
      supervised,
      jobs,
      toolchains: {},
      answered: [],
    };
    this.#presence = new Presence(connections, 'workers', {
      schema: BatchInfoSchema,
      onRead: (batches) => this.#update(batches),
      onOutage: (ms, cause) => this.#logOutage(ms, cause),
    });
  }

  async run(): Promise<void> {
    const { signal } = this.context;
    const cleanUp = (): void => void removeExpiredQueues(this.connections).catch(() => {});
    const timer = setInterval(cleanUp, QUEUE_EXPIRY_MS / 24);
    try {
      cleanUp();
      await Promise.all(LANGUAGES.map((language) => this.#checkToolchain(this.executor, language)));
      this.#announced = true;
      this.#presence.announce(this.#info);
      this.#logReady();
      if (!signal.aborted) await event(signal, 'abort');
    } finally {
      clearInterval(timer);
      await Promise.all([this.#presence.close(), ...this.#serving]);
    }
  }

  #logReady(): void {
    const { name, build, isolation, jobs, toolchains } = this.#info;
    const lines = LANGUAGES.map((each) => `  ${each.title}: ${toolchains[toolchainName(each)] ?? 'not installed'}`);
    const what = `aval ${build}, isolation "${isolation}", ${count(jobs, 'job')} at once`;
    this.context.log([`Worker ${name} is ready at ${this.context.address.shown}: ${what}`, ...lines].join('\n'));
  }

  /** Joins and leaves job queues to match the batches that are announced now. */
  #update(batches: readonly BatchInfo[]): void {
    if (!this.#announced || this.context.signal.aborted) return;
    const declined = new Set<string>();
    const asked = new Set<string>();
    const wanted = new Map<string, QueueInfo>();
    for (const batch of batches) {
      const label = `batch ${batch.batch.slice(0, 8)}`;
      const reason = batchMismatch(this.#info, batch);
      if (reason) {
        declined.add(`This worker declines ${label}: ${reason}`);
        continue;
      }
      for (const { id, language } of batch.questions) {
        if (!this.#asked.has(id)) this.#answer(id, language);
        asked.add(id);
      }
      for (const queue of batch.lanes) {
        const mismatch = toolchainMismatch(this.#info, queue);
        if (mismatch) declined.add(`This worker declines some jobs of ${label}: ${mismatch}`);
        else wanted.set(queue.name, queue);
      }
    }
    for (const line of declined) if (!this.#declined.has(line)) this.context.log(line);
    this.#declined = declined;
    this.#asked = asked;
    for (const [name, leave] of this.#queues) {
      if (wanted.has(name)) continue;
      leave();
      this.#queues.delete(name);
    }
    for (const queue of wanted.values()) if (!this.#queues.has(queue.name)) this.#join(queue);
  }

  /** An executor looks for each tool only once, so a new one is needed to see what was installed meanwhile. */
  #answer(id: string, language: Language): void {
    this.#withNewExecutor(false, async (executor) => {
      await this.#checkToolchain(executor, language);
      this.#info.answered = [...this.#info.answered.filter((each) => this.#asked.has(each)), id];
      this.#presence.announce(this.#info);
    });
  }

  #join(queue: QueueInfo): void {
    const leave = abortable(this.context.signal);
    this.#queues.set(queue.name, leave.abort);
    this.#withNewExecutor(queue.cold, (executor) => this.#serve(queue, executor, leave.signal));
  }

  #withNewExecutor(cold: boolean, work: (executor: Executor) => Promise<void>): void {
    const { signal, abort, withExecutor } = this.context;
    const serving = withExecutor({ cold, signal }, work)
      // A worker that cannot run jobs must stop announcing itself, or a batch would keep waiting for it.
      .catch(abort)
      .finally(() => this.#serving.delete(serving));
    this.#serving.add(serving);
  }

  async #serve(queue: QueueInfo, executor: Executor, leave: AbortSignal): Promise<void> {
    if (executor.isolation !== this.#info.isolation || executor.supervised !== this.#info.supervised)
      throw new JudgeError('this machine no longer runs programs as it did when the worker started. Start it again');
    // A toolchain may have been upgraded since it was announced.
    await Promise.all(queue.needs.map(({ language }) => this.#checkToolchain(executor, language)));
    if (toolchainMismatch(this.#info, queue)) return;
    const languages = queue.needs.map(({ language }) => language.title).join(' and ');
    this.context.log(`Taking ${languages} jobs`);
    const completed = await serveQueue(queue.name, executor, this.context, leave);
    this.context.log(`Judged ${count(completed, `${languages} job`)}`);
  }

  async #checkToolchain(executor: Executor, language: Language): Promise<void> {
    const name = toolchainName(language);
    const version = await executor.toolchainVersion(language);
    this.#info.toolchains = { ...this.#info.toolchains, [name]: version };
    if (this.#announced) this.#presence.announce(this.#info);
  }

  #logOutage(ms: number, cause: string): void {
    const down = ms >= START_MS;
    if (down === this.#redisDown) return;
    this.#redisDown = down;
    const { address, log } = this.context;
    log(down ? `Redis at ${address.shown} is not working: ${cause}. Waiting for it` : 'Redis is back');
  }
}
