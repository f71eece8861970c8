import { roundPoints } from '../judge/score.js';
import { arithmeticMessages } from '../messages/arithmetic.js';
import type { Locale } from '../messages/catalogue.js';
import { formatNumber } from '../messages/numbers.js';
import type { SubmissionResult } from '../model/results.js';

export interface Term {
  readonly label: string;
  readonly points: number;
}

/** How a grade came about: terms that add up to the total. Undefined when there is no grade. */
export function arithmeticOf(result: SubmissionResult, locale: Locale): { terms: Term[]; total: Term } | undefined {
  const m = arithmeticMessages[locale];
  const { rawScore, efficiency, score } = result;
  if (score === null) return undefined;
  const terms: Term[] = [];
  if (rawScore !== null) terms.push({ label: m.tests, points: roundPoints(rawScore - (efficiency?.points ?? 0)) });
  if (rawScore !== null && efficiency)
    terms.push({ label: m.efficiency(formatNumber(efficiency.meanGuesses, locale)), points: efficiency.points });
  for (const { kind, points } of result.adjustments) terms.push({ label: kind, points });
  return { terms, total: { label: m.grade(formatNumber(result.maxScore, locale)), points: score } };
}
