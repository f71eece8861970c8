import { arithmeticMessages } from '../core/messages/arithmetic.js';
import type { Locale } from '../core/messages/catalogue.js';
import { formatNumber } from '../core/messages/numbers.js';
import type { SubmissionResult, TestRuling } from '../core/model/results.js';
import { addPoints } from '../core/score/points.js';

export interface Term {
  readonly label: string;
  readonly points: number;
}

/** How a grade came about: terms that add up to the total. Undefined when there is no grade. */
export function arithmeticOf(result: SubmissionResult, locale: Locale): { terms: Term[]; total: Term } | undefined {
  const m = arithmeticMessages[locale];
  const { score, adjustments } = result;
  if (score === null) return undefined;
  const set = m.set(formatNumber(score, locale));
  const terms = [
    ...earnedTerms(result, locale),
    ...latenessTerms(result, locale),
    ...adjustments
      .filter(({ kind }) => kind !== 'late')
      .map(({ kind, points }) => ({ label: kind === 'set' ? set : m.adjust, points })),
  ];
  return { terms, total: { label: m.grade(formatNumber(result.maxScore, locale)), points: score } };
}

function earnedTerms({ rawScore, efficiency, tests }: SubmissionResult, locale: Locale): Term[] {
  if (rawScore === null) return [];
  const m = arithmeticMessages[locale];
  const ruled = (ruling: TestRuling): string[] => {
    const n = tests.filter((test) => test.policy === ruling).length;
    return n > 0 ? [m[ruling](n)] : [];
  };
  const rulings = [...ruled('dropped'), ...ruled('credited')].join(', ');
  const label = rulings ? `${m.tests} (${rulings})` : m.tests;
  if (!efficiency) return [{ label, points: rawScore }];
  return [
    { label, points: addPoints(rawScore, -efficiency.points) },
    { label: m.efficiency(formatNumber(efficiency.meanGuesses, locale)), points: efficiency.points },
  ];
}

/** Lateness has a term even when it cost nothing, unless the instructor set the grade. */
function latenessTerms({ lateness, adjustments }: SubmissionResult, locale: Locale): Term[] {
  const m = arithmeticMessages[locale];
  const penalty = adjustments.find(({ kind }) => kind === 'late');
  if (!penalty && adjustments.some(({ kind }) => kind === 'set')) return [];
  if (lateness?.state === 'unknown')
    return [{ label: lateness.markedLate ? m.markedLate : m.latenessUnknown, points: 0 }];
  if (lateness?.state === 'late') return [{ label: m.late(lateness.days), points: penalty?.points ?? 0 }];
  return penalty ? [{ label: m.penalty, points: penalty.points }] : [];
}
