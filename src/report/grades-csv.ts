import { stringify } from 'csv-stringify/sync';
import { reasonOf } from '../core/messages/reasons.js';
import type { Results } from '../core/model/results.js';
import { countPassed } from '../core/score/test-results.js';

/** One row a student. */
export function gradesCsv(results: Results): string {
  const rows = results.submissions.map((submission) => [
    submission.id,
    submission.student?.name,
    submission.student?.section,
    submission.student?.key,
    submission.status,
    submission.score,
    submission.maxScore,
    submission.rawScore,
    countPassed(submission.tests).passed,
    countPassed(submission.tests).counted,
    reasonOf(submission)?.split('\n')[0],
  ]);
  const header = [
    'id',
    'name',
    'section',
    'key',
    'status',
    'score',
    'max_score',
    'raw_score',
    'tests_passed',
    'tests',
    'reason',
  ];
  return serializeCsv([header, ...rows]);
}

/** The BOM makes Excel read it as UTF-8, and no cell can run as a formula. */
export function serializeCsv(rows: (string | number | null | undefined)[][]): string {
  // A spreadsheet set to another language splits at semicolons, which must not set a formula free.
  return stringify(rows, { bom: true, escape_formulas: true, quoted_match: /[;\t]/ });
}
