import type { Results } from '../core/model/results.js';
import { hasPenalty } from '../core/score/score.js';
import type { Terminal } from './terminal.js';

export const EXIT = { done: 0, failed: 1, badInput: 2, judgeError: 3, interrupted: 130 } as const;

export interface Context {
  readonly terminal: Terminal;
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
  /** aval exits with the highest status that was given. */
  exitWith(status: number): void;
}

/** The exit status of a command that tests one program. */
export function statusOfTests({ submissions }: Results): number {
  const verdicts = submissions.flatMap((submission) => submission.tests.map((test) => test.verdict));
  if (verdicts.includes('judge-error')) return EXIT.judgeError;
  return verdicts.every((verdict) => verdict === 'accepted') && !submissions.some(hasPenalty) ? EXIT.done : EXIT.failed;
}
