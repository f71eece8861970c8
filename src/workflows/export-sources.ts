import { posix } from 'node:path';
import { LANGUAGES, languageOf } from '../core/languages/table.js';
import { statusNames } from '../core/messages/verdicts.js';
import { once } from '../core/once.js';
import { HEADER } from '../core/upload/names.js';
import type { ExportSummary, Skipped } from '../lms/gradebooks/summary.js';
import { writeTree } from '../node/files/write-tree.js';
import { type ExportOptions, gradingToExport } from '../report/exportable.js';
import { readSubmissionFiles } from '../store/gradings.js';

/**
 * Writes one folder for each student, with the code that was graded. Provided files, reports and data are left out. A
 * team's code is written once, so that its members do not look like copies of each other.
 */
export function exportSources(report: string, options: ExportOptions): ExportSummary {
  const grading = gradingToExport(report, options);
  const skipped: Skipped[] = [];
  const firstMembers = new Map<string, string>();
  const files = grading.results.submissions.flatMap((result) => {
    const { id, student, team, status } = result;
    const hash = team && grading.records.find((record) => record.id === id)?.files;
    const first = hash ? once(firstMembers, `${hash} ${team.id}`, () => id) : id;
    if (first !== id) {
      skipped.push({ id, name: student?.name, reason: `the team's code is under ${first}` });
      return [];
    }
    const extensions = (result.exercises ?? [result]).map(({ entry = '' }) => posix.extname(entry));
    const isCode = (path: string): boolean =>
      languageOf(path, LANGUAGES) !== undefined || HEADER.test(path) || extensions.includes(posix.extname(path));
    const own = readSubmissionFiles(report, grading.records, id).filter(({ path }) => isCode(path));
    const wasRun = status === 'graded' || status === 'pending';
    const reason = wasRun ? 'no stored files; grade again to restore them' : statusNames.en[status];
    if (own.length === 0) skipped.push({ id, name: student?.name, reason });
    return own.map((file) => ({ ...file, path: `${folderName(id)}/${file.path}` }));
  });
  writeTree(options.out, files);
  return { written: grading.results.submissions.length - skipped.length, notes: [], skipped, unmatchedRows: [] };
}

/** An id can hold any text, so characters that are special to a file system are escaped as `%XX`. */
function folderName(id: string): string {
  return id.replace(
    /[%/\\:*?"<>|\p{Cc}]|^\.|[. ]$/gu,
    (character) => `%${Buffer.from(character).toString('hex').toUpperCase()}`,
  );
}
