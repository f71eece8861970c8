import { mapLazily } from '../core/map-lazily.js';
import { InputError } from '../core/messages/errors.js';
import type { CompactResult } from '../core/model/compact-result.js';
import { canvasNames, type FeedbackName, moodleNames, worksheetNames } from '../lms/feedback-names.js';
import { type ExportSummary, type Skipped, whyNoGrade } from '../lms/gradebooks/summary.js';
import { CANVAS } from '../lms/layouts/canvas.js';
import { moodle } from '../lms/layouts/moodle.js';
import { findColumn, GROUP } from '../lms/people-columns.js';
import { readRoster } from '../lms/roster.js';
import { isOwnerInDoubt } from '../lms/submission.js';
import { type Authors, authorsOf } from '../lms/teams/authors.js';
import { asWorksheet } from '../lms/worksheet.js';
import { isZip, listFolder, statOf } from '../node/files/read.js';
import { writeZip } from '../node/files/write-tree.js';
import { listZip } from '../node/uploads/listing.js';
import { type ExportOptions, gradingToExport, isFromSite, refuseToOverwrite } from '../report/exportable.js';
import { authorsPage } from '../report/team-page.js';
import type { Grading } from '../store/grading.js';

export interface FeedbackOptions extends ExportOptions {
  readonly for: 'moodle' | 'canvas';
  /**
   * For Canvas, its downloads, as zips or unpacked. For a student who is in several, the last one counts. For Moodle, the
   * grading worksheet, if the report is not from Moodle's download.
   */
  readonly like?: string | readonly string[];
}

type NameOptions = Pick<FeedbackOptions, 'force'> & { readonly like: readonly string[] };

const NOTES = {
  download: "aval assumes that the ids come from this assignment's Moodle download.",
  worksheet: 'Upload it only to the assignment of that worksheet. It must not be a team assignment.',
  moodle: `Upload it with "Upload multiple feedback files in a zip", and check the names that Moodle lists. Upload the grades first: after this zip, Moodle treats every earlier worksheet as out of date.`,
  canvas:
    'Upload it with "Re-Upload Submissions". Canvas names each page after the file that the student handed in, so tell them to save it as feedback.html.',
} as const;

/** Packs the students' pages for an LMS's bulk upload. */
export async function exportFeedback(report: string, options: FeedbackOptions): Promise<ExportSummary> {
  if (!isZip(options.out)) throw new InputError(`${options.out}: give --out a name that ends in .zip`);
  const grading = gradingToExport(report, options);
  const { submissions } = grading.results;
  const like = [options.like ?? []].flat();
  refuseToOverwrite(options.out, like);
  const isForMoodle = options.for === 'moodle';
  const nameOf = await (isForMoodle ? namesForMoodle : namesForCanvas)(report, grading, { ...options, like });
  // The LMS knows nothing of teams that came from another source.
  const knowsTeams = grading.given?.layouts?.includes(isForMoodle ? moodle.name : CANVAS);
  const pages = authorsOf(knowsTeams ? submissions : submissions.map((result) => ({ ...result, team: undefined })));
  const byPath = new Map<string, Authors<CompactResult>>();
  const skipped: Skipped[] = [];
  for (const authors of pages) {
    const obstacle = obstacleTo(grading, authors);
    const named = obstacle ? { reason: obstacle } : nameOf(authors);
    if ('path' in named) byPath.set(named.path, authors);
    else skipped.push(...authors.members.map(({ id, student }) => ({ id, name: student?.name, reason: named.reason })));
  }
  if (byPath.size === 0) {
    const example = skipped[0] ? ` (${skipped[0].id}: ${skipped[0].reason})` : '';
    const advice = isForMoodle && like.length > 0 ? '' : ". Grade the LMS's own download, whose names hold the ids";
    throw new InputError(`${report}: no page can be addressed to its student${example}${advice}`);
  }
  const files = mapLazily([...byPath], ([path, authors]) => ({
    path,
    content: Buffer.from(authorsPage(report, grading, authors)),
  }));
  writeZip(options.out, files);
  const notes = [
    ...(isForMoodle ? [like.length > 0 ? NOTES.worksheet : NOTES.download] : []),
    NOTES[options.for],
    ...(pages.some(({ team }) => team) ? ['A team has one page, which all its members get.'] : []),
    ...(grading.feedback?.reveal ? ['These pages show the hidden tests in full.'] : []),
  ];
  return { written: submissions.length - skipped.length, skipped, notes, unmatchedRows: [] };
}

/** Why these authors must get no page, whatever the LMS. */
function obstacleTo({ records }: Grading, { members }: Authors): string | undefined {
  const doubted = members.find((each) => isOwnerInDoubt(each) || (each.status === 'pending' && each.score === null));
  if (doubted) return whyNoGrade(doubted);
  const programs = new Set(members.map(({ id }) => records.find((record) => record.id === id)?.files));
  return programs.size > 1 ? 'a team shares one page, but its members were graded on different files' : undefined;
}

/** Another kind of id may equal one of Moodle's. That participant or group would then get someone else's page. */
async function requireMoodleIds(report: string, grading: Grading): Promise<void> {
  const { layouts = [], roster } = grading.given ?? {};
  if (!roster || layouts.some((layout) => layout !== moodle.name)) {
    const orLike = layouts.includes(moodle.name) ? '' : ', or add --like WORKSHEET';
    throw new InputError(
      `${report}: its ids may not be Moodle's participant ids. Grade the LMS's own download with the grading worksheet as --roster${orLike}, or say --force`,
    );
  }
  // The first release stored no teams.
  const worksheet = !hasTeams(grading) && statOf(roster) && asWorksheet(await readRoster(roster));
  if (worksheet && findColumn(worksheet, GROUP) >= 0) {
    throw new InputError(
      `${report}: it has no teams, but ${roster} is the worksheet of a team assignment. Grade again. If the download has a folder for each student, say --force`,
    );
  }
}

function hasTeams({ results }: Grading): boolean {
  return results.submissions.some(({ team, reason }) => team || reason?.kind === 'uncertain-team');
}

async function namesForMoodle(report: string, grading: Grading, { like, force }: NameOptions): Promise<FeedbackName> {
  const isDownload = grading.given?.layouts?.includes(moodle.name) ?? false;
  const [worksheet, ...others] = like;
  if (worksheet === undefined) {
    if (isFromSite(grading))
      throw new InputError(`${report}: a course's site does not know Moodle's participant ids. Add --like WORKSHEET`);
    if (!force) await requireMoodleIds(report, grading);
    return moodleNames(hasTeams(grading) && isDownload);
  }
  if (isDownload) throw new InputError(`${report} already has the ids of Moodle's download. Leave out --like`);
  if (others.length > 0) throw new InputError('For Moodle, give --like once, with the grading worksheet');
  return worksheetNames(worksheet, grading.results, force);
}

async function namesForCanvas(report: string, grading: Grading, { like }: NameOptions): Promise<FeedbackName> {
  if (like.length === 0 && isFromSite(grading)) {
    throw new InputError(
      `${report}: Canvas takes feedback files only for work that was handed in there. Students read these pages on the site`,
    );
  }
  if (like.length === 0)
    throw new InputError('Canvas takes feedback only under ids that its download holds. Add --like submissions.zip');
  const names = await Promise.all(like.toReversed().map(namesInDownload));
  return canvasNames(names.flat(), grading.results.submissions);
}

async function namesInDownload(download: string): Promise<string[]> {
  if (statOf(download)?.isDirectory()) return listFolder(download).map(({ name }) => name);
  const zip = await listZip(download);
  zip.close();
  return zip.files.map(({ path }) => path);
}
