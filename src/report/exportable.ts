import { count } from '../core/messages/catalogue.js';
import { InputError, JudgeError } from '../core/messages/errors.js';
import { listed } from '../core/text/listed.js';
import { SITE_LAYOUT } from '../lms/layouts/layout.js';
import { changedMarks, marksFilesOf } from '../marks/read.js';
import { isSameFile } from '../node/files/read.js';
import { splitSheetPath } from '../node/files/sheet.js';
import { type Grading, policiesOf } from '../store/grading.js';
import { currentGrading } from '../store/gradings.js';
import { unreportedSince } from '../store/unreported.js';

export interface ExportOptions {
  readonly out: string;
  /** Exports even if there are judge errors. Those students get no grade. */
  readonly force?: boolean;
  readonly onWarning?: (warning: string) => void;
}

/** The current grading. Without `force`, it throws if the grading covers only some tests or has judge errors. */
export function gradingToExport(report: string, { out, force, onWarning }: ExportOptions): Grading {
  const grading = currentGrading(report);
  const { sources = [], roster, tests } = grading.given ?? {};
  refuseToOverwrite(out, [...sources, roster, ...policiesOf(grading.given), ...marksFilesOf(report, grading.given)]);
  for (const warning of warningsOnMarks(report, grading)) onWarning?.(warning);
  if (unreportedSince(report) !== undefined) {
    onWarning?.(
      `${report}: the last command stopped before it reported which grades changed. Run it again to see them`,
    );
  }
  if (tests && !force) {
    throw new InputError(
      `${report}: these grades cover only --test ${tests.join(' ')}. Grade again on all the tests, or export them with --force`,
    );
  }
  const failed = grading.results.submissions.filter(({ status, score }) => status === 'judge-error' && score === null);
  if (force || failed.length === 0) return grading;
  const ids = listed(failed.map(({ id }) => id));
  throw new JudgeError(
    `${report}: a judge error leaves ${count(failed.length, 'student')} with no grade (${ids}). Fix its cause and grade again, or export the others with --force`,
  );
}

export function isFromSite({ given }: Grading): boolean {
  return given?.layouts?.includes(SITE_LAYOUT) ?? false;
}

function warningsOnMarks(report: string, grading: Grading): string[] {
  const changed = changedMarks(report, grading);
  const outdated = grading.results.submissions.flatMap(({ id, outdatedMarks }) => (outdatedMarks ? id : []));
  return [
    changed.length > 0 &&
      `${listed(changed)} changed after the last grading, or was not given to it. This export lacks those marks. To use them, run "aval grade" with --marks first`,
    outdated.length > 0 &&
      `the files of ${listed(outdated, 20)} changed after they were marked. Their grades use the old marks, which need another look`,
  ].filter((warning) => warning !== false);
}

export function refuseToOverwrite(out: string, inputs: readonly (string | undefined)[]): void {
  if (!inputs.some((path) => path !== undefined && isSameFile(splitSheetPath(path).file, out))) return;
  throw new InputError(
    `${out}: this is the downloaded file, or another that aval reads and never changes. Give --out another name`,
  );
}
