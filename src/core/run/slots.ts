import pLimit, { type LimitFunction } from 'p-limit';

/** Keeps the programs that run at once to the number of jobs, and can run one with nothing beside it. */
export class JobSlots {
  readonly #shared: LimitFunction;
  readonly #soloists = pLimit(1);

  constructor(readonly jobs: number) {
    this.#shared = pLimit(jobs);
  }

  share<T>(work: () => Promise<T>): Promise<T> {
    return this.#shared(work);
  }

  /** Takes every slot. Only one caller gathers them at a time, or two could each hold half for ever. */
  alone<T>(work: () => Promise<T>): Promise<T> {
    return this.#soloists(async () => {
      let release = (): void => {};
      const released = new Promise<void>((resolve) => {
        release = resolve;
      });
      const hold = (): Promise<void> =>
        new Promise((held) => {
          void this.#shared(() => {
            held();
            return released;
          });
        });
      await Promise.all(Array.from({ length: this.jobs }, hold));
      return work().finally(release);
    });
  }
}
