import type { Verdict } from '../../core/model/verdict.js';

/** One character for each verdict, so that a reader does not depend on colour. */
export const SIGNS: Readonly<Record<Verdict, string>> = {
  accepted: '✓',
  partial: '~',
  'wrong-answer': '✗',
  'protocol-violation': 'P',
  'time-limit': 'T',
  'memory-limit': 'M',
  'output-limit': 'O',
  'runtime-error': 'R',
  'compile-error': 'C',
  skipped: '–',
  'judge-error': '!',
};
