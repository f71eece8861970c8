import { join } from 'node:path';
import type { Insights } from '../insights/insights.js';
import { writeAtomically } from '../node/files/write.js';
import type { Grading } from '../store/grading.js';
import type { GradeChange } from './changes.js';
import { gradesCsv } from './grades-csv.js';
import { publishPages } from './publish-pages.js';
import { serializeClass } from './results-document.js';
import type { SimilaritySummary } from './similarity/summary.js';

/** A grading, with the data that is computed from it for display. */
export interface Publication {
  readonly grading: Grading;
  readonly insights: Insights;
  /** Absent for the first grading of a folder. */
  readonly changes?: readonly GradeChange[];
}

/** Writes the files of an output folder that people read. aval never reads them back. */
export function publish(
  out: string,
  { grading, insights, changes }: Publication,
  similarity?: SimilaritySummary,
): void {
  writeAtomically(join(out, 'results.json'), serializeClass(grading.results, changes), { durable: true });
  writeAtomically(join(out, 'grades.csv'), gradesCsv(grading.results), { durable: true });
  publishPages(out, grading, insights, similarity);
}
