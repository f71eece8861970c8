/**
 * The form in which a class's results stay in memory. Students mostly get the same few results on a test, apart from
 * the time and memory that they use. So equal scores share one object, and the usage is a list of numbers. A test of
 * one student then takes 32 bytes.
 */
import { once } from '../once.js';
import { NO_USAGE } from './outcome.js';
import type { SubmissionResult, SubmissionScore, TestResult } from './results.js';

export interface CompactResult extends SubmissionScore {
  /** `cpuMs`, `wallMs` and `memoryKb` of the first test, then those of the second, and so on. */
  readonly usage: readonly (number | null)[];
}

export const FIGURES_PER_TEST = 3;

/** Returns a function that makes results compact. The results of one such function share their equal scores. */
export function resultCompactor(): (result: SubmissionResult) => CompactResult {
  const scores = new Map<string, TestResult>();
  return (result) => {
    const usage = new Array<number | null>(FIGURES_PER_TEST * result.tests.length);
    const tests = result.tests.map((test, at) => {
      usage[FIGURES_PER_TEST * at] = test.cpuMs;
      usage[FIGURES_PER_TEST * at + 1] = test.wallMs;
      usage[FIGURES_PER_TEST * at + 2] = test.memoryKb;
      // The keys of the usage stay, so that the full result has its keys in the same order.
      const score = { ...test, ...NO_USAGE };
      return once(scores, JSON.stringify(score), () => score);
    });
    return { ...result, tests, usage };
  };
}

/** Keep the full results of only a few submissions at a time. */
export function fullResult({ usage, ...result }: CompactResult): SubmissionResult {
  const tests = result.tests.map((score, at) => ({
    ...score,
    cpuMs: usage[FIGURES_PER_TEST * at] ?? null,
    wallMs: usage[FIGURES_PER_TEST * at + 1] ?? null,
    memoryKb: usage[FIGURES_PER_TEST * at + 2] ?? null,
  }));
  return { ...result, tests };
}
