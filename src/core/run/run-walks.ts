/** Decides which tests are worth a walk, and checks its outcomes against runs of their own. `walk.ts` explains a walk. */

import type { Outcome } from '../model/outcome.js';
import type { Test, Unit } from '../model/test.js';
import { once } from '../once.js';
import { kindOf } from '../registry.js';
import { canonicalText } from '../text/canonical.js';
import { sha256 } from '../text/sha256.js';
import type { Leaf, Share } from './walk.js';
import { evenSample, MAX_CONFIRMED } from './warm-start.js';

/** With fewer tests, the checks cost more than the walk saves. */
const MIN_TESTS = 20;
/** Each walk repeats the start of the dialogue, so it must have at least this many tests to be worth a job of its own. */
const TESTS_PER_JOB = 200;
/** How many accepted tests are run again. That would show a difference that the runner did not notice. */
const ACCEPTED_CHECKS = 2;

const LIMIT_VERDICTS: readonly string[] = ['time-limit', 'memory-limit', 'output-limit'];

export interface Walker {
  /** How many walks may run at once. */
  readonly jobs: number;
  walk(tests: readonly Test[], share: Share): Promise<Leaf[]>;
  /** Gives each test a process of its own. */
  runSeparately(tests: readonly Test[], warm: boolean): Promise<(Outcome | undefined)[]>;
}

/** The outcomes that walks give. Every other test must still be run. */
export async function runWalks(walker: Walker, units: readonly Unit<Test>[]): Promise<Map<Test, Outcome>> {
  const outcomes = new Map<Test, Outcome>();
  for (const tests of walkableSets(units)) {
    const count = Math.max(1, Math.min(walker.jobs, Math.floor(tests.length / TESTS_PER_JOB)));
    const walks = await Promise.all(Array.from({ length: count }, (_, index) => walker.walk(tests, { index, count })));
    for (const { test, outcome } of await confirm(walker, walks.flat())) outcomes.set(test, outcome);
  }
  return outcomes;
}

/** The tests of a set start the program in the same way. An open test never shares a process with a hidden one. */
function walkableSets(units: readonly Unit<Test>[]): Test[][] {
  const sets = new Map<string, Test[]>();
  const hashes = new Map<Uint8Array, string>();
  const hash = (bytes: Uint8Array): string => once(hashes, bytes, () => sha256(bytes));
  for (const [test, ...rest] of units) {
    if (!test || rest.length > 0 || test.fault !== undefined || !kindOf(test).canWalk) continue;
    const { task, hidden, limits, args, data } = test;
    once(sets, canonicalText([task.kind, hidden, limits, args, data], hash), () => []).push(test);
  }
  return [...sets.values()].filter((tests) => tests.length >= MIN_TESTS);
}

/**
 * The program cannot tell the tests of a leaf apart, so one run confirms them all. Every failed leaf is run again, and a
 * sample of them in a new interpreter, as after any warm start. Copying a process costs time and memory, so an exceeded
 * limit that is not confirmed discards only its own leaf. Any other difference discards the whole walk.
 */
async function confirm(walker: Walker, leaves: readonly Leaf[]): Promise<Leaf> {
  const failed = (each: Leaf[number]): boolean => each.outcome.verdict !== 'accepted';
  const pastLimit = (each: Leaf[number]): boolean => LIMIT_VERDICTS.includes(each.outcome.verdict);
  const repeat = async (some: Leaf, warm: boolean): Promise<boolean[]> => {
    const tests = some.map(({ test }) => test);
    const again = await walker.runSeparately(tests, warm);
    return some.map(({ outcome }, at) => describe(outcome) === describe(again[at]));
  };

  const within = leaves.filter((leaf) => !leaf.some(pastLimit));
  const accepted = within.flatMap((leaf) => leaf.find((each) => !failed(each)) ?? []);
  const longestFirst = accepted.sort((a, b) => linesOf(b.outcome) - linesOf(a.outcome));
  if ((await repeat(evenSample(longestFirst, ACCEPTED_CHECKS), true)).includes(false)) return [];
  const failures = within.flatMap((leaf) => leaf.find(failed) ?? []);
  const cold = evenSample(failures, MAX_CONFIRMED);
  if ((await repeat(cold, false)).includes(false)) return [];
  const others = failures.filter((each) => !cold.includes(each));
  if ((await repeat(others, true)).includes(false)) return [];

  const beyond = leaves.filter((leaf) => leaf.length > 1 && leaf.some(pastLimit));
  const limits = beyond.flatMap((leaf) => leaf.find(pastLimit) ?? []);
  const holds = await repeat(limits, false);
  return [...within, ...beyond.filter((_, at) => holds[at])].flat();
}

function linesOf({ evidence }: Outcome): number {
  return evidence.transcript?.lines.length ?? 0;
}

/** Stderr is left out, because it depends on how soon a program is stopped after it breaks the rules. */
function describe(outcome: Outcome | undefined): string {
  return canonicalText({ ...outcome, usage: undefined, evidence: outcome?.evidence.transcript });
}
