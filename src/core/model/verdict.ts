export const VERDICTS = [
  'accepted',
  'partial',
  'wrong-answer',
  'protocol-violation',
  'time-limit',
  'memory-limit',
  'output-limit',
  'runtime-error',
  'compile-error',
  'skipped',
  'judge-error',
] as const;

export type Verdict = (typeof VERDICTS)[number];

/** The ways to break the protocol of a built-in game. */
export type Violation =
  | 'malformed-guess'
  | 'early-exit'
  | 'false-claim'
  | 'output-after-end'
  | 'guess-limit'
  | 'stalled'
  | 'missing-ending'
  | 'missed-contradiction';
