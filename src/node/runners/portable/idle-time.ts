/** The portable runner cannot see how long a program waited for a processor. It can see whether any was free. */
import { cpus } from 'node:os';
import { sum } from '../../../core/score/points.js';

export interface IdleTime {
  readonly at: number;
  /** The sum over all processors, since the machine started. */
  readonly idleMs: number;
}

export function idleTime(): IdleTime {
  return { at: performance.now(), idleMs: sum(cpus().map(({ times }) => times.idle)) };
}

/** Whether less than a quarter of one processor has been idle since `start`. */
export function wasNeverIdle(start: IdleTime): boolean {
  const now = idleTime();
  return now.idleMs - start.idleMs < (now.at - start.at) / 4;
}
