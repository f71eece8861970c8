import * as z from 'zod';
import { EvidenceSchema } from './evidence.js';
import type { TestFields } from './extensions.js';
import type { Finding } from './finding.js';
import { type Data, number, string } from './schema.js';
import type { Test, Unit } from './test.js';
import { VERDICTS, type Verdict } from './verdict.js';

/** A figure that could not be measured is null. */
export const UsageSchema = z.object({
  cpuMs: number.nullable(),
  wallMs: number.nullable(),
  memoryKb: number.nullable(),
});

/** `core/schemas.ts` adds the findings, and the fields of each kind of test. */
export const BaseOutcomeSchema = z.object({
  verdict: z.enum(VERDICTS),
  credit: number.min(0).max(1),
  usage: UsageSchema,
  evidence: EvidenceSchema,
  /** The name of the worker that ran the test, when it went through a queue. */
  worker: string.optional(),
});

export type Usage = Data<typeof UsageSchema>;

/** How one program did on one test, before any scoring. It is JSON of a bounded size, so it can be stored and sent. */
export interface Outcome extends Data<typeof BaseOutcomeSchema>, TestFields {
  readonly findings: readonly Finding[];
}

/** The part of an outcome that a comparison, a checker or an interactor decides. */
export type Judgement = Pick<Outcome, 'verdict' | 'credit' | 'findings'>;

/** A test with one program's outcome on it. */
export interface TestRun {
  readonly test: Test;
  readonly outcome: Outcome;
}

export const NO_USAGE: Usage = { cpuMs: null, wallMs: null, memoryKb: null };

/** The outcome of a test that the program never ran. */
export function withoutRun(verdict: 'compile-error' | 'skipped' | 'judge-error', finding: Finding): Outcome {
  return { verdict, credit: 0, usage: NO_USAGE, findings: [finding], evidence: {} };
}

/** The outcome of a test that a fault of the suite, the machine or aval prevented. */
export function judgeErrorOutcome(detail: string): Outcome {
  return withoutRun('judge-error', { kind: 'judge-error', detail });
}

export const NOT_HANDED_IN: Outcome = withoutRun('skipped', { kind: 'not-handed-in' });

/** A test that the scorer marks as skipped did run, but its outcome must not be shown. */
export function shownOutcome(outcome: Outcome, scored: Verdict): Outcome {
  return scored === 'skipped' && outcome !== NOT_HANDED_IN ? withoutRun('skipped', { kind: 'skipped' }) : outcome;
}

export function forAllTests(units: readonly Unit<unknown>[], outcome: Outcome): Outcome[][] {
  return units.map((unit) => unit.map(() => outcome));
}
