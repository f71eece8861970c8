import { JudgeError } from '../core/messages/errors.js';
import { forAllTests, judgeErrorOutcome, type Outcome } from '../core/model/outcome.js';
import type { Program } from '../core/model/program.js';
import type { Test, Unit } from '../core/model/test.js';
import { once } from '../core/once.js';
import { programsOf } from '../core/registry.js';
import type { RunProgress } from '../core/run/run-units.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { JobQueue, type JobRequest } from './job-queue.js';
import { toolchainName } from './matching.js';
import type { QueueInfo, Requirements } from './messages.js';
import { type Payload, pack } from './payload.js';
import { SentFiles } from './sent-files.js';
import { slicesOf } from './slices.js';
import { HEARTBEAT_MS, SHUTDOWN_MS, waitAtMost } from './timers.js';
import { type BatchContext, RESUME_ADVICE, type WorkerRegistry } from './worker-registry.js';

/** Splits each submission into jobs, adds them to the queue for the toolchains that they need, and collects outcomes. */
export class Coordinator {
  readonly #files: SentFiles;
  readonly #queues = new Map<string, JobQueue>();
  /** How often each job's content was requested. Identical submissions each get their own run, as they do locally. */
  readonly #repeats = new Map<string, number>();
  /** The last slice that started with each test. Most submissions have the same slices, and so share their payloads. */
  readonly #slices = new WeakMap<Test, { readonly units: readonly Unit<Test>[]; readonly payload: Payload }>();
  readonly #timer = setInterval(() => void this.#reconcile(), HEARTBEAT_MS);
  #reconciling = false;

