import type { Outcome } from '../model/outcome.js';
import type { GameSummary, SubmissionResult, TestResult } from '../model/results.js';
import type { Group, Mastermind, Suite, Test } from '../model/suite.js';
import { isFixedSecret } from '../model/suite.js';
import type { Verdict } from '../model/verdict.js';
import { roundPoints } from './points.js';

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
  const fixed = judged.flatMap(({ test, outcome }, at) =>
    hasFixedSecret(test) && test.weight > 0 ? [{ ...outcome, verdict: tests[at]?.verdict ?? outcome.verdict }] : [],
  );
  const efficiency = suite.game && fixed.length > 0 ? efficiencyOf(suite, suite.game, fixed) : undefined;
  const lost =
    (1 - (efficiency?.share ?? 0)) * (1 - correctness) + (efficiency ? efficiency.share * (1 - efficiency.earned) : 0);
  return {
    rawScore: tests.some(voidsScore(suite)) ? null : pointsOf(1 - lost, suite.points),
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

/** Tells a judge error that could change the score. */
export function voidsScore({ groups }: Scoring): (test: TestResult) => boolean {
  const required = new Set<string | undefined>(groups.flatMap((group) => group.requires ?? []));
  return (test) => test.verdict === 'judge-error' && (test.weight > 0 || required.has(test.group));
}

function hasFixedSecret({ task }: Pick<Test, 'task'>): boolean {
  return task.kind === 'game' && isFixedSecret(task.secret);
}

/** Rounded once, and never up to full marks. */
function pointsOf(fraction: number, points: number): number {
  return fraction >= 1 ? points : Math.max(0, Math.min(roundPoints(fraction * points), roundPoints(points - 0.01)));
}

function testResults({ groups }: Scoring, judged: readonly Judged[]): TestResult[] {
  const skipped = skippedGroups(groups, judged);
  const shared = sharedCredits(groups, judged);
  const isSkipped = ({ group }: Test): boolean => group !== undefined && skipped.has(group);
  const verdictOf = (test: Test, { verdict }: Outcome): Verdict =>
    isSkipped(test) && verdict !== 'compile-error' ? 'skipped' : verdict;
  const creditOf = (test: Test, { credit }: Outcome): number =>
    isSkipped(test) ? 0 : Math.min(credit, shared.get(test.group) ?? 1);
  return judged.map(({ test, outcome }) => ({
    id: test.id,
    verdict: verdictOf(test, outcome),
    hidden: test.hidden,
    weight: test.weight,
    credit: creditOf(test, outcome),
    ...(test.group !== undefined && { group: test.group }),
    ...outcome.usage,
    ...(outcome.game && { game: outcome.game }),
    ...(outcome.worker !== undefined && { worker: outcome.worker }),
  }));
}

/**
 * The groups that require one which did not pass, at any remove. Their tests have been run all the same: that way a
 * stored outcome depends on nothing but its own test, and a change of `requires` runs nothing again.
 */
function skippedGroups(groups: readonly Group[], judged: readonly Judged[]): Set<string> {
  const dependents = new Map<string | undefined, string[]>();
  for (const { name, requires = [] } of groups) {
    for (const required of requires) {
      if (!dependents.has(required)) dependents.set(required, []);
      dependents.get(required)?.push(name);
    }
  }
  const failed = new Set(
    judged.filter(({ outcome }) => !['accepted', 'partial'].includes(outcome.verdict)).map(({ test }) => test.group),
  );
  const skipped = new Set([...failed].flatMap((name) => dependents.get(name) ?? []));
  for (const name of skipped) for (const dependent of dependents.get(name) ?? []) skipped.add(dependent);
  return skipped;
}

/** The most credit that a test can have, for each group whose tests stand or fall together. */
function sharedCredits(groups: readonly Group[], judged: readonly Judged[]): Map<string | undefined, number> {
  const scorings = new Map<string | undefined, Group['scoring']>(groups.map(({ name, scoring }) => [name, scoring]));
  const credits = new Map<string | undefined, number>();
  for (const { test, outcome } of judged) {
    const scoring = scorings.get(test.group) ?? 'sum';
    if (scoring === 'sum' || test.weight === 0) continue;
    const credit = scoring === 'min' ? outcome.credit : Math.floor(outcome.credit);
    credits.set(test.group, Math.min(credit, credits.get(test.group) ?? 1));
  }
  return credits;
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
