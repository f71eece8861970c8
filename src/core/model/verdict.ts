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
