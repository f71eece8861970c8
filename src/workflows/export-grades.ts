/** Exports grades as CSV: into Moodle's worksheet, into Canvas's gradebook, or as a gradebook for the whole term. */
import { resolve } from 'node:path';
import { InputError } from '../core/messages/errors.js';
import { fillGradebook } from '../lms/gradebooks/canvas.js';
import type { FilledSheet, FillOptions } from '../lms/gradebooks/fill.js';
import { fillWorksheet } from '../lms/gradebooks/moodle.js';
import type { ExportSummary } from '../lms/gradebooks/summary.js';
import { type TermOptions, termGradebook } from '../lms/gradebooks/term.js';
import { writeAtomically } from '../node/files/write.js';
import { type ExportOptions, gradingToExport, isFromSite, refuseToOverwrite } from '../report/exportable.js';
import { serializeCsv } from '../report/grades-csv.js';
import { lmsComment } from '../report/lms-comment.js';

export async function exportMoodle(
  report: string,
  worksheet: string,
  options: ExportOptions & FillOptions,
): Promise<ExportSummary> {
  const grading = gradingToExport(report, options);
  const how = { ...options, hasOwnIds: isFromSite(grading) };
  return writeFilled(worksheet, await fillWorksheet(worksheet, grading.results, lmsComment, how), options);
}

export async function exportCanvas(
  report: string,
  gradebook: string,
  options: ExportOptions & FillOptions & { column?: string },
): Promise<ExportSummary> {
  const { results } = gradingToExport(report, options);
  return writeFilled(gradebook, await fillGradebook(gradebook, results, options), options);
}

export async function exportGradebook(
  reports: readonly { report: string; weight: number }[],
  options: ExportOptions & TermOptions,
): Promise<ExportSummary> {
  const folders = reports.map(({ report }) => resolve(report));
  const repeated = reports.find(({ report }, at) => folders.indexOf(resolve(report)) < at);
  if (repeated) throw new InputError(`${repeated.report} is named twice. Name it once, with its whole weight`);
  const weighted = reports.map((each) => ({ ...each, results: gradingToExport(each.report, options).results }));
  const { rows, ...summary } = await termGradebook(weighted, options);
  writeCsv(options.out, serializeCsv(rows), options.marks ?? []);
  return summary;
}

function writeFilled(original: string, { content, ...summary }: FilledSheet, { out }: ExportOptions): ExportSummary {
  writeCsv(out, content, [original]);
  return summary;
}

function writeCsv(out: string, content: string | Buffer, inputs: readonly string[]): void {
  refuseToOverwrite(out, inputs);
  if (/\.xlsx$/i.test(out)) throw new InputError(`${out}: this export is CSV. Give --out a name that ends in .csv`);
  writeAtomically(out, content, { durable: true });
}
