import { describeTest } from '../core/describe.js';
import { count } from '../core/messages/catalogue.js';
import type { TestReport } from '../core/model/results.js';
import { hasFullMarks } from '../core/score/score.js';
import type { Counterexample, Grading } from '../store/grading.js';
import type { RunOptions } from '../suite/run-options.js';

/** For each student's id, a small test that their program fails. */
export type FailingTests = ReadonlyMap<string, TestReport>;

/** For a grading without `--hunt`. An earlier counterexample is kept if the files and the tests have not changed. */
export function reusableCounterexamples(
  previous: Grading | undefined,
  now: Grading,
  { onWarning }: RunOptions,
): FailingTests | undefined {
  if (!previous?.counterexamples) return undefined;
  const testsOf = ({ tests }: Grading): string => JSON.stringify(tests.map(({ unit, hidden }) => [unit, hidden]));
  const filesOf = ({ records }: Grading): Map<string, unknown> => new Map(records.map(({ id, files }) => [id, files]));
  const [before, after] = [filesOf(previous), filesOf(now)];
  const sameTests = testsOf(previous) === testsOf(now);
  const kept = previous.counterexamples.filter(({ id }) => sameTests && before.get(id) === after.get(id));
  const dropped = previous.counterexamples.length - kept.length;
  if (dropped > 0)
    onWarning?.(
      `the failing inputs from the last hunt for ${count(dropped, 'student')} are dropped, as their files or the tests changed. Give --hunt again`,
    );
  return kept.length > 0 ? new Map(kept.map(({ id, test }) => [id, test])) : undefined;
}

/** The grading keeps each failing test in full, for the pages. The student's result gets only its input. */
export function withCounterexamples(grading: Grading, failingTests: FailingTests): Grading {
  const counterexamples: Counterexample[] = [];
  const submissions = grading.results.submissions.map((result) => {
    const test = failingTests.get(result.id);
    if (!test) return result;
    const despiteFullMarks = hasFullMarks(result);
    counterexamples.push({ id: result.id, test, despiteFullMarks });
    const input = test.preview.input?.text ?? describeTest(test.result, 'en').input?.text ?? '';
    return { ...result, counterexample: { input, despiteFullMarks } };
  });
  return { ...grading, counterexamples, results: { ...grading.results, submissions } };
}
