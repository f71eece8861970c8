import { stringify } from 'csv-stringify/sync';
import { reasonOf } from '../core/messages/reasons.js';
import type { Results, SubmissionScore } from '../core/model/results.js';
import { countPassed } from '../core/score/test-results.js';

type Cell = string | number | null | undefined;

const COLUMNS: Readonly<Record<string, (result: SubmissionScore) => Cell>> = {
  id: ({ id }) => id,
  name: ({ student }) => student?.name,
  section: ({ student }) => student?.section,
  key: ({ student }) => student?.key,
  status: ({ status }) => status,
  score: ({ score }) => score,
  max_score: ({ maxScore }) => maxScore,
  raw_score: ({ rawScore }) => rawScore,
  tests_passed: ({ tests }) => countPassed(tests).passed,
  tests: ({ tests }) => countPassed(tests).counted,
  reason: (result) => reasonOf(result)?.split('\n')[0],
};

const TEAM_COLUMNS: typeof COLUMNS = { team: ({ team }) => team?.name ?? team?.id };

export function gradesCsv({ submissions }: Results): string {
  const columns = submissions.some(({ team }) => team) ? { ...COLUMNS, ...TEAM_COLUMNS } : COLUMNS;
  const rows = submissions.map((result) => Object.values(columns).map((cellOf) => cellOf(result)));
  return serializeCsv([Object.keys(columns), ...rows]);
}

/** The byte order mark makes Excel read the file as UTF-8. Cells are escaped so that none runs as a formula. */
export function serializeCsv(rows: Cell[][]): string {
  // In some languages a spreadsheet splits cells at semicolons. Without quotes, the text after one could be a formula.
  return stringify(rows, { bom: true, escape_formulas: true, quoted_match: /[;\t]/ });
}
