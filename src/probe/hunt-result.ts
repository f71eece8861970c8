import type { TestReport } from '../core/model/results.js';

/** What `aval hunt --json` prints. Fields may be added, never changed. */
export interface HuntResult {
  readonly format: 1;
  readonly found: boolean;
  /** For a game, the secret. */
  readonly input: string | null;
  /** Null for a dialogue, which has no one right output. */
  readonly expected: string | null;
  readonly actual: string | null;
  readonly verdict: TestReport['result']['verdict'] | null;
  /** How many different inputs the program was run on, those of the shrinking included. */
  readonly tries: number;
  readonly seed: number;
}

/** Why shrinking stopped: nothing smaller fails, time ran out, or only the generator can say what is legal. */
export type Shrunk = 'fully' | 'out-of-time' | 'no-validator';
