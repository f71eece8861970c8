import pLimit, { type LimitFunction } from 'p-limit';

/** Limits how many programs run at once. It can also run one program with no other beside it. */
export interface Slots {
  readonly jobs: number;
  share<T>(work: () => Promise<T>): Promise<T>;
  alone<T>(work: () => Promise<T>): Promise<T>;
}

export class JobSlots implements Slots {
  readonly #shared: LimitFunction;
  readonly #soloists = pLimit(1);

  constructor(readonly jobs: number) {
    this.#shared = pLimit(jobs);
  }

  share<T>(work: () => Promise<T>): Promise<T> {
    return this.#shared(work);
  }

  /**
   * Takes every slot. Only one caller collects slots at a time, or two callers could each hold half and wait for ever.
   */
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
