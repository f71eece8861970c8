import { type Batch, type GradeOptions, withBatch } from '../batch/batch.js';
import { marksOfClass } from '../batch/marks.js';
import { previousGrading } from '../batch/previous-grading.js';
import { runBatch } from '../batch/run-batch.js';
import { startSimilaritySearch } from '../batch/similarity/class-page.js';
import { warningsOnGrades } from '../batch/warnings.js';
import type { Locale } from '../core/messages/catalogue.js';
import { fullResult } from '../core/model/compact-result.js';
import type { Intake } from '../lms/intake.js';
import { changesBetween } from '../report/changes.js';
import { type Publication, publish } from '../report/publish.js';
import { type ResultsDocument, resultsDocument } from '../report/results-document.js';
import { sayZeros } from '../report/terminal/zeros.js';
import { addGrading, lastUndamagedGrading } from '../store/gradings.js';
import { withLock } from '../store/lock.js';
import { prune } from '../store/prune.js';
import { lastReported, untilReported } from '../store/unreported.js';

export type { GradeOptions };

export interface GradedClass extends Publication {
  readonly out: string;
  /** The number of the grading that `changes` compares with. */
  readonly since?: number;
  /** These warnings are about the grades, so they are shown after the grades. */
  readonly warnings: readonly string[];
}

/** How a command shows a grading. */
interface Display {
  /** The language of a new folder's pages, when the options give none. */
  readonly locale?: Locale;
  /** Called after the output folder has been checked, and before any program runs. */
  onStart?(intake: Intake): void;
  /** Reports the changes. Unless it returns, the next command reports them again. */
  onGraded?(graded: GradedClass): Promise<void>;
  /** Writes the command's own files. Only the section on similar code is written after it. */
  onPublished?(graded: GradedClass): Promise<void>;
}

/** Grades a class on all of a suite's tests, and writes the output folder. By default, it needs a sandbox. */
export async function grade(
  suite: string,
  sources: readonly string[],
  options: GradeOptions = {},
): Promise<ResultsDocument> {
  const { grading, insights, changes, warnings } = await gradeAndPublish(suite, sources, options);
  for (const zero of sayZeros(insights.zeros, grading.results)) options.onWarning?.(`check the zero of ${zero}`);
  for (const { id, why } of insights.hardCoded ?? []) options.onWarning?.(`${id} may hard-code answers: ${why}`);
  for (const warning of warnings) options.onWarning?.(warning);
  return resultsDocument({ ...grading.results, submissions: grading.results.submissions.map(fullResult) }, changes);
}

export function gradeAndPublish(
  suite: string,
  sources: readonly string[],
  options: GradeOptions,
  display: Display = {},
): Promise<GradedClass> {
  return withBatch(suite, sources, options, (batch) => publishBatch(batch, display));
}

/** Grades a class that has been read, and writes its output folder. */
export function publishBatch(batch: Batch, display: Display = {}): Promise<GradedClass> {
  return withLock(batch.out, async () => {
    const { out, options } = batch;
    const previous = previousGrading(batch);
    const reported = lastReported(out, previous);
    const locale = options.locale ?? (previous ? previous.grading.feedback?.locale : display.locale);
    display.onStart?.(batch.intake);
    const { grading, insights } = await runBatch({ ...batch, options: { ...options, locale } }, previous?.grading);
    const changes = reported && changesBetween(reported.grading, grading);
    const warnings = [...warningsOnGrades(batch, grading.results, reported), ...insights.doubts];
    const graded = { grading, insights, changes, out, since: reported?.number, warnings };
    const finish = async (storedAs?: number): Promise<void> => {
      const isNew = storedAs !== undefined && storedAs !== reported?.number;
      if (grading.results.counts.ran > 0 || isNew) prune(out, grading, storedAs);
      await display.onGraded?.(graded);
    };
    const similarity = options.preview ? undefined : await startSimilaritySearch(batch, graded);
    try {
      if (options.preview) await finish();
      else {
        await untilReported(out, reported, async () => {
          const number = addGrading(out, grading, previous);
          publish(out, graded, similarity?.summary);
          await finish(number);
        });
      }
      await display.onPublished?.(graded);
      await similarity?.finish();
    } finally {
      await similarity?.stop?.();
    }
    return graded;
  });
}

/** Finds each student's submission in the sources. It runs nothing and writes nothing. */
export function dryRun(suite: string, sources: readonly string[], options: GradeOptions): Promise<Intake> {
  return withBatch(suite, sources, options, async (batch) => {
    await marksOfClass(batch, lastUndamagedGrading(batch.out)?.grading);
    return batch.intake;
  });
}
