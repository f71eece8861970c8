import { forAllTests, judgeErrorOutcome } from '../core/judge/not-run.js';
import { JudgeError } from '../core/messages/errors.js';
import type { Outcome } from '../core/model/outcome.js';
import type { Language, Program } from '../core/model/program.js';
import type { Test } from '../core/model/test.js';
import type { Unit } from '../core/model/units.js';
import { once } from '../core/once.js';
import { programsOf } from '../core/registry.js';
import type { RunProgress } from '../core/run/run-units.js';
import { fingerprint } from '../node/files/fingerprint.js';
import { type Crew, KEPT } from './crew.js';
import { Lane, type Order } from './lane.js';
import type { Link } from './link.js';
import { type LaneNotice, type Terms, toolchainName } from './notices.js';
import { type Parcel, pack } from './parcel.js';
import { SentFiles } from './sent-files.js';
import { slicesOf } from './slices.js';
import { atMost, BEAT_MS, PARTING_MS } from './timers.js';

export interface CoordinatorOptions {
  readonly batch: string;
  readonly terms: Terms;
  readonly cold: boolean;
  /** Aborted when the batch cannot go on. */
  readonly signal: AbortSignal;
  warn(warning: string): void;
}

/** Turns each submission into jobs, on the lane for the toolchains that it needs, and their results into outcomes. */
export class Coordinator {
  readonly #link: Link;
  readonly #crew: Crew;
  readonly #options: CoordinatorOptions;
  readonly #files: SentFiles;
  readonly #lanes = new Map<string, { readonly notice: LaneNotice; readonly lane: Lane }>();
  /** How often each job has been asked for. Equal work is still judged once for each who asks, as it is locally. */
  readonly #repeats = new Map<string, number>();
  readonly #timer = setInterval(() => void this.#sweep(), BEAT_MS);
  #sweeping = false;

  constructor(link: Link, crew: Crew, options: CoordinatorOptions) {
    this.#link = link;
    this.#crew = crew;
    this.#options = options;
    // Large files must not hold up the signs of life.
    this.#files = new SentFiles(link.connect());
    link.redis.on('ready', () => this.#files.doubt());
    options.signal.addEventListener('abort', () => {
      for (const { lane } of this.#lanes.values()) lane.abandon(options.signal.reason);
    });
  }

  /** Rejects only when the whole batch must end. Any other fault is a judge error in the outcomes. */
  async judge(program: Program, units: readonly Unit<Test>[], { onProgress }: RunProgress): Promise<Outcome[][]> {
    const evaluators = new Set(
      units
        .flat()
        .flatMap(programsOf)
        .map(({ language }) => language),
    );
    let lane: Lane;
    try {
      lane = await this.#laneFor([...evaluators, program.language]);
      this.#options.signal.throwIfAborted();
    } catch (error) {
      return this.#faulty(units, error);
    }
    const source = pack(program);
    const jobs = slicesOf(units).map((slice) => ({ slice, order: this.#order(source, slice, onProgress) }));
    const outcomes = await Promise.all(jobs.map(({ slice, order }) => this.#run(lane, slice, order)));
    lane.spend(jobs.map(({ order }) => order.id));
    return outcomes.flat();
  }

  /** A batch that is not `finished` leaves its jobs for the next coordinator. */
  async close(finished: boolean): Promise<void> {
    clearInterval(this.#timer);
    const lanes = [...this.#lanes.values()].map(({ lane }) => lane);
    const reachable = this.#link.redis.status === 'ready';
    if (finished && reachable) await atMost(PARTING_MS, Promise.all(lanes.map((lane) => lane.clear())));
    await atMost(reachable ? PARTING_MS : 0, Promise.all(lanes.map((lane) => lane.close())));
  }

  async #laneFor(languages: readonly Language[]): Promise<Lane> {
    const { batch, terms, cold } = this.#options;
    const needs: LaneNotice['needs'] = [];
    for (const [toolchain, language] of new Map(languages.map((each) => [toolchainName(each), each]))) {
      const version = await this.#crew.version(language);
      if (version === null)
        throw new JudgeError(
          `no worker has ${toolchain}, which ${language.title} needs. Install it, restart the worker, and grade again`,
        );
      needs.push({ language, version });
    }
    const versions = Object.fromEntries(needs.map(({ language, version }) => [toolchainName(language), version]));
    const name = fingerprint([batch, terms, cold, versions]).slice(0, 32);
    const { notice, lane } = once(this.#lanes, name, () => this.#open({ name, cold, needs }));
    const hopeless = this.#crew.hopeless(notice);
    if (hopeless) throw new JudgeError(hopeless);
    return lane;
  }

  #open(notice: LaneNotice): { notice: LaneNotice; lane: Lane } {
    const lane = new Lane(this.#link, notice.name, this.#files);
    // Each of its jobs is told of a failure.
    lane.ready.then(() => this.#crew.call(notice)).catch(() => {});
    return { notice, lane };
  }

  #order(program: Parcel, slice: readonly Unit<Test>[], onProgress: RunProgress['onProgress']): Order {
    const units = pack(slice);
    const content = fingerprint([this.#options.batch, program.hash, units.hash]).slice(0, 32);
    const repeats = this.#repeats.get(content) ?? 0;
    this.#repeats.set(content, repeats + 1);
    const total = slice.flat().length;
    let told = 0;
    return {
      id: `${content}-${repeats}`,
      data: { program: program.hash, units: units.hash },
      files: [...program.files, ...units.files],
      onProgress(tests) {
        const more = Math.min(tests, total) - told;
        if (more <= 0) return;
        told += more;
        onProgress?.(more);
      },
    };
  }

  async #run(lane: Lane, slice: readonly Unit<Test>[], order: Order): Promise<Outcome[][]> {
    try {
      const outcomes = await lane.run(order);
      if (outcomes.length === slice.length && slice.every((unit, at) => outcomes[at]?.length === unit.length))
        return outcomes;
      throw new JudgeError("the worker's result is not for these tests");
    } catch (error) {
      return this.#faulty(slice, error);
    } finally {
      if (!this.#options.signal.aborted) order.onProgress(Infinity);
    }
  }

  #faulty(units: readonly Unit<Test>[], error: unknown): Outcome[][] {
    this.#options.signal.throwIfAborted();
    const detail = this.#link.describe(error);
    // No student is at fault, and none could be graded: stop before any grade is replaced.
    if (/\b(OOM|READONLY|MISCONF|NOPERM) /.test(detail))
      throw new JudgeError(`Redis refuses writes: ${detail}. ${KEPT}`);
    this.#options.warn(detail);
    return forAllTests(units, judgeErrorOutcome(detail));
  }

  async #sweep(): Promise<void> {
    const lanes = [...this.#lanes.values()];
    for (const { notice, lane } of lanes) {
      const hopeless = this.#crew.hopeless(notice);
      if (hopeless) lane.abandon(new JudgeError(hopeless));
    }
    if (this.#sweeping) return;
    this.#sweeping = true;
    try {
      await Promise.all([this.#files.refresh(), ...lanes.map(({ lane }) => lane.sweep())]);
    } catch (error) {
      this.#files.doubt();
      if (!this.#options.signal.aborted) this.#options.warn(`Redis: ${this.#link.describe(error)}`);
    }
    this.#sweeping = false;
  }
}
