import type { Outcome } from '../model/outcome.js';
import type { GameSummary, SubmissionResult, TestResult } from '../model/results.js';
import type { Mastermind, Suite, Test } from '../model/suite.js';

export interface Judged {
  readonly test: Test;
  readonly outcome: Outcome;
}

export type Score = Pick<SubmissionResult, 'rawScore' | 'maxScore' | 'games' | 'efficiency' | 'tests'>;

export type Scoring = Pick<Suite, 'points' | 'groups' | 'game' | 'efficiency'>;

/** What a program earned on these tests. With a judge error on any test that counts, it has no score. */
export function scoreTests(suite: Scoring, judged: readonly Judged[]): Score {
  const tests = testResults(suite, judged);
  const weight = sum(tests.map((test) => test.weight));
  const passed = tests.every((test) => test.credit === 1);
  const correctness = weight > 0 ? sum(tests.map((test) => test.weight * test.credit)) / weight : Number(passed);
  const fixed = judged.filter(({ test }) => hasFixedSecret(test) && test.weight > 0).map(({ outcome }) => outcome);
  const efficiency = suite.game && fixed.length > 0 ? efficiencyOf(suite, suite.game, fixed) : undefined;
  const lost =
    (1 - (efficiency?.share ?? 0)) * (1 - correctness) + (efficiency ? efficiency.share * (1 - efficiency.earned) : 0);
  const faulty = tests.some((test) => test.verdict === 'judge-error' && test.weight > 0);
  return {
    rawScore: faulty ? null : pointsOf(1 - lost, suite.points),
    maxScore: suite.points,
    ...(suite.game && fixed.length > 0 && { games: summariseGames(suite.game, fixed) }),
    ...(efficiency && {
      efficiency: {
        meanGuesses: Number(efficiency.mean.toFixed(3)),
        points: roundPoints(suite.points * efficiency.share * efficiency.earned),
        maxPoints: roundPoints(suite.points * efficiency.share),
      },
    }),
    tests,
  };
}

/** To hundredths, with halves going up however floating point holds them. */
export function roundPoints(points: number): number {
  return Math.round(Number((points * 100).toPrecision(12))) / 100 + 0;
}

/** A secret that the evaluator holds to from the start, unlike `adversary` and `impossible`. */
function hasFixedSecret({ task }: Pick<Test, 'task'>): boolean {
  return task.kind === 'game' && /^\d+$/.test(task.secret);
}

/** Rounded once, and never up to full marks. */
function pointsOf(fraction: number, points: number): number {
  return fraction >= 1 ? points : Math.max(0, Math.min(roundPoints(fraction * points), roundPoints(points - 0.01)));
}

function testResults(suite: Scoring, judged: readonly Judged[]): TestResult[] {
  const failedGroups = new Set(
    judged.filter(({ test, outcome }) => outcome.credit < 1 && test.weight > 0).map(({ test }) => test.group),
  );
  const forfeited = new Set(
    suite.groups
      .filter((group) => group.scoring === 'all-or-nothing' && failedGroups.has(group.name))
      .map((group) => group.name),
  );
  return judged.map(({ test, outcome }) => ({
    id: test.id,
    verdict: outcome.verdict,
    hidden: test.hidden,
    weight: test.weight,
    credit: test.group !== undefined && forfeited.has(test.group) ? 0 : outcome.credit,
    ...(test.group !== undefined && { group: test.group }),
    ...outcome.usage,
    ...(outcome.game && { game: outcome.game }),
    ...(outcome.worker !== undefined && { worker: outcome.worker }),
  }));
}

function efficiencyOf(
  { efficiency }: Scoring,
  game: Mastermind,
  outcomes: readonly Outcome[],
): { share: number; mean: number; earned: number } | undefined {
  if (!efficiency) return undefined;
  const guesses = outcomes.map(
    (outcome) => (outcome.verdict === 'accepted' ? outcome.game?.guesses : undefined) ?? game.maxGuesses,
  );
  const mean = sum(guesses) / guesses.length;
  const earned = Math.max(0, Math.min(1, (efficiency.zero - mean) / (efficiency.zero - efficiency.full)));
  return { share: efficiency.share, mean, earned };
}

/** The least totals over the 1296 secrets of four digits from 1 to 6, found by exhaustive search. */
const BEST_TOTALS: Readonly<Record<Mastermind['rule'], number>> = { course: 5480, classic: 5625 };

function summariseGames(game: Mastermind, outcomes: readonly Outcome[]): GameSummary {
  const won = outcomes.flatMap((outcome) =>
    outcome.verdict === 'accepted' && outcome.game ? [outcome.game.guesses] : [],
  );
  const histogram: Record<string, number> = {};
  for (const guesses of won) histogram[guesses] = (histogram[guesses] ?? 0) + 1;
  return {
    played: outcomes.length,
    wins: won.length,
    total: sum(won),
    mean: won.length > 0 ? Number((sum(won) / won.length).toFixed(3)) : null,
    worst: won.length > 0 ? won.reduce((a, b) => Math.max(a, b)) : null,
    histogram,
    ...(game.length === 4 && game.digits === 6 && { bestMean: Number((BEST_TOTALS[game.rule] / 1296).toFixed(3)) }),
  };
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
