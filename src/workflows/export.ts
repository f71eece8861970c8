import { posix, resolve } from 'node:path';
import { LANGUAGES, languageOf } from '../core/languages/table.js';
import { InputError } from '../core/messages/errors.js';
import { statusNames } from '../core/messages/verdicts.js';
import { HEADER } from '../core/upload/names.js';
import type { Account, Skipped } from '../lms/gradebooks/account.js';
import { fillGradebook } from '../lms/gradebooks/canvas.js';
import type { Filled } from '../lms/gradebooks/fill.js';
import { fillWorksheet } from '../lms/gradebooks/moodle.js';
import { termGradebook } from '../lms/gradebooks/term.js';
import { writeWhole } from '../node/files/write.js';
import { writeTree } from '../node/files/write-tree.js';
import { serializeCsv } from '../report/grades-csv.js';
import { lmsComment } from '../report/lms-comment.js';
import { type ExportOptions, gradingToExport, keepOriginals } from '../store/exportable.js';
import { readSubmission } from '../store/gradings.js';

export function exportMoodle(report: string, worksheet: string, options: ExportOptions): Account {
  const { results } = gradingToExport(report, options);
  return writeFilled(worksheet, fillWorksheet(worksheet, results, lmsComment), options);
}

export function exportCanvas(report: string, gradebook: string, options: ExportOptions & { column?: string }): Account {
  const { results } = gradingToExport(report, options);
  return writeFilled(gradebook, fillGradebook(gradebook, results, options.column), options);
}

export function exportGradebook(
  reports: readonly { report: string; weight: number }[],
  options: ExportOptions,
): Account {
  const folders = reports.map(({ report }) => resolve(report));
  const repeated = reports.find(({ report }, at) => folders.indexOf(resolve(report)) < at);
  if (repeated) throw new InputError(`${repeated.report} is named twice. Name it once, with its whole weight`);
  if (reports.every(({ weight }) => weight === 0)) throw new InputError('every weight is 0. Give some report a weight');
  const parts = reports.map((part) => ({ ...part, results: gradingToExport(part.report, options).results }));
  const { rows, ...account } = termGradebook(parts);
  writeWhole(options.out, serializeCsv(rows), { durable: true });
  return account;
}

/** A folder a student, with their own code as it was graded: no provided files, reports or data. */
export function exportSources(report: string, options: ExportOptions): Account {
  const grading = gradingToExport(report, options);
  const skipped: Skipped[] = [];
  const files = grading.results.submissions.flatMap((result) => {
    const { id, student, status, entry = '' } = result;
    const isCode = (path: string): boolean =>
      languageOf(path, LANGUAGES) !== undefined || HEADER.test(path) || posix.extname(path) === posix.extname(entry);
    const own = readSubmission(report, grading, result).files.filter(({ path }) => isCode(path));
    const reason = status === 'graded' ? 'no stored files; grade again to restore them' : statusNames.en[status];
    if (own.length === 0) skipped.push({ id, name: student?.name, reason });
    return own.map((file) => ({ ...file, path: `${folderName(id)}/${file.path}` }));
  });
  writeTree(options.out, files);
  return { written: grading.results.submissions.length - skipped.length, notes: [], skipped, unmatchedRows: [] };
}

function writeFilled(original: string, { content, ...account }: Filled, { out }: ExportOptions): Account {
  keepOriginals(out, [original]);
  writeWhole(out, content, { durable: true });
  return account;
}

/** An id is anyone's text, so what a file system would read as more than a name is spelled `%XX`. */
function folderName(id: string): string {
  return id.replace(
    /[%/\\:*?"<>|\p{Cc}]|^\.|[. ]$/gu,
    (character) => `%${Buffer.from(character).toString('hex').toUpperCase()}`,
  );
}
