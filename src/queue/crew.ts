import { JudgeError } from '../core/messages/errors.js';
import type { IsolationSetting } from '../core/model/isolation.js';
import type { Language } from '../core/model/program.js';
import { once } from '../core/once.js';
import { BUILD_ID } from '../node/files/package.js';
import { Board } from './board.js';
import { chooseTerms, chooseVersion } from './choose.js';
import type { Link } from './link.js';
import type { Memo } from './memo.js';
import {
  type Call,
  type LaneNotice,
  lack,
  type Offer,
  OfferSchema,
  objection,
  type Terms,
  toolchainName,
  versionOn,
} from './notices.js';
import { BEAT_MS, PRESENCE_MS, START_MS, unlessAborted } from './timers.js';

export interface CrewOptions {
  readonly memo: Memo;
  readonly graceMs: number;
  /** Aborted, with the reason, when the batch cannot go on. */
  readonly end: AbortController;
  /** It may be told one thing many times. */
  warn(warning: string): void;
}

export const KEPT = 'The finished work is kept: run the same command again to go on';

/** A coordinator's dealings with its workers: who is there, what they have, and when to stop waiting for them. */
export class Crew {
  readonly #link: Link;
  readonly #options: CrewOptions;
  readonly #board: Board<Call, Offer>;
  #call: Call | undefined;
  #offers: readonly Offer[] = [];
  /** All who have fitted this batch. Just after Redis restarts, the board shows only some. */
  readonly #met = new Map<string, Offer>();
  readonly #versions = new Map<string, Promise<string | null>>();
  readonly #chosen = new Map<string, string>();
  /** Since when each lane, or the whole batch, has been seen to have no worker. */
  readonly #desertedAt = new Map<LaneNotice | 'batch', number>();
  readonly #waiting: (() => void)[] = [];

