/** Finds the signs in a class's failures that the suite or the machine is at fault, and not the students. */

import { mainFinding } from '../core/describe.js';
import { missingExercises } from '../core/model/exercises.js';
import type { Outcome } from '../core/model/outcome.js';
import type { FailureCause, Reason } from '../core/model/reason.js';
import type { Grade, SubmissionScore, TestScore } from '../core/model/results.js';
import { once } from '../core/once.js';
import { canonicalText } from '../core/text/canonical.js';

/** "Nearly the whole class" is this share of the programs that ran, and at least this many of them. */
const NEARLY_ALL = 0.8;
const MIN_PROGRAMS = 3;

const MAX_DOUBTS_OF_A_KIND = 3;

/** `gradeOf` reads a submission's evidence. It is called only where the verdicts leave room for a doubt. */
export function doubtsAboutClass<Result extends SubmissionScore>(
  results: readonly Result[],
  gradeOf: (result: Result) => Grade,
): Reason[] {
  const ran = results.filter(({ tests }) => tests.length > 0);
  const suiteTests = ran[0]?.tests ?? [];
  // Those who did not hand in an exercise say nothing about it.
  const counts = new Map<string | undefined, number>();
  const programsAt = (at: number): number => {
    const { exercise } = suiteTests[at] ?? {};
    return once(counts, exercise, () => ran.filter((each) => !missingExercises(each).includes(exercise ?? '')).length);
  };
  const isNearlyAll = (programs: number, at: number): boolean =>
    programs >= Math.max(MIN_PROGRAMS, NEARLY_ALL * programsAt(at));
  const isWidelyFailed = suiteTests.map((_, at) =>
    isNearlyAll(ran.filter(({ tests }) => isFailure(tests[at])).length, at),
  );

  const missing = new Map<string, Set<string>>();
  const busy = new Set<string>();
  const causes = new Map<string, { cause: FailureCause; byTest: Map<number, { firstId: string; programs: number }> }>();
  for (const result of ran) {
    const matters = (test: TestScore, at: number): boolean =>
      isFailure(test) && (isWidelyFailed[at] === true || test.verdict !== 'wrong-answer');
    if (!result.tests.some(matters)) continue;
    for (const [at, { result: test, outcome }] of gradeOf(result).tests.entries()) {
      if (!isFailure(test)) continue;
      for (const finding of outcome.findings) {
        if (finding.kind === 'busy-machine') busy.add(result.id);
        if (finding.kind === 'missing-module' && finding.origin !== 'own')
          once(missing, finding.name, () => new Set()).add(result.id);
      }
      if (!isWidelyFailed[at]) continue;
      const cause = causeOf(outcome);
      const { byTest } = once(causes, canonicalText([cause, test.exercise ?? '']), () => ({
        cause,
        byTest: new Map(),
      }));
      once(byTest, at, () => ({ firstId: result.id, programs: 0 })).programs++;
    }
  }

  const alike = [...causes.values()].flatMap(({ cause, byTest }): Reason[] => {
    const shared = [...byTest].filter(([at, { programs }]) => isNearlyAll(programs, at)).sort(([a], [b]) => a - b);
    const [first] = shared;
    if (!first) return [];
    const [at, { firstId: id }] = first;
    const { id: test = '', exercise } = suiteTests[at] ?? {};
    // Many different wrong answers to a few tests only show that those tests are hard.
    const half = suiteTests.filter((each) => each.exercise === exercise).length / 2;
    if (cause.verdict === 'wrong-answer' && !cause.finding && shared.length < half) return [];
    const programs = Math.min(...shared.map(([, each]) => each.programs));
    const example = { id, test };
    return [{ kind: 'class-fails-alike', cause, programs, ran: programsAt(at), tests: shared.length, example }];
  });
  const modules = [...missing].sort(([, a], [, b]) => b.size - a.size);
  return [
    ...alike.slice(0, MAX_DOUBTS_OF_A_KIND),
    ...widelyFailedChecks(ran).slice(0, MAX_DOUBTS_OF_A_KIND),
    ...modules
      .slice(0, MAX_DOUBTS_OF_A_KIND)
      .map(([name, ids]) => ({ kind: 'module-not-installed', name, ids: [...ids] }) as const),
    ...(busy.size > 0 ? [{ kind: 'busy-machine', ids: [...busy] } as const] : []),
  ];
}

/** A mistake in a rule, such as a misspelt function name, costs everyone the penalty. */
function widelyFailedChecks(results: readonly SubmissionScore[]): Reason[] {
  const checks = new Map<string, { programs: number; ran: number }>();
  for (const { id, points } of results.flatMap(({ parts }) => parts)) {
    if (points === null) continue;
    const counts = once(checks, id, () => ({ programs: 0, ran: 0 }));
    counts.ran++;
    if (points < 0) counts.programs++;
  }
  return [...checks]
    .filter(([, { programs, ran }]) => programs >= Math.max(MIN_PROGRAMS, NEARLY_ALL * ran))
    .map(([check, counts]) => ({ kind: 'class-fails-check', check, ...counts }));
}

function isFailure(test: TestScore | undefined): boolean {
  return (
    test !== undefined && !test.policy && !['accepted', 'partial', 'skipped', 'judge-error'].includes(test.verdict)
  );
}

function causeOf(outcome: Outcome): FailureCause {
  const { verdict, findings } = outcome;
  const missing = findings.find((finding) => finding.kind === 'missing-module');
  const finding = missing ?? mainFinding(outcome);
  if (finding?.kind === 'missing-module' || finding?.kind === 'exception')
    return { verdict, finding: finding.kind, name: finding.name };
  if (finding?.kind === 'missing-file') return { verdict, finding: finding.kind, name: finding.path };
  const isAboutForm = ['only-form', 'number-format', 'prompt', 'other-prompt'].includes(finding?.kind ?? '');
  return isAboutForm ? { verdict, finding: 'formatting' } : { verdict };
}
