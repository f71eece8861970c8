import { availableParallelism } from 'node:os';
import type { Launch } from './launch.js';
import { Supervisor } from './supervisor.js';

const MAX_IDLE = 2 * availableParallelism() + 2;

/** How to start the supervisors of one kind of box. Those with the same key can stand in for one another. */
export interface Launcher {
  readonly key: string;
  plan(): Launch;
}

/** Starting a supervisor costs as much as dozens of tests, so one that a box is done with serves the next. */
export class SupervisorPool {
  readonly #all = new Set<Supervisor>();
  #idle: { readonly key: string; readonly supervisor: Supervisor }[] = [];

  take(launcher: Launcher): Supervisor {
    const found = this.#idle.findLast(({ key, supervisor }) => key === launcher.key && supervisor.alive);
    this.#idle = this.#idle.filter((entry) => entry !== found);
    found?.supervisor.holdEventLoop(true);
    if (found) return found.supervisor;
    const supervisor = new Supervisor(launcher.plan());
    this.#all.add(supervisor);
    supervisor.gone.then(() => this.#all.delete(supervisor));
    return supervisor;
  }

  giveBack(launcher: Launcher, supervisor: Supervisor): void {
    supervisor.holdEventLoop(false);
    this.#idle.push({ key: launcher.key, supervisor });
    if (this.#idle.length > MAX_IDLE) this.#idle.shift()?.supervisor.close();
  }

  async close(): Promise<void> {
    this.#idle = [];
    await Promise.all([...this.#all].map((supervisor) => supervisor.close()));
  }
}
