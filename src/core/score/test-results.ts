import type { TestRun } from '../model/outcome.js';
import type { Decisions, TestResult, TestScore } from '../model/results.js';
import type { Group } from '../model/test.js';
import { once } from '../once.js';

/** The credit of each test, after the scoring of its group and the instructor's decisions about tests. */
export function scoreTests(
  groups: readonly Group[],
  runs: readonly TestRun[],
  decisions: Decisions = {},
): TestResult[] {
  // A dropped or credited test holds back no other test, whatever its verdict.
  const ordinary = runs.filter(({ test }) => !decisions.tests?.has(test.id));
  const skipped = skippedGroups(groups, ordinary);
  const highest = highestCredits(groups, ordinary);
  return runs.map(({ test: { id, hidden, weight, group, exercise }, outcome }) => {
    const { verdict, credit, usage, findings, evidence, ...fields } = outcome;
    const policy = decisions.tests?.get(id);
    const isSkipped = group !== undefined && skipped.has(group);
    const earned = isSkipped ? 0 : Math.min(policy ? 1 : credit, highest.get(group) ?? 1);
    return {
      id,
      verdict: isSkipped && !policy && verdict !== 'compile-error' ? 'skipped' : verdict,
      hidden,
      weight: policy === 'dropped' ? 0 : weight,
      credit: policy === 'dropped' ? credit : earned,
      ...(group !== undefined && { group }),
      ...(exercise !== undefined && { exercise }),
      ...usage,
      ...fields,
      ...(policy && { policy }),
    };
  });
}

/** The position of the first judge error that could change the score, or -1. */
export function findDecisiveError(groups: readonly Group[], tests: readonly TestResult[]): number {
  const required = new Set<string | undefined>(groups.flatMap((group) => group.requires ?? []));
  return tests.findIndex(
    ({ verdict, policy, weight, group }) => verdict === 'judge-error' && !policy && (weight > 0 || required.has(group)),
  );
}

/** A dropped test does not count, and a credited one counts as passed. */
export function countPassed(tests: readonly TestScore[]): { passed: number; counted: number } {
  const counted = tests.filter(({ policy }) => policy !== 'dropped');
  const passed = counted.filter(({ verdict, policy }) => verdict === 'accepted' || policy === 'credited');
  return { passed: passed.length, counted: counted.length };
}

/**
 * The groups that require, directly or not, a group that failed. Their tests have been run anyway. That way a stored
 * outcome depends only on its own test, and changing `requires` runs nothing again.
 */
function skippedGroups(groups: readonly Group[], runs: readonly TestRun[]): Set<string> {
  const dependents = new Map<string | undefined, string[]>();
  for (const { name, requires = [] } of groups)
    for (const required of requires) once(dependents, required, () => []).push(name);
  const failed = runs
    .filter(({ outcome }) => !['accepted', 'partial'].includes(outcome.verdict))
    .map(({ test }) => test.group);
  const skipped = new Set([...new Set(failed)].flatMap((name) => dependents.get(name) ?? []));
  for (const name of skipped) for (const dependent of dependents.get(name) ?? []) skipped.add(dependent);
  return skipped;
}

/** The most credit that a test can have, for each group whose tests are scored together. */
function highestCredits(groups: readonly Group[], runs: readonly TestRun[]): Map<string | undefined, number> {
  const scorings = new Map<string | undefined, Group['scoring']>(groups.map(({ name, scoring }) => [name, scoring]));
  const credits = new Map<string | undefined, number>();
  for (const { test, outcome } of runs) {
    const scoring = scorings.get(test.group) ?? 'sum';
    if (scoring === 'sum' || test.weight === 0) continue;
    const credit = scoring === 'min' ? outcome.credit : Math.floor(outcome.credit);
    credits.set(test.group, Math.min(credit, credits.get(test.group) ?? 1));
  }
  return credits;
}
