import { type GradeOptions, withBatch } from '../batch/batch.js';
import { previousGrading } from '../batch/previous-grading.js';
import { runBatch } from '../batch/run-batch.js';
import { warningsOnGrades } from '../batch/warnings.js';
import type { Intake } from '../lms/intake.js';
import { changesBetween } from '../report/changes.js';
import { type Publication, publish } from '../report/publish.js';
import { type ResultsDocument, resultsDocument } from '../report/results-document.js';
import { addGrading } from '../store/gradings.js';
import { withLock } from '../store/lock.js';
import { prune } from '../store/prune.js';

export type { GradeOptions };

export interface GradedClass extends Publication {
  readonly out: string;
  /** The number of the grading that `changes` compares with. */
  readonly since?: number;
  /** These warnings are about the grades, so they are shown after the grades. */
  readonly warnings: readonly string[];
}

/** Grades a class on all of a suite's tests, and writes the output folder. By default, it needs a sandbox. */
export async function grade(
  suite: string,
  sources: readonly string[],
  options: GradeOptions = {},
): Promise<ResultsDocument> {
  const { grading, changes, warnings } = await gradeAndPublish(suite, sources, options);
  for (const warning of warnings) options.onWarning?.(warning);
  return resultsDocument(grading.results, changes);
}

/** `onStart` is called after the output folder has been checked, and before any program runs. */
export function gradeAndPublish(
  suite: string,
  sources: readonly string[],
  options: GradeOptions,
  onStart?: (intake: Intake) => void,
): Promise<GradedClass> {
  return withBatch(suite, sources, options, (batch) =>
    withLock(batch.out, async () => {
      const { out } = batch;
      const previous = previousGrading(batch);
      onStart?.(batch.intake);
      const { grading, insights } = await runBatch(batch, previous?.grading);
      const publication = { grading, insights, changes: previous && changesBetween(previous.grading, grading) };
      const number = options.preview ? previous?.number : addGrading(out, grading, previous);
      if (!options.preview) publish(out, publication);
      if (grading.results.counts.ran > 0 || number !== previous?.number) prune(out, grading);
      const warnings = [...warningsOnGrades(batch, grading.results, previous), ...insights.doubts];
      return { ...publication, out, since: previous?.number, warnings };
    }),
  );
}

/** Finds each student's submission in the sources. It runs nothing and writes nothing. */
export function dryRun(suite: string, sources: readonly string[], options: GradeOptions): Promise<Intake> {
  return withBatch(suite, sources, options, async ({ intake }) => intake);
}
