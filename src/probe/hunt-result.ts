import type { TestReport } from '../core/model/results.js';

/** What `aval hunt --json` prints. Fields may be added, never changed. */
export interface HuntResult {
  readonly format: 1;
  readonly found: boolean;
  readonly input: string | null;
  /** Null for a dialogue, which has no single correct output. */
  readonly expected: string | null;
  readonly actual: string | null;
  readonly verdict: TestReport['result']['verdict'] | null;
  /** How many different inputs the program was run on, including those tried while shrinking. */
  readonly tries: number;
  readonly seed: number;
}

/** Why shrinking stopped: no smaller input fails, time ran out, or there is no validator to check an edited input. */
export type ShrinkResult = 'fully' | 'out-of-time' | 'no-validator';
