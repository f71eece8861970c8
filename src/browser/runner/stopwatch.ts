const TICK_MS = 50;

/** A hidden tab gets a tick each second. A longer gap means that the device slept, and that the program did not run. */
const LONGEST_TICK_MS = 1500;

/** Adds up the time in which a program runs, and calls `onTick` regularly while it does. */
export class Stopwatch {
  #ms = 0;
  #since = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly onTick: (ms: number) => void) {}

  start(): void {
    this.#since = performance.now();
    this.#timer ??= setInterval(() => this.onTick(this.#advance()), TICK_MS);
  }

  /** Returns the total so far. */
  pause(): number {
    if (this.#timer !== undefined) this.#advance();
    clearInterval(this.#timer);
    this.#timer = undefined;
    return this.#ms;
  }

  reset(): void {
    this.pause();
    this.#ms = 0;
  }

  #advance(): number {
    const now = performance.now();
    this.#ms += Math.min(now - this.#since, LONGEST_TICK_MS);
    this.#since = now;
    return this.#ms;
  }
}
