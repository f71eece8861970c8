import type { Finding } from '../model/finding.js';
import type { Outcome } from '../model/outcome.js';
import type { Unit } from '../model/units.js';
import type { Verdict } from '../model/verdict.js';

/** The outcome of a test that the program never ran. */
export function withoutRun(verdict: 'compile-error' | 'skipped' | 'judge-error', finding: Finding): Outcome {
  const usage = { cpuMs: null, wallMs: null, memoryKb: null };
  return { verdict, credit: 0, usage, findings: [finding], evidence: {} };
}

/** The outcome of a test that a fault of the suite, the machine or aval prevented. */
export function judgeErrorOutcome(detail: string): Outcome {
  return withoutRun('judge-error', { kind: 'judge-error', detail });
}

/** A test that the scorer marks as skipped did run, but its outcome must not be shown. */
export function shownOutcome(outcome: Outcome, scored: Verdict): Outcome {
  return scored === 'skipped' ? withoutRun('skipped', { kind: 'skipped' }) : outcome;
}

export function forAllTests(units: readonly Unit<unknown>[], outcome: Outcome): Outcome[][] {
  return units.map((unit) => unit.map(() => outcome));
}
