/** Exports grades as CSV: into Moodle's worksheet, into Canvas's gradebook, or as a gradebook for the whole term. */
import { resolve } from 'node:path';
import { InputError } from '../core/messages/errors.js';
import { fillGradebook } from '../lms/gradebooks/canvas.js';
import type { FilledSheet } from '../lms/gradebooks/fill.js';
import { fillWorksheet } from '../lms/gradebooks/moodle.js';
import type { ExportSummary } from '../lms/gradebooks/summary.js';
import { termGradebook } from '../lms/gradebooks/term.js';
import { writeAtomically } from '../node/files/write.js';
import { serializeCsv } from '../report/grades-csv.js';
import { lmsComment } from '../report/lms-comment.js';
import { type ExportOptions, gradingToExport, refuseToOverwrite } from '../store/exportable.js';

export function exportMoodle(report: string, worksheet: string, options: ExportOptions): ExportSummary {
  const { results } = gradingToExport(report, options);
  return writeFilled(worksheet, fillWorksheet(worksheet, results, lmsComment), options);
}

export function exportCanvas(
  report: string,
  gradebook: string,
  options: ExportOptions & { column?: string },
): ExportSummary {
  const { results } = gradingToExport(report, options);
  return writeFilled(gradebook, fillGradebook(gradebook, results, options.column), options);
}

export function exportGradebook(
  reports: readonly { report: string; weight: number }[],
  options: ExportOptions,
): ExportSummary {
  const folders = reports.map(({ report }) => resolve(report));
  const repeated = reports.find(({ report }, at) => folders.indexOf(resolve(report)) < at);
  if (repeated) throw new InputError(`${repeated.report} is named twice. Name it once, with its whole weight`);
  if (reports.every(({ weight }) => weight === 0)) throw new InputError('every weight is 0. Give some report a weight');
  const weighted = reports.map((each) => ({ ...each, results: gradingToExport(each.report, options).results }));
  const { rows, ...summary } = termGradebook(weighted);
  writeAtomically(options.out, serializeCsv(rows), { durable: true });
  return summary;
}

function writeFilled(original: string, { content, ...summary }: FilledSheet, { out }: ExportOptions): ExportSummary {
  refuseToOverwrite(out, [original]);
  writeAtomically(out, content, { durable: true });
  return summary;
}
