import type { Results } from '../core/model/results.js';
import type { Terminal } from './terminal.js';

export const EXIT = { done: 0, failed: 1, badInput: 2, judgeError: 3, interrupted: 130 } as const;

/** What a command is given to work with. */
export interface Context {
  readonly terminal: Terminal;
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
  /** The highest status given is the one that aval exits with. */
  exitWith(status: number): void;
}

/** For a command that tests one program. */
export function statusOfTests({ submissions }: Results): number {
  const verdicts = submissions.flatMap((submission) => submission.tests.map((test) => test.verdict));
  if (verdicts.includes('judge-error')) return EXIT.judgeError;
  return verdicts.every((verdict) => verdict === 'accepted') ? EXIT.done : EXIT.failed;
}
