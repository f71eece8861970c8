import { describeParts } from '../core/describe.js';
import { arithmeticMessages } from '../core/messages/arithmetic.js';
import type { Locale } from '../core/messages/catalogue.js';
import { formatNumber } from '../core/messages/numbers.js';
import { resultsByExercise } from '../core/model/exercises.js';
import type { SubmissionScore, TestPolicy } from '../core/model/results.js';
import { roundPoints, sum } from '../core/score/points.js';

export interface Term {
  readonly label: string;
  readonly points: number;
}

export type GradeArithmetic = { readonly terms: readonly Term[]; readonly total: Term };

/** The terms that add up to a grade. Undefined when there is no grade. */
export function arithmeticOf(result: SubmissionScore, locale: Locale): GradeArithmetic | undefined {
  const m = arithmeticMessages[locale];
  const { score, adjustments } = result;
  if (score === null) return undefined;
  const set = m.set(formatNumber(score, locale));
  const terms = [
    ...resultsByExercise(result).flatMap((own) => earnedTerms(own, locale)),
    ...latenessTerms(result, locale),
    ...adjustments
      .filter(({ kind }) => kind !== 'late')
      .map(({ kind, points }) => ({ label: kind === 'set' ? set : m.adjust, points })),
  ];
  return { terms, total: { label: m.grade(formatNumber(result.maxScore, locale)), points: score } };
}

function earnedTerms(result: SubmissionScore, locale: Locale): Term[] {
  const { parts, tests } = result;
  const points = parts.find(({ kind }) => kind === 'tests')?.points ?? null;
  if (points === null) return [];
  const m = arithmeticMessages[locale];
  const countOf = (policy: TestPolicy): string[] => {
    const n = tests.filter((test) => test.policy === policy).length;
    return n > 0 ? [m[policy](n)] : [];
  };
  const [exercise] = result.exercises ?? [];
  const missing = exercise?.status === 'missing' ? [m.notHandedIn] : [];
  const notes = [...countOf('dropped'), ...countOf('credited'), ...missing].join(', ');
  const name = exercise ? (exercise.title ?? exercise.id) : m.tests;
  const counted = describeParts(result, locale).filter(({ status, points }) => !status || points !== 0);
  const others = counted.map(({ label, points }) => ({
    label: exercise ? `${name}: ${label}` : label,
    points,
  }));
  const total = roundPoints(points + sum(others.map((term) => term.points)));
  const floor = total < 0 ? [{ label: m.floor, points: -total }] : [];
  return [{ label: notes ? `${name} (${notes})` : name, points }, ...others, ...floor];
}

/** A late submission gets a term even when there was no penalty, unless the instructor set the grade. */
function latenessTerms({ lateness, adjustments }: SubmissionScore, locale: Locale): Term[] {
  const m = arithmeticMessages[locale];
  const penalty = adjustments.find(({ kind }) => kind === 'late');
  if (!penalty && adjustments.some(({ kind }) => kind === 'set')) return [];
  if (lateness?.state === 'unknown')
    return [{ label: lateness.markedLate ? m.markedLate : m.latenessUnknown, points: 0 }];
  if (lateness?.state === 'late') return [{ label: m.late(lateness.days), points: penalty?.points ?? 0 }];
  return penalty ? [{ label: m.penalty, points: penalty.points }] : [];
}
