import { stringify } from 'csv-stringify/sync';
import type { Results } from '../model/results.js';

/** One row a student. The BOM makes Excel read it as UTF-8, and no cell can run as a formula. */
export function gradesCsv(results: Results): string {
  const rows = results.submissions.map((submission) => [
    submission.id,
    submission.status,
    submission.score,
    submission.maxScore,
    submission.rawScore,
    submission.tests.filter((test) => test.verdict === 'accepted').length,
    submission.tests.length,
    submission.reason?.split('\n')[0],
  ]);
  const header = ['id', 'status', 'score', 'max_score', 'raw_score', 'tests_passed', 'tests', 'reason'];
  return stringify([header, ...rows], { bom: true, escape_formulas: true });
}
