import { InputError } from '../core/messages/errors.js';
import type { NamedFile } from '../core/model/program.js';
import { canvasNames, type FeedbackName, moodleName } from '../lms/feedback-names.js';
import type { ExportSummary, Skipped } from '../lms/gradebooks/summary.js';
import { isZip, listFolder, statOf } from '../node/files/read.js';
import { writeTree } from '../node/files/write-tree.js';
import { listZip } from '../node/uploads/listing.js';
import { feedbackPage } from '../report/html/feedback-page.js';
import { type ExportOptions, gradingToExport, refuseToOverwrite } from '../store/exportable.js';
import { readSubmission } from '../store/gradings.js';

export interface FeedbackOptions extends ExportOptions {
  readonly for: 'moodle' | 'canvas';
  /** Canvas's downloads, as zips or unpacked. For a student who is in several, the last one counts. */
  readonly like?: string | readonly string[];
}

const NOTES = {
  moodle: `aval assumes that the ids come from this assignment's Moodle download. Upload it with "Upload multiple feedback files in a zip", and check the names that Moodle lists.`,
  canvas:
    'Upload it with "Re-Upload Submissions". Canvas names each page after the file that the student handed in, so tell them to save it as feedback.html.',
} as const;

/** Packs the students' pages for an LMS's bulk upload. */
export async function exportFeedback(report: string, options: FeedbackOptions): Promise<ExportSummary> {
  if (!isZip(options.out)) throw new InputError(`${options.out}: give --out a name that ends in .zip`);
  const grading = gradingToExport(report, options);
  const nameOf = await namesFor(options);
  // Another kind of id, such as a team's number, may equal a Moodle participant id. That participant would then get
  // someone else's page.
  const { layouts = [], roster } = grading.given ?? {};
  if (options.for === 'moodle' && !options.force && !(roster && layouts.every((layout) => layout === 'Moodle'))) {
    throw new InputError(
      `${report}: its ids may not be Moodle's participant ids. Grade the LMS's own download with the grading worksheet as --roster, or say --force`,
    );
  }
  const files: NamedFile[] = [];
  const skipped: Skipped[] = [];
  for (const result of grading.results.submissions) {
    const named = nameOf(result);
    if ('reason' in named) skipped.push({ id: result.id, name: result.student?.name, reason: named.reason });
    else files.push({ ...named, content: Buffer.from(feedbackPage(grading, readSubmission(report, grading, result))) });
  }
  if (files.length === 0) {
    const example = skipped[0] ? ` (${skipped[0].id}: ${skipped[0].reason})` : '';
    throw new InputError(
      `${report}: no page can be addressed to its student${example}. Grade the LMS's own download, whose names hold the ids`,
    );
  }
  writeTree(options.out, files);
  const revealed = grading.feedback?.reveal ? ['These pages show the hidden tests in full.'] : [];
  return { written: files.length, skipped, notes: [NOTES[options.for], ...revealed], unmatchedRows: [] };
}

async function namesFor({ for: lms, like, out }: FeedbackOptions): Promise<FeedbackName> {
  if (lms === 'moodle') {
    if (like === undefined) return moodleName;
    throw new InputError('--like is only for Canvas: Moodle goes by the ids that the report has. Leave it out');
  }
  if (like === undefined)
    throw new InputError('Canvas takes feedback only under ids that its download holds. Add --like submissions.zip');
  const downloads = [like].flat().reverse();
  refuseToOverwrite(out, downloads);
  return canvasNames((await Promise.all(downloads.map(namesInDownload))).flat());
}

async function namesInDownload(download: string): Promise<string[]> {
  if (statOf(download)?.isDirectory()) return listFolder(download).map(({ name }) => name);
  const zip = await listZip(download);
  zip.close();
  return zip.files.map(({ path }) => path);
}
