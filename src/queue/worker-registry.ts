import { randomUUID } from 'node:crypto';
import { JudgeError } from '../core/messages/errors.js';
import type { Language } from '../core/model/program.js';
import { once } from '../core/once.js';
import type { IsolationSetting } from '../core/runner.js';
import { sum } from '../core/score/points.js';
import { BUILD_ID } from '../node/files/package.js';
import type { BatchState } from './batch-state.js';
import type { Connections } from './connections.js';
import { batchMismatch, chooseRequirements, chooseVersion, toolchainMismatch, toolchainName } from './matching.js';
import { type BatchInfo, type QueueInfo, type Requirements, type WorkerInfo, WorkerInfoSchema } from './messages.js';
import { Presence } from './presence.js';
import { HEARTBEAT_MS, PRESENCE_MS, START_MS, unlessAborted, workerWaitMs } from './timers.js';

/** What the coordinator's classes share while one batch runs. */
export interface BatchContext {
  readonly connections: Connections;
  readonly state: BatchState;
  readonly cold: boolean;
  readonly graceMs: number;
  /** Aborted, with the reason, when the batch cannot continue. */
  readonly signal: AbortSignal;
  abort(reason: unknown): void;
  /** Shows each warning only once, so callers may repeat it. */
  warn(warning: string): void;
}

export const RESUME_ADVICE = 'The finished work is kept: run the same command again to go on';

/** Tracks which workers are connected and which toolchains they have, and decides when to stop waiting for them. */
export class WorkerRegistry {
  readonly #presence: Presence<BatchInfo, WorkerInfo>;
  #info: BatchInfo | undefined;
  #connected: readonly WorkerInfo[] = [];
  /** Every worker that has matched this batch so far. Just after Redis restarts, only some of them are announced. */
  readonly #seen = new Map<string, WorkerInfo>();
  readonly #versions = new Map<string, Promise<string | null>>();
  readonly #chosen = new Map<string, string>();
  /** The time since which a job queue, or the whole batch, has had no worker. */
  readonly #noWorkerSince = new Map<QueueInfo | 'batch', number>();
  readonly #waiting: (() => void)[] = [];