  constructor(
    private readonly batch: BatchContext,
    private readonly workers: WorkerRegistry,
    private readonly requirements: Requirements,
  ) {
    // Files have their own connection, so that a large file does not delay the heartbeats.
    this.#files = new SentFiles(batch.connections.connect());
    batch.connections.redis.on('ready', () => this.#files.requestCheck());
    batch.signal.addEventListener('abort', () => {
      for (const queue of this.#queues.values()) queue.rejectAll(batch.signal.reason);
    });
  }

  /** Rejects only when the whole batch must stop. Any other failure becomes a judge error in the outcomes. */
  async run(program: Program, units: readonly Unit<Test>[], progress: RunProgress): Promise<Outcome[][]> {
    const evaluators = units.flat().flatMap(programsOf);
    let queue: JobQueue;
    try {
      queue = await this.#queueFor([...evaluators, program]);
      this.batch.signal.throwIfAborted();
    } catch (error) {
      return this.#judgeErrors(units, error);
    }
    const payload = pack(program);
    const jobs = slicesOf(units).map((slice) => ({ slice, request: this.#requestFor(payload, slice, progress) }));
    const outcomes = await Promise.all(jobs.map(({ slice, request }) => this.#runJob(queue, slice, request)));
    queue.removeLater(jobs.map(({ request }) => request.id));
    return outcomes.flat();
  }

  /** If the batch is not `finished`, its jobs stay in Redis so that it can be resumed. */
  async close(finished: boolean): Promise<void> {
    clearInterval(this.#timer);
    const queues = [...this.#queues.values()];
    const reachable = this.batch.connections.redis.status === 'ready';
    if (finished && reachable) await waitAtMost(SHUTDOWN_MS, Promise.all(queues.map((queue) => queue.clear())));
    await waitAtMost(reachable ? SHUTDOWN_MS : 0, Promise.all(queues.map((queue) => queue.close())));
  }

  async #queueFor(programs: readonly Program[]): Promise<JobQueue> {
    const { state, cold } = this.batch;
    const languages = new Set(programs.map(({ language }) => language));
    const needs: QueueInfo['needs'] = [];
    for (const [toolchain, language] of new Map([...languages].map((each) => [toolchainName(each), each]))) {
      const version = await this.workers.version(language);
      if (version === null)
        throw new JudgeError(
          `no worker has ${toolchain}, which ${language.title} needs. Install it on a worker, and grade again`,
        );
      needs.push({ language, version });
    }
    const versions = Object.fromEntries(needs.map(({ language, version }) => [toolchainName(language), version]));
    const name = fingerprint([state.id, this.requirements, cold, versions]).slice(0, 32);
    const queue = once(this.#queues, name, () => this.#openQueue({ name, cold, needs }));
    const error = this.workers.unservedError(queue.info);
    if (error) throw error;
    return queue;
  }

  #openQueue(info: QueueInfo): JobQueue {
    const queue = new JobQueue(this.batch.connections, info, this.#files);
    // If `ready` rejects, each job of the queue fails with that error, so it can be ignored here.
    queue.ready.then(() => this.workers.announceQueue(info)).catch(() => {});
    return queue;
  }

  #requestFor(program: Payload, slice: readonly Unit<Test>[], { onProgress }: RunProgress): JobRequest {
    const units = this.#packSlice(slice);
    const content = fingerprint([this.batch.state.id, program.hash, units.hash]).slice(0, 32);
    const repeats = this.#repeats.get(content) ?? 0;
    this.#repeats.set(content, repeats + 1);
    const total = slice.flat().length;
    let reported = 0;
    return {
      id: `${content}-${repeats}`,
      data: { program: program.hash, units: units.hash },
      files: [...program.files, ...units.files],
      onProgress(tests) {
        const more = Math.min(tests, total) - reported;
        if (more <= 0) return;
        reported += more;
        onProgress?.(more);
      },
    };
  }

  #packSlice(units: readonly Unit<Test>[]): Payload {
    const first = units[0]?.[0];
    const last = first && this.#slices.get(first);
    if (last && haveSameTests(last.units, units)) return last.payload;
    const payload = pack(units);
    if (first) this.#slices.set(first, { units, payload });
    return payload;
  }

  async #runJob(queue: JobQueue, slice: readonly Unit<Test>[], request: JobRequest): Promise<Outcome[][]> {
    try {
      const outcomes = await queue.run(request);
      if (outcomes.length === slice.length && slice.every((unit, at) => outcomes[at]?.length === unit.length))
        return outcomes;
      throw new JudgeError("the worker's result is not for these tests");
    } catch (error) {
      return this.#judgeErrors(slice, error);
    } finally {
      if (!this.batch.signal.aborted) request.onProgress(Infinity);
    }
  }

  #judgeErrors(units: readonly Unit<Test>[], error: unknown): Outcome[][] {
    this.batch.signal.throwIfAborted();
    const detail = this.batch.connections.describe(error);
    // These errors would affect every submission, so the batch stops before any grade is replaced.
    if (/\b(OOM|READONLY|MISCONF|NOPERM) /.test(detail))
      throw new JudgeError(`Redis refuses writes: ${detail}. ${RESUME_ADVICE}`);
    this.batch.warn(detail);
    return forAllTests(units, judgeErrorOutcome(detail));
  }

  async #reconcile(): Promise<void> {
    const queues = [...this.#queues.values()];
    for (const queue of queues) {
      const error = this.workers.unservedError(queue.info);
      if (error) queue.rejectAll(error);
    }
    if (this.#reconciling) return;
    this.#reconciling = true;
    try {
      await Promise.all([this.#files.refresh(), ...queues.map((queue) => queue.reconcile())]);
    } catch (error) {
      this.#files.requestCheck();
      if (!this.batch.signal.aborted) this.batch.warn(`Redis: ${this.batch.connections.describe(error)}`);
    }
    this.#reconciling = false;
  }
}

function haveSameTests(a: readonly Unit<Test>[], b: readonly Unit<Test>[]): boolean {
  return (
    a.length === b.length &&
    a.every((unit, at) => unit.length === b[at]?.length && unit.every((test, index) => test === b[at]?.[index]))
  );
}
