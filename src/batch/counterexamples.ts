import { describeTest } from '../core/describe.js';
import { count } from '../core/messages/catalogue.js';
import type { RunOptions } from '../node/run-options.js';
import type { Counterexample, Grading } from '../store/grading.js';

/** The finds of an earlier hunt that hold for a grading made without one: the same files, on the same tests. */
export function stillStanding(
  previous: Grading | undefined,
  now: Grading,
  { onWarning }: RunOptions,
): Counterexample[] | undefined {
  if (!previous?.counterexamples) return undefined;
  const testsOf = ({ tests }: Grading): string => JSON.stringify(tests.map(({ unit, hidden }) => [unit, hidden]));
  const filesOf = ({ records }: Grading): Map<string, unknown> => new Map(records.map(({ id, files }) => [id, files]));
  const [before, after] = [filesOf(previous), filesOf(now)];
  const full = new Set(
    now.results.submissions.filter(({ rawScore, maxScore }) => rawScore === maxScore).map(({ id }) => id),
  );
  const kept = (testsOf(previous) === testsOf(now) ? previous.counterexamples : [])
    .filter(({ id }) => before.get(id) === after.get(id))
    .map((found) => ({ ...found, despiteFullMarks: full.has(found.id) }));
  const dropped = previous.counterexamples.length - kept.length;
  if (dropped > 0)
    onWarning?.(
      `the last hunt's finds for ${count(dropped, 'student')} are dropped, as their files or the tests changed. Give --hunt again`,
    );
  return kept.length > 0 ? kept : undefined;
}

/** The pages get each find in full, and the results its input. */
export function withCounterexamples(grading: Grading, counterexamples: readonly Counterexample[] | undefined): Grading {
  if (!counterexamples) return grading;
  const byId = new Map(counterexamples.map((found) => [found.id, found]));
  const submissions = grading.results.submissions.map((result) => {
    const found = byId.get(result.id);
    if (!found) return result;
    const input = found.test.preview.input?.text ?? describeTest(found.test.result, 'en').input?.text ?? '';
    return { ...result, counterexample: { input, despiteFullMarks: found.despiteFullMarks } };
  });
  return { ...grading, counterexamples, results: { ...grading.results, submissions } };
}
