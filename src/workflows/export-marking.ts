import { join } from 'node:path';
import { count } from '../core/messages/catalogue.js';
import { InputError } from '../core/messages/errors.js';
import type { SubmissionScore } from '../core/model/results.js';
import { type ExportSummary, whyNoGrade } from '../lms/gradebooks/summary.js';
import { markedClassOf, needsMarking, takesMarks } from '../marks/marked-class.js';
import { checkMarkerName } from '../marks/marker-name.js';
import type { MarkedClass } from '../marks/model.js';
import { changedMarks } from '../marks/read.js';
import { headerWithScale } from '../marks/stale-sheet.js';
import { statOf } from '../node/files/read.js';
import { writeAtomically } from '../node/files/write.js';
import { serializeCsv } from '../report/grades-csv.js';
import { currentGrading } from '../store/gradings.js';
import type { Work } from '../store/marking.js';

export interface MarkingOptions {
  readonly markers: readonly string[];
  /** A folder. */
  readonly out: string;
  readonly onWarning?: (warning: string) => void;
}

/** Divides the work that is still to be marked among the markers, and writes a sheet for each. A team has one row. */
export function exportMarking(report: string, { markers, out, onWarning }: MarkingOptions): ExportSummary {
  const grading = currentGrading(report);
  const marked = markedClassOf(report, grading);
  const paths = sheetPaths(markers, out);
  for (const path of changedMarks(report, grading))
    onWarning?.(
      `${path} is not in the last grading, so these sheets may repeat its students. Grade again with --marks first`,
    );
  const { submissions } = grading.results;
  const open = new Map(submissions.filter(needsMarking).map((result) => [result.id, result]));
  const rows = marked.works.flatMap((work) => {
    const [first] = work.ids.flatMap((id) => open.get(id) ?? []);
    return first ? [rowOf(first, work, marked)] : [];
  });
  if (rows.length === 0) throw new InputError(`${report}: no submission is waiting for marks`);
  const criteria = marked.rubric.map((each) => (marked.rescaled?.includes(each.id) ? headerWithScale(each) : each.id));
  const header = ['id', 'student', ...criteria, 'comment', 'files'];
  const notes = paths.map((path, at) => {
    const own = rows.filter((_, index) => index % paths.length === at);
    writeAtomically(path, serializeCsv([header, ...own]));
    return `${path}: ${count(own.length, 'submission')}.`;
  });
  const done = submissions.filter((result) => takesMarks(result) && !open.has(result.id)).length;
  const skipped = submissions
    .filter((result) => !takesMarks(result))
    .map((result) => ({ id: result.id, name: result.student?.name, reason: whyNotMarked(result) }));
  const scales = marked.rubric.map(({ id, points }) => `${id} from 0 to ${points}`);
  return {
    written: open.size,
    notes: [
      ...notes,
      ...(done > 0 ? [`Already marked, and in no sheet: ${count(done, 'student')}.`] : []),
      `Mark ${scales.join(', ')}. Then run "aval grade" again, with --marks ${out}`,
    ],
    skipped,
    unmatchedRows: [],
  };
}

function sheetPaths(markers: readonly string[], out: string): string[] {
  if (markers.length === 0) throw new InputError('--markers needs at least one name, as in --markers m1,m2');
  if (statOf(out)?.isFile()) throw new InputError(`${out}: this is a file. Give --out a folder for the sheets`);
  return markers.map((marker, at) => {
    checkMarkerName(marker);
    if (markers.findIndex((other) => other.toLowerCase() === marker.toLowerCase()) < at)
      throw new InputError(`--markers names "${marker}" twice`);
    const path = join(out, `${marker}.csv`);
    if (statOf(path)) throw new InputError(`${path}: already exists, and may hold marks. Give --out a new folder`);
    return path;
  });
}

/** A criterion that already has a mark for these files keeps it, so that nobody gives it another. */
function rowOf(result: SubmissionScore, { files }: Work, { rubric }: MarkedClass): (string | number | undefined)[] {
  const { id, student, parts, outdatedMarks } = result;
  const marks = rubric.map((criterion) =>
    outdatedMarks ? undefined : parts.find((part) => part.id === criterion.id)?.rubric?.mark,
  );
  return [id, student?.name, ...marks, undefined, files];
}

function whyNotMarked(result: SubmissionScore): string {
  return result.adjustments[0]?.kind === 'set' ? 'the policy sets the grade' : whyNoGrade(result);
}
