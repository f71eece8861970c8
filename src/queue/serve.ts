import { randomUUID } from 'node:crypto';
import { once as event, setMaxListeners } from 'node:events';
import { LANGUAGES } from '../core/languages/table.js';
import { count } from '../core/messages/catalogue.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Language } from '../core/model/program.js';
import type { Executor } from '../core/run/run-units.js';
import { BUILD_ID } from '../node/files/package.js';
import type { Address } from './address.js';
import { Board } from './board.js';
import { removeExpiredLanes } from './expiry.js';
import { FetchedFiles } from './fetched-files.js';
import { Link } from './link.js';
import { type Call, CallSchema, type LaneNotice, lack, type Offer, objection, toolchainName } from './notices.js';
import { serveLane } from './serve-lane.js';
import { graceMs, LANE_EXPIRY_MS, START_MS, unlessAborted } from './timers.js';

export interface ServeOptions {
  readonly name: string;
  /** Stops the worker. */
  readonly signal?: AbortSignal;
  /** Lends a new judge. Each lane has its own, so that what a batch builds, or breaks, goes away with the batch. */
  withExecutor<T>(options: { cold: boolean; signal: AbortSignal }, work: (judge: Executor) => Promise<T>): Promise<T>;
  log(line: string): void;
}

/** Takes jobs until the signal, and then rejects with its reason. */
export async function serve(address: Address, options: ServeOptions): Promise<never> {
  const grace = graceMs();
  const stop = new AbortController();
  // Every job under way listens.
  setMaxListeners(0, stop.signal);
  const interrupt = (): void => stop.abort(options.signal?.reason);
  options.signal?.throwIfAborted();
  options.signal?.addEventListener('abort', interrupt);
  const link = new Link(address);
  try {
    await unlessAborted(stop.signal, link.prove());
    await options.withExecutor({ cold: false, signal: stop.signal }, (judge) =>
      new Service(link, judge, stop, { ...options, graceMs: grace }).run(),
    );
    throw stop.signal.reason;
  } finally {
    options.signal?.removeEventListener('abort', interrupt);
    link.close();
  }
}

/** Keeps a worker's offer on the board, and has it serve each lane that it fits for as long as that is called for. */
class Service {
  readonly #link: Link;
  readonly #judge: Executor;
  readonly #stop: AbortController;
  readonly #options: ServeOptions & { readonly graceMs: number };
  readonly #offer: Offer;
  readonly #files: FetchedFiles;
  readonly #board: Board<Offer, Call>;
  readonly #looked = new Set<string>();
  readonly #lanes = new Map<string, AbortController>();
  readonly #serving = new Set<Promise<void>>();
  #declined = new Set<string>();
  #offered = false;
  #silent = false;

