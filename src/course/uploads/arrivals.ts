import pLimit, { type LimitFunction } from 'p-limit';
import { once } from '../../core/once.js';

/** The uploads that have arrived, and are not yet stored or refused. */
export class Arrivals {
  readonly #turnsOf = new Map<string, LimitFunction>();
  readonly #underWay = new Set<Promise<unknown>>();

  get count(): number {
    return this.#underWay.size;
  }

  /** One student's uploads are handled in the order of their arrival. */
  handle<T>(student: string, work: () => Promise<T>): Promise<T> {
    const handled: Promise<T> = once(this.#turnsOf, student, () => pLimit(1))(work).finally(() =>
      this.#underWay.delete(handled),
    );
    this.#underWay.add(handled);
    return handled;
  }

  /** Waits for those that have arrived by now. Grades that were worked out sooner could miss work that was on time. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#underWay);
  }
}
