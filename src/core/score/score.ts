/** The only code that adds up a grade: first its parts, then the lateness penalty, then the instructor's adjustment. */

import { resultsByExercise } from '../model/exercises.js';
import type { SubmissionFields } from '../model/extensions.js';
import type {
  Adjustment,
  Amount,
  Decisions,
  Grade,
  Part,
  Results,
  SubmissionResult,
  SubmissionScore,
  TestReport,
  TestResult,
} from '../model/results.js';
import { compareText } from '../text/natural-order.js';
import { addPoints, roundPoints, sum } from './points.js';

/** The points of one part before rounding. A part that can only cost points has 0 as its `maxPoints`. */
export interface Assessment extends Part {
  /** Added to the submission's result. */
  readonly fields?: SubmissionFields;
}

/**
 * The tests are worth what the other parts leave of `maxScore`. The total is rounded once, and never up to full marks.
 * The part for the tests takes the rounding difference, so that the parts add up to the total. If the tests earn all or
 * nothing, a partly earned part takes it instead. There is no total while the points of some part are unknown.
 */
export function addParts(
  maxScore: number,
  tests: readonly TestResult[],
  others: readonly Assessment[],
): { parts: Part[]; rawScore: number | null } {
  const weight = sum(tests.map((test) => test.weight));
  const allPassed = tests.every(({ credit, policy }) => credit === 1 || policy === 'dropped');
  const passed = weight > 0 ? sum(tests.map((test) => test.weight * test.credit)) / weight : Number(allPassed);
  const testsMax = maxScore - sum(others.map(({ maxPoints }) => maxPoints));
  const lost = testsMax * (1 - passed) + sum(others.map(({ points, maxPoints }) => maxPoints - (points ?? maxPoints)));
  const total = lost > 0 ? Math.min(roundPoints(maxScore - lost), roundPoints(maxScore - 0.01)) : maxScore;

  const rounded = others.map(({ fields, points, maxPoints, ...part }) => ({
    ...part,
    points: points === null ? null : roundPoints(points),
    maxPoints: roundPoints(maxPoints),
  }));
  const points = addPoints(total, -sum(rounded.map((part) => part.points ?? part.maxPoints)));
  const maxPoints = addPoints(maxScore, -sum(rounded.map((part) => part.maxPoints)));
  const rawScore = others.some((part) => part.points === null) ? null : Math.max(0, total);
  const difference = passed === 0 || passed === 1 ? addPoints(points, -passed * maxPoints) : 0;
  const taker = rounded.find((part) => canTake(part, difference));
  const parts = [
    { id: 'tests', kind: 'tests', points: taker ? addPoints(points, -difference) : points, maxPoints },
    ...rounded.map((part) => (part === taker ? { ...part, points: addPoints(part.points ?? 0, difference) } : part)),
  ];
  return { parts, rawScore };
}

/** Whether a part is partly earned, both before and after this difference is added to it. */
function canTake({ points, maxPoints }: Part, difference: number): boolean {
  return points !== null && [points, addPoints(points, difference)].every((each) => each > 0 && each < maxPoints);
}

/** The result as it would be if the suite had only the points that aval gives by itself, and no rubric. */
export function withoutRubric<Result extends SubmissionScore>(result: Result): Result {
  const criteria = result.parts.filter(({ kind }) => kind === 'rubric');
  if (criteria.length === 0) return result;
  const parts = result.parts.filter((part) => !criteria.includes(part));
  const scores = resultsByExercise({ ...result, parts }).map((own) =>
    Math.max(0, sum(own.parts.map(({ points }) => points ?? 0))),
  );
  const rawScore = parts.some(({ points }) => points === null) ? null : roundPoints(sum(scores));
  const maxScore = roundPoints(sum(parts.map(({ maxPoints }) => maxPoints)));
  const status = result.status === 'pending' ? 'graded' : result.status;
  return { ...result, status, parts, rawScore, adjustments: [], score: rawScore, maxScore };
}

/** Whether the program earned all the points that aval gives by itself. Those may be 0, when a rubric has them all. */
export function hasFullMarks(result: SubmissionScore): boolean {
  const { rawScore, maxScore, tests } = withoutRubric(result);
  return rawScore === maxScore && (maxScore > 0 || tests.every(({ credit }) => credit === 1));
}

/** Whether some part of the grade takes points away. */
export function hasPenalty({ parts }: SubmissionScore): boolean {
  return parts.some(({ points }) => points !== null && points < 0);
}