  constructor(link: Link, options: CrewOptions) {
    this.#link = link;
    this.#options = options;
    this.#board = new Board(link, 'coordinators', {
      schema: OfferSchema,
      onRead: (offers) => this.#review(offers),
      onSilence: (ms, cause) => this.#watchRedis(ms, cause),
    });
  }

  /** How many programs the workers that are there run at once. */
  get jobs(): number {
    return this.#present().reduce((total, worker) => total + worker.jobs, 0);
  }

  /** Waits briefly for a worker that will do, and settles the terms of the batch. */
  async gather(asked: IsolationSetting): Promise<Terms> {
    const deadline = performance.now() + Math.min(START_MS, this.#options.graceMs);
    let terms: Terms | undefined;
    do {
      await this.#nextRead();
      terms = chooseTerms(this.#offers, asked);
    } while (!terms && performance.now() < deadline);
    if (!terms) throw new JudgeError(this.#nobody(asked));
    this.#call = { ...terms, batch: this.#options.memo.batch, languages: [], lanes: [] };
    this.#review(this.#offers);
    return terms;
  }

  /** The version that this batch uses. Null when no worker has the toolchain. */
  version(language: Language): Promise<string | null> {
    return once(this.#versions, toolchainName(language), () => this.#choose(language));
  }

  /** Calls the workers that fit it to a lane. */
  call(lane: LaneNotice): void {
    this.#call?.lanes.push(lane);
    if ([...this.#met.values()].every((worker) => lack(worker, lane))) this.#desertedAt.set(lane, -Infinity);
    this.#review(this.#offers);
  }

  /** Why it is no use waiting for a lane's jobs, if it is not. */
  hopeless(lane: LaneNotice): string | undefined {
    if (!this.#isPastGrace(lane) || this.#present().length === 0) return undefined;
    const needs = lane.needs.map(({ version }) => version).join(' together with ');
    return `no worker that is running has ${needs}. Start one, and grade again`;
  }

  async close(): Promise<void> {
    await this.#board.close();
  }

  async #choose(language: Language): Promise<string | null> {
    const { memo, warn } = this.#options;
    const name = toolchainName(language);
    this.#call?.languages.push(language);
    this.#review(this.#offers);
    const hasLooked = (worker: Offer): boolean => versionOn(worker, name) !== undefined;
    while (!(this.#present().every(hasLooked) && [...this.#met.values()].some(hasLooked))) await this.#nextRead();
    const stored = memo.version(name);
    const version = chooseVersion([...this.#met.values()], name, stored, this.#chosen);
    if (version === undefined) return null;
    if (stored !== undefined && stored !== version)
      warn(`no worker has ${stored} any more, so what was judged with it is judged again with ${version}`);
    this.#chosen.set(name, version);
    memo.remember(name, version);
    return version;
  }

  #review(offers: readonly Offer[]): void {
    const { warn, end, graceMs } = this.#options;
    this.#offers = offers;
    for (const resolve of this.#waiting.splice(0)) resolve();
    const call = this.#call;
    if (!call) return;
    this.#board.post(call);
    const present = this.#present();
    for (const worker of present) this.#met.set(worker.id, worker);
    for (const worker of offers) {
      const reason = objection(worker, call);
      if (reason) warn(`worker ${worker.name} declines: ${reason}`);
    }
    for (const lane of call.lanes) {
      const lacks = present.map((worker) => ({ worker, reason: lack(worker, lane) }));
      for (const { worker, reason } of lacks) if (reason) warn(`worker ${worker.name} declines some jobs: ${reason}`);
      this.#note(
        lane,
        lacks.every(({ reason }) => reason),
      );
    }
    this.#note('batch', present.length === 0);
    // After Redis restarts, workers take a few beats to announce themselves again.
    if (this.#isPastGrace('batch', Math.min(graceMs, 3 * BEAT_MS)))
      warn(`no worker is left; waiting ${graceMs / 1000} s for one`);
    if (this.#isPastGrace('batch'))
      end.abort(new JudgeError(`no worker has been there to take jobs for ${graceMs / 1000} s. ${KEPT}`));
  }

  #watchRedis(ms: number, cause: string): void {
    const { warn, end, graceMs } = this.#options;
    const [shown, limitMs] = [this.#link.address.shown, this.#call ? Math.max(graceMs, PRESENCE_MS) : START_MS];
    if (ms >= limitMs)
      end.abort(new JudgeError(`Redis at ${shown} has not worked for ${limitMs / 1000} s: ${cause}. ${KEPT}`));
    else if (ms >= START_MS) warn(`Redis at ${shown} is not working; waiting ${limitMs / 1000} s for it`);
  }

  #present(): Offer[] {
    return this.#offers.filter((worker) => this.#call && !objection(worker, this.#call));
  }

  #note(what: LaneNotice | 'batch', deserted: boolean): void {
    if (deserted) once(this.#desertedAt, what, () => performance.now());
    else this.#desertedAt.delete(what);
  }

  #isPastGrace(what: LaneNotice | 'batch', graceMs = this.#options.graceMs): boolean {
    return performance.now() - (this.#desertedAt.get(what) ?? Infinity) >= graceMs;
  }

  #nextRead(): Promise<void> {
    return unlessAborted(this.#options.end.signal, new Promise((resolve) => this.#waiting.push(resolve)));
  }

  #nobody(asked: IsolationSetting): string {
    const { shown } = this.#link.address;
    const reasons = this.#offers.map((worker) => {
      const wanted = { ...worker, build: BUILD_ID, isolation: asked === 'auto' ? worker.isolation : asked };
      return `  ${worker.name} declines: ${objection(worker, wanted)}`;
    });
    return [
      reasons.length > 0 ? `no worker at ${shown} can take this batch:` : `no worker is connected to ${shown}`,
      ...reasons,
      `Start one, with this version of aval: aval worker --queue ${shown}`,
    ].join('\n');
  }
}
