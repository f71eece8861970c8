import { availableParallelism } from 'node:os';
import type { Launch } from './launch.js';
import { Supervisor } from './supervisor.js';

const MAX_IDLE = 2 * availableParallelism() + 2;

/** How to start a supervisor for a box. Supervisors with the same key are interchangeable. */
export interface SupervisorSpec {
  readonly key: string;
  plan(): Launch;
}

/**
 * Starting a supervisor takes as long as dozens of tests, so the supervisor of a closed box is reused for the next box.
 */
export class SupervisorPool {
  readonly #all = new Set<Supervisor>();
  #idle: { readonly key: string; readonly supervisor: Supervisor }[] = [];

  take(spec: SupervisorSpec): Supervisor {
    const found = this.#idle.findLast(({ key, supervisor }) => key === spec.key && supervisor.alive);
    this.#idle = this.#idle.filter((entry) => entry !== found);
    found?.supervisor.holdEventLoop(true);
    if (found) return found.supervisor;
    const supervisor = new Supervisor(spec.plan());
    this.#all.add(supervisor);
    supervisor.gone.then(() => this.#all.delete(supervisor));
    return supervisor;
  }

  giveBack(spec: SupervisorSpec, supervisor: Supervisor): void {
    supervisor.holdEventLoop(false);
    this.#idle.push({ key: spec.key, supervisor });
    if (this.#idle.length > MAX_IDLE) this.#idle.shift()?.supervisor.close();
  }

  async close(): Promise<void> {
    this.#idle = [];
    await Promise.all([...this.#all].map((supervisor) => supervisor.close()));
  }
}
