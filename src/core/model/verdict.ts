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

/** For each status of a part of the grade, the verdict whose sign and colour it is shown with. */
export const PART_VERDICTS = { passed: 'accepted', failed: 'wrong-answer', skipped: 'skipped' } as const;
