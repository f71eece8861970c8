import { join } from 'node:path';
import { writeWhole } from '../node/files/write.js';
import type { Grading } from '../store/gradings.js';
import { gradesCsv } from './grades-csv.js';
import { publishPages } from './publish-pages.js';
import { spellResults } from './results-document.js';

/** Writes the files of an output folder that people read. All of them follow from the stored grading. */
export async function publish(out: string, grading: Grading): Promise<void> {
  writeWhole(join(out, 'results.json'), spellResults(grading.results), { durable: true });
  writeWhole(join(out, 'grades.csv'), gradesCsv(grading.results), { durable: true });
  publishPages(out, grading);
}
