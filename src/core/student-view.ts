import { inExercise } from './model/exercises.js';
import { NO_USAGE } from './model/outcome.js';
import type { Grade, TestReport } from './model/results.js';
import type { TestDraft } from './model/test.js';

/**
 * The part of a grade that a student may see. Every output for students is made from this.
 *
 * A program can leak a hidden input through its output, its exit status, its running time or its memory use. So a
 * hidden test is rebuilt from its verdict alone. `ids` comes from `publicIds`. `reveal` is the instructor's choice to
 * show hidden tests and messages for the staff.
 */
export function studentView(grade: Grade, ids: ReadonlyMap<string, string>, reveal = false): Grade {
  if (reveal) return grade;
  const tests = grade.tests.map((test) =>
    test.result.hidden ? verdictAlone(test, ids.get(test.result.id) ?? 'hidden') : withoutStaffNotes(test),
  );
  const { reason, outdatedMarks, ...result } = grade.result;
  const anyHidden = tests.some((test) => test.result.hidden);
  return {
    result: {
      ...result,
      // The reason for a review may name a classmate, and that for a judge error may quote a hidden test.
      ...(reason !== undefined && result.status === 'judge-error' && !anyHidden && { reason }),
      tests: tests.map((test) => test.result),
    },
    tests,
  };
}

function verdictAlone({ result, outcome }: TestReport, id: string): TestReport {
  // These findings arise before the program has seen any test, so they leak nothing.
  const findings = outcome.findings.filter(
    (each) =>
      (each.kind === 'build-failed' && !each.quotesHidden) || ['missing-tool', 'not-handed-in'].includes(each.kind),
  );
  const { verdict, weight, credit, policy, exercise } = result;
  return {
    result: {
      id,
      verdict,
      hidden: true,
      weight,
      credit,
      ...(exercise && { exercise }),
      ...(policy && { policy }),
      ...NO_USAGE,
    },
    preview: {},
    outcome: { verdict: outcome.verdict, credit: outcome.credit, usage: NO_USAGE, findings, evidence: {} },
  };
}

export function withoutStaffNotes(test: TestReport): TestReport {
  const findings = test.outcome.findings.filter(
    (finding) => !('audience' in finding) || finding.audience === 'student',
  );
  return { ...test, outcome: { ...test.outcome, findings } };
}

/** The name by which a student knows each test: its id, or `hidden-N`. */
export function publicIds(tests: readonly Pick<TestDraft, 'id' | 'hidden' | 'exercise'>[]): Map<string, string> {
  const counts = new Map<string | undefined, number>();
  const nextHidden = (exercise: string | undefined): string => {
    counts.set(exercise, (counts.get(exercise) ?? 0) + 1);
    return inExercise(exercise, `hidden-${counts.get(exercise)}`);
  };
  return new Map(tests.map(({ id, hidden, exercise }) => [id, hidden ? nextHidden(exercise) : id]));
}