  constructor(
    link: Link,
    judge: Executor,
    stop: AbortController,
    options: ServeOptions & { readonly graceMs: number },
  ) {
    const { isolation, supervised, capacity: jobs } = judge;
    this.#link = link;
    this.#judge = judge;
    this.#stop = stop;
    this.#options = options;
    this.#offer = {
      id: randomUUID(),
      name: options.name,
      build: BUILD_ID,
      isolation,
      supervised,
      jobs,
      toolchains: {},
    };
    this.#files = new FetchedFiles(link.connect());
    this.#board = new Board(link, 'workers', {
      schema: CallSchema,
      onRead: (calls) => this.#answer(calls),
      onSilence: (ms, cause) => this.#watchRedis(ms, cause),
    });
  }

  async run(): Promise<void> {
    const { signal } = this.#stop;
    const tidy = (): void => void removeExpiredLanes(this.#link).catch(() => {});
    const timer = setInterval(tidy, LANE_EXPIRY_MS / 24);
    try {
      tidy();
      await Promise.all(LANGUAGES.map((language) => this.#look(this.#judge, language)));
      this.#offered = true;
      this.#board.post(this.#offer);
      this.#greet();
      if (!signal.aborted) await event(signal, 'abort');
    } finally {
      clearInterval(timer);
      await Promise.all([this.#board.close(), ...this.#serving]);
    }
  }

  #greet(): void {
    const { name, build, isolation, jobs, toolchains } = this.#offer;
    const lines = LANGUAGES.map((each) => `  ${each.title}: ${toolchains[toolchainName(each)] ?? 'not installed'}`);
    const what = `aval ${build}, isolation "${isolation}", ${count(jobs, 'job')} at once`;
    this.#options.log([`Worker ${name} is ready at ${this.#link.address.shown}: ${what}`, ...lines].join('\n'));
  }

  #answer(calls: readonly Call[]): void {
    if (!this.#offered || this.#stop.signal.aborted) return;
    const declined = new Set<string>();
    const wanted = new Map<string, LaneNotice>();
    for (const call of calls) {
      const batch = `batch ${call.batch.slice(0, 8)}`;
      const reason = objection(this.#offer, call);
      if (reason) {
        declined.add(`This worker declines ${batch}: ${reason}`);
        continue;
      }
      for (const language of call.languages.filter((each) => !this.#looked.has(toolchainName(each))))
        this.#look(this.#judge, language).catch((error: unknown) => this.#stop.abort(error));
      for (const lane of call.lanes) {
        const lacking = lack(this.#offer, lane);
        if (lacking) declined.add(`This worker declines some jobs of ${batch}: ${lacking}`);
        else wanted.set(lane.name, lane);
      }
    }
    for (const line of declined) if (!this.#declined.has(line)) this.#options.log(line);
    this.#declined = declined;
    for (const [name, leave] of this.#lanes) {
      if (wanted.has(name)) continue;
      leave.abort();
      this.#lanes.delete(name);
    }
    for (const lane of wanted.values()) if (!this.#lanes.has(lane.name)) this.#join(lane);
  }

  #join(lane: LaneNotice): void {
    const { signal } = this.#stop;
    const leave = new AbortController();
    const onStop = (): void => leave.abort();
    signal.addEventListener('abort', onStop);
    this.#lanes.set(lane.name, leave);
    const serving = this.#options
      .withExecutor({ cold: lane.cold, signal }, (judge) => this.#serve(lane, judge, leave.signal))
      // A worker that cannot judge must not stay on the board, where a batch would wait for it.
      .catch((error: unknown) => this.#stop.abort(error))
      .finally(() => {
        signal.removeEventListener('abort', onStop);
        this.#serving.delete(serving);
      });
    this.#serving.add(serving);
  }

  async #serve(lane: LaneNotice, judge: Executor, leave: AbortSignal): Promise<void> {
    const { name, graceMs, log } = this.#options;
    if (judge.isolation !== this.#offer.isolation || judge.supervised !== this.#offer.supervised)
      throw new JudgeError('this machine no longer runs programs as it did when the worker started. Start it again');
    // A toolchain may have been upgraded since it was offered.
    await Promise.all(lane.needs.map(({ language }) => this.#look(judge, language)));
    if (lack(this.#offer, lane)) return;
    const what = lane.needs.map(({ language }) => language.title).join(' and ');
    log(`Taking ${what} jobs`);
    const service = { address: this.#link.address, name, files: this.#files, graceMs, stop: this.#stop.signal, leave };
    log(`Judged ${count(await serveLane(lane.name, judge, { ...service, log }), `${what} job`)}`);
  }

  async #look(judge: Executor, language: Language): Promise<void> {
    const name = toolchainName(language);
    this.#looked.add(name);
    const version = await judge.toolchainVersion(language);
    this.#offer.toolchains = { ...this.#offer.toolchains, [name]: version };
    if (this.#offered) this.#board.post(this.#offer);
  }

  #watchRedis(ms: number, cause: string): void {
    const silent = ms >= START_MS;
    if (silent === this.#silent) return;
    this.#silent = silent;
    const { shown } = this.#link.address;
    this.#options.log(silent ? `Redis at ${shown} is not working: ${cause}. Waiting for it` : 'Redis is back');
  }
}