  constructor(private readonly batch: BatchContext) {
    this.#presence = new Presence(batch.connections, 'coordinators', {
      schema: WorkerInfoSchema,
      onRead: (workers) => this.#update(workers),
      onOutage: (ms, cause) => this.#handleOutage(ms, cause),
    });
  }

  /** How many programs the matching workers can run at once. */
  get jobs(): number {
    return sum(this.#matching().map((worker) => worker.jobs));
  }

  /** Waits for a suitable worker, then chooses the requirements of the batch and announces them. */
  async waitForWorker(requested: IsolationSetting): Promise<Requirements> {
    const started = performance.now();
    let limitMs = 0;
    do {
      await this.#nextUpdate();
      const requirements = chooseRequirements(this.#connected, requested);
      if (requirements) {
        this.#info = { ...requirements, batch: this.batch.state.id, languages: [], questions: [], lanes: [] };
        this.#update();
        return requirements;
      }
      limitMs = Math.max(limitMs, workerWaitMs(this.batch.graceMs));
      if (performance.now() - started >= 2 * HEARTBEAT_MS)
        this.batch.warn(`no worker can take this batch yet; waiting up to ${limitMs / 1000} s for one to start`);
    } while (performance.now() - started < limitMs);
    throw new JudgeError(this.#noWorkerMessage(requested));
  }

  /** The toolchain version that this batch uses for a language. Null when no worker has the toolchain. */
  version(language: Language): Promise<string | null> {
    return once(this.#versions, toolchainName(language), () => this.#negotiateVersion(language));
  }

  /** Asks the workers that have the right toolchains to take jobs from a queue. */
  announceQueue(queue: QueueInfo): void {
    this.#info?.lanes.push(queue);
    // There is no grace period for a queue that no worker has ever been able to serve.
    if ([...this.#seen.values()].every((worker) => toolchainMismatch(worker, queue)))
      this.#noWorkerSince.set(queue, -Infinity);
    this.#update();
  }

  /** An error if the batch has workers, but none of them could serve this queue for the whole grace period. */
  unservedError(queue: QueueInfo): JudgeError | undefined {
    if (!this.#isPastGrace(queue) || this.#matching().length === 0) return undefined;
    const needs = queue.needs.map(({ version }) => version).join(' together with ');
    return new JudgeError(`no worker that is running has ${needs}. Start one, and grade again`);
  }

  async close(): Promise<void> {
    await this.#presence.close();
  }

  /**
   * Asks every worker for its version of the toolchain, waits for the answers, and chooses one. What a worker announced
   * earlier is not enough: a package may have been installed since, and stored results would then be wrongly reused.
   */
  async #negotiateVersion(language: Language): Promise<string | null> {
    const { state, warn } = this.batch;
    const name = toolchainName(language);
    const id = randomUUID();
    this.#info?.questions.push({ id, language });
    this.#update();
    const answered = (worker: WorkerInfo): boolean => worker.answered.includes(id);
    while (!(this.#matching().every(answered) && [...this.#seen.values()].some(answered))) await this.#nextUpdate();
    const stored = state.toolchains.get(name);
    const version = chooseVersion([...this.#seen.values()].filter(answered), name, stored, this.#chosen);
    if (version === undefined) return null;
    if (stored !== undefined && stored !== version)
      warn(`no worker has ${stored} any more, so what was judged with it is judged again with ${version}`);
    this.#chosen.set(name, version);
    state.toolchains.set(name, version);
    // This also saves the batch's id before the first job is added, so that an interrupted batch can be resumed.
    state.save({ finished: false });
    return version;
  }

  /** Runs whenever the workers are read or the batch's own announcement changes. */
  #update(connected = this.#connected): void {
    const { warn, abort, graceMs } = this.batch;
    this.#connected = connected;
    for (const resolve of this.#waiting.splice(0)) resolve();
    if (!this.#info) return;
    this.#presence.announce(this.#info);
    for (const worker of connected) {
      const reason = batchMismatch(worker, this.#info);
      if (reason) warn(`worker ${worker.name} declines: ${reason}`);
      else this.#seen.set(worker.id, worker);
    }
    const matching = this.#matching();
    for (const queue of this.#info.lanes) {
      const answers = matching.map((worker) => ({ name: worker.name, reason: toolchainMismatch(worker, queue) }));
      for (const { name, reason } of answers) if (reason) warn(`worker ${name} declines some jobs: ${reason}`);
      const hasWorker = answers.some(({ reason }) => !reason);
      this.#track(queue, hasWorker);
    }
    this.#track('batch', matching.length > 0);
    // After Redis restarts, workers take a few heartbeats to announce themselves again.
    if (this.#isPastGrace('batch', Math.min(graceMs, 3 * HEARTBEAT_MS)))
      warn(`no worker is left; waiting ${graceMs / 1000} s for one`);
    if (this.#isPastGrace('batch'))
      abort(new JudgeError(`no worker has been there to take jobs for ${graceMs / 1000} s. ${RESUME_ADVICE}`));
  }

  #handleOutage(ms: number, cause: string): void {
    const { connections, warn, abort, graceMs } = this.batch;
    const [shown, limitMs] = [connections.address.shown, this.#info ? Math.max(graceMs, PRESENCE_MS) : START_MS];
    if (ms >= limitMs)
      abort(new JudgeError(`Redis at ${shown} has not worked for ${limitMs / 1000} s: ${cause}. ${RESUME_ADVICE}`));
    else if (ms >= START_MS) warn(`Redis at ${shown} is not working; waiting ${limitMs / 1000} s for it`);
  }

  /** The connected workers that meet the requirements of the batch. */
  #matching(): WorkerInfo[] {
    return this.#connected.filter((worker) => this.#info && !batchMismatch(worker, this.#info));
  }

  #track(target: QueueInfo | 'batch', hasWorker: boolean): void {
    if (hasWorker) this.#noWorkerSince.delete(target);
    else once(this.#noWorkerSince, target, () => performance.now());
  }

  #isPastGrace(target: QueueInfo | 'batch', graceMs = this.batch.graceMs): boolean {
    return performance.now() - (this.#noWorkerSince.get(target) ?? Infinity) >= graceMs;
  }

  #nextUpdate(): Promise<void> {
    return unlessAborted(this.batch.signal, new Promise((resolve) => this.#waiting.push(resolve)));
  }

  #noWorkerMessage(requested: IsolationSetting): string {
    const { shown } = this.batch.connections.address;
    const reasons = this.#connected.map((worker) => {
      const wanted = { ...worker, build: BUILD_ID, isolation: requested === 'auto' ? worker.isolation : requested };
      return `  ${worker.name} declines: ${batchMismatch(worker, wanted)}`;
    });
    return [
      reasons.length > 0 ? `no worker at ${shown} can take this batch:` : `no worker is connected to ${shown}`,
      ...reasons,
      `Start one, with this version of aval: aval worker --queue ${shown}`,
    ].join('\n');
  }
}
