/** From raw outcomes to a grade: the tests that count, then lateness, then the instructor's own word. */
import { DateTime } from 'luxon';
import type { Adjustment, Lateness, SubmissionResult } from '../core/model/results.js';
import { addPoints, roundPoints } from '../core/score/points.js';
import type { Judged } from '../core/score/test-results.js';
import type { Submission } from '../lms/submission.js';
import type { Policy, StudentPolicy } from './read.js';
import type { Amount } from './schema.js';

/** What the download tells of when work came in. */
type HandIn = Pick<Submission, 'submittedAt' | 'markedLate'>;

/** Has `score` count the outcomes as the policy rules. The result keeps the verdicts that were really given. */
export function scoreUnderPolicy(
  { tests: rulings }: Policy,
  judged: readonly Judged[],
  score: (judged: readonly Judged[]) => SubmissionResult,
): SubmissionResult {
  const result = score(
    judged.map(({ test, outcome }): Judged => {
      const ruling = rulings.get(test.id);
      if (ruling === undefined) return { test, outcome };
      // Either way it counts as passed, so that it holds back no group that requires its own.
      const passed = { ...outcome, verdict: 'accepted', credit: 1 } as const;
      if (ruling === 'dropped') return { test: { ...test, weight: 0 }, outcome: passed };
      // With no task it is no game, so its guesses stay out of the mean.
      const task = { kind: 'broken', reason: 'credited' } as const;
      return { test: { ...test, task }, outcome: passed };
    }),
  );
  const tests = result.tests.map((test, at) => {
    const policy = rulings.get(test.id);
    const { verdict, credit } = judged[at]?.outcome ?? test;
    return policy ? { ...test, verdict, ...(policy === 'dropped' && { credit }), policy } : test;
  });
  return { ...result, tests };
}

export function applyPolicy(policy: Policy, raw: SubmissionResult, handIn: HandIn): SubmissionResult {
  const own = policy.students.get(raw.id) ?? {};
  const result = { ...raw, ...(own.comment && { comment: own.comment.trim() }) };
  if (own.excused) return { ...result, status: 'excused', reason: undefined, score: null };
  const lateness = raw.status === 'missing' ? undefined : latenessOf(policy, own, handIn);
  return { ...result, ...(lateness && { lateness }), ...adjust(raw, own, penaltyOf(policy, lateness, raw.maxScore)) };
}

function latenessOf({ deadline, grace = {} }: Policy, own: StudentPolicy, handIn: HandIn): Lateness | undefined {
  const submitted = own.submitted ?? DateTime.fromISO(handIn.submittedAt ?? '', { zone: deadline?.zone });
  if (!deadline || !submitted.isValid) {
    if (handIn.markedLate) return { state: 'unknown', markedLate: true };
    return deadline && { state: 'unknown' };
  }
  const due = own.extension && own.extension > deadline ? own.extension : deadline;
  const at = submitted.setZone(deadline.zone);
  const days = Math.max(0, Math.ceil(at.diff(due.plus(grace), 'days').days));
  const spell = (time: DateTime): string => time.toFormat("yyyy-MM-dd'T'HH:mm:ssZZ", { locale: 'en' });
  return { state: days > 0 ? 'late' : 'on-time', days, submittedAt: spell(at), deadline: spell(due) };
}

/** Undefined when no penalty applies. */
function penaltyOf({ penalty }: Policy, lateness: Lateness | undefined, maxScore: number): number | undefined {
  if (!penalty || lateness?.state !== 'late') return undefined;
  const inPoints = ({ value, unit }: Amount): number => (unit === 'percent' ? (value * maxScore) / 100 : value);
  return roundPoints(
    Math.min(lateness.days * inPoints(penalty.perDay), penalty.cap ? inPoints(penalty.cap) : maxScore),
  );
}

/** Each adjustment is what it really gave or took, so the sum is the score even where 0 stopped a penalty. */
function adjust(
  { rawScore, status }: SubmissionResult,
  own: StudentPolicy,
  penalty: number | undefined,
): Pick<SubmissionResult, 'adjustments' | 'score'> {
  if (own.score !== undefined) {
    return { adjustments: [{ kind: 'set', points: addPoints(own.score, -(rawScore ?? 0)) }], score: own.score };
  }
  // Work that is under review, or met a judge error, has not earned zero: there is nothing yet to adjust.
  if (rawScore === null && (status !== 'missing' || own.adjust === undefined)) return { adjustments: [], score: null };
  let score = rawScore ?? 0;
  const adjustments: Adjustment[] = [];
  const add = (kind: Adjustment['kind'], asked: number): void => {
    const points = Math.max(asked, -score) + 0;
    adjustments.push({ kind, points });
    score = addPoints(score, points);
  };
  if (penalty !== undefined) add('late', -penalty);
  if (own.adjust !== undefined) add('adjust', own.adjust);
  return { adjustments, score };
}
