import type { Lateness, TestPolicy } from './results.js';

/** What the staff have decided for one submission. `policy/decisions.ts` reads it from a policy. */
export interface Decisions {
  /** By test id. */
  readonly tests?: ReadonlyMap<string, TestPolicy>;
  readonly lateness?: Lateness;
  readonly penalty?: { readonly perDay: Amount; readonly cap?: Amount };
  readonly excused?: boolean;
  /** Replaces the whole grade. */
  readonly score?: number;
  /** Points to add, or to take away if negative. */
  readonly adjust?: number;
  readonly comment?: string;
}

/** `value` is points, or a percentage of the full grade. */
export interface Amount {
  readonly value: number;
  readonly unit: 'points' | 'percent';
}
