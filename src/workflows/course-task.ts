/** The work that a course's site gives to another process. `aval course report` uses it too. */
import type { GradeOptions } from '../batch/batch.js';
import { listed } from '../core/text/listed.js';
import { loadSuiteCopy } from '../course/data/suite-copy.js';
import { classBatch } from '../course/reports/class-batch.js';
import { beingGradedIn, type Snapshot } from '../course/reports/snapshot.js';
import type { ReportSummary, Task } from '../course/reports/task.js';
import { isZip } from '../node/files/read.js';
import { writeAtomically } from '../node/files/write.js';
import { writeTree } from '../node/files/write-tree.js';
import { type GradedClass, publishBatch } from './grade.js';

export async function doTask({ work, options }: Task, signal: AbortSignal): Promise<ReportSummary | null> {
  if (work.kind === 'handout') {
    await writeHandout(work, { ...options, signal });
    return null;
  }
  const warnings: string[] = [];
  const onWarning = (warning: string): void => void warnings.push(warning);
  const graded = await writeReport(work.snapshot, work.out, { ...options, signal, onWarning, preview: work.preview });
  const { results, doubts = [] } = graded.grading;
  const changes = work.preview ? (graded.changes ?? []) : [];
  return {
    results: results.submissions.map(({ id, student, status, score, maxScore }) => ({
      id,
      student,
      status,
      score,
      maxScore,
    })),
    worthRetrying: [
      ...results.submissions.flatMap(({ id, status }) => (status === 'judge-error' ? id : [])),
      ...doubts.flatMap((doubt) => (doubt.kind === 'busy-machine' ? doubt.ids : [])),
    ],
    beingGraded: beingGradedIn(work.snapshot),
    warnings: [...new Set([...warnings, ...graded.warnings])],
    causes: changes.map(({ id, causes }) => ({ id, texts: causes.map(({ text }) => text) })),
  };
}

/** Writes an assignment's ordinary output folder. It runs no student's program. */
export async function writeReport(snapshot: Snapshot, out: string, options: GradeOptions): Promise<GradedClass> {
  const graded = await publishBatch(await classBatch(snapshot, out, options));
  // Without a penalty, work can still be late: with `closes`, or after an extension was removed.
  const late = graded.grading.results.submissions.flatMap(({ id, lateness }) => (lateness?.state === 'late' ? id : []));
  if (snapshot.penalty || late.length === 0) return graded;
  return {
    ...graded,
    warnings: [...graded.warnings, `the work of ${listed(late, 10)} is late, and the assignment has no penalty`],
  };
}

async function writeHandout(
  { data, suiteCopy, out }: Task['work'] & { kind: 'handout' },
  options: GradeOptions,
): Promise<void> {
  const suite = await loadSuiteCopy(data, suiteCopy, options);
  if (isZip(out)) {
    const { files } = await (await import('./pack.js')).studentBundle(suite, options);
    writeTree(out, files);
  } else writeAtomically(out, (await (await import('./pack-page.js')).selfCheckPage(suite, options)).html);
}