/** Returns a function that says what a test of this result is worth, in points. */
export function worthOfTests(whole: SubmissionResult): (test: TestResult) => number {
  const perWeight = new Map(
    resultsByExercise(whole).map(({ parts, tests }) => {
      const weight = sum(tests.map((test) => test.weight));
      const maxPoints = parts.find(({ kind }) => kind === 'tests')?.maxPoints ?? 0;
      return [tests[0]?.exercise, weight > 0 ? maxPoints / weight : 0];
    }),
  );
  return ({ exercise, weight }) => weight * (perWeight.get(exercise) ?? 0);
}

/** Each test's points, for platforms that list them. The running total is rounded, so that the maximums add up. */
export function pointsByTest({ result, tests }: Grade): { test: TestReport; points: number; maxPoints: number }[] {
  const worthOf = worthOfTests(result);
  let total = 0;
  return tests.map((test) => {
    const before = total;
    total += worthOf(test.result);
    const maxPoints = roundPoints(roundPoints(total) - roundPoints(before));
    return { test, points: roundPoints(maxPoints * test.result.credit), maxPoints };
  });
}

/** Takes a result whose `score` is its `rawScore`, and applies the decisions that are not about tests. */
export function applyDecisions(raw: SubmissionResult, decisions: Decisions): SubmissionResult {
  const { comment, excused, lateness, markerComments = [], outdatedMarks } = decisions;
  const result = {
    ...raw,
    ...(comment && { comment: comment.trim() }),
    ...(markerComments.length > 0 && { markerComments }),
    ...(outdatedMarks && !excused && decisions.score === undefined && { outdatedMarks }),
  };
  if (excused) return { ...result, status: 'excused', reason: undefined, score: null };
  return { ...result, ...(lateness && { lateness }), ...adjusted(raw, decisions) };
}

/** A score cannot fall below 0. So a penalty of 5 on a score of 3 is recorded as -3. */
function adjusted(
  { rawScore, status, maxScore }: SubmissionResult,
  decisions: Decisions,
): Pick<SubmissionResult, 'adjustments' | 'score'> {
  const { score: set, adjust, lateness, penalty } = decisions;
  if (set !== undefined)
    return { adjustments: [{ kind: 'set', points: addPoints(set, -(rawScore ?? 0)) }], score: set };
  // Work that needs review, has a judge error or is not marked has no grade yet, so there is nothing to adjust.
  if (rawScore === null && (status !== 'missing' || adjust === undefined)) return { adjustments: [], score: null };

  let score = rawScore ?? 0;
  const adjustments: Adjustment[] = [];
  const add = (kind: Adjustment['kind'], asked: number): void => {
    const points = Math.max(asked, -score) + 0;
    adjustments.push({ kind, points });
    score = addPoints(score, points);
  };
  if (penalty && lateness?.state === 'late') add('late', -latePenalty(decisions, maxScore));
  if (adjust !== undefined) add('adjust', adjust);
  return { adjustments, score };
}

/** The points that lateness costs, out of the full grade `maxScore`. */
export function latePenalty({ penalty, lateness }: Decisions, maxScore: number): number {
  if (!penalty || lateness?.state !== 'late') return 0;
  const cap = penalty.cap ? inPoints(penalty.cap, maxScore) : maxScore;
  return roundPoints(Math.min(lateness.days * inPoints(penalty.perDay, maxScore), cap));
}

/** `maxScore` is the full grade. */
export function inPoints({ value, unit }: Amount, maxScore: number): number {
  return unit === 'percent' ? (value * maxScore) / 100 : value;
}

/** `reused` counts the test results that came from the store. */
export function resultsOf<Submission extends SubmissionScore>(
  { name, title }: Results['suite'],
  submissions: readonly Submission[],
  reused = 0,
): Results<Submission> {
  const handedIn = submissions.flatMap(resultsByExercise).filter(({ status }) => status !== 'missing');
  return {
    suite: { name, ...(title !== undefined && { title }) },
    counts: { ran: sum(handedIn.map(({ tests }) => tests.length)) - reused, reused },
    submissions: submissions.toSorted((a, b) => compareText(a.id, b.id)),
  };
}

/** Null when nobody has a score. */
export function meanScore({ submissions }: Results): number | null {
  const scores = submissions.flatMap(({ score }) => score ?? []);
  return scores.length > 0 ? sum(scores) / scores.length : null;
}
