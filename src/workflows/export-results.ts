import { automaticPoints } from '../core/kinds/rubric/kind.js';
import { InputError, JudgeError } from '../core/messages/errors.js';
import { ReviewError, sayReason } from '../core/messages/reasons.js';
import { withoutRubric } from '../core/score/score.js';
import { publicIds, studentView } from '../core/student-view.js';
import { type LocalUpload, readUpload } from '../node/uploads/read-upload.js';
import type { PlatformReport } from '../report/platforms/platform-report.js';
import { loadSuite } from '../suite/load.js';
import type { RunOptions } from '../suite/run-options.js';
import { checkUpload } from './check.js';

/** Grades one student's upload on all the tests of a suite, for Gradescope or GitHub Classroom. */
export async function gradeForPlatform(
  suite: string,
  path: string | undefined,
  options: RunOptions,
): Promise<PlatformReport> {
  const draft = await loadSuite(suite, options);
  const maxScore = automaticPoints(draft);
  let upload: LocalUpload | undefined;
  try {
    upload = await readUpload(path, draft);
    // `results` is left out because it shows the hidden tests in full.
    const { results, grade, ...view } = await checkUpload(
      draft,
      upload,
      { ...options, hidden: true, reveal: true },
      { wholeGrade: true },
    );
    const { id, status, reason } = grade.result;
    if (status === 'judge-error')
      return { kind: 'judge-error', detail: reason ? sayReason(reason, id) : 'a test met a judge error', maxScore };
    // A platform gets only the points that aval gives by itself. The staff mark the rubric there.
    const automatic = { ...grade, result: withoutRubric(grade.result) };
    return {
      kind: 'graded',
      view: { ...view, grade: studentView(automatic, publicIds(draft.tests)) },
      scoredTogether: new Set(draft.groups.filter(({ scoring }) => scoring !== 'sum').map(({ name }) => name)),
    };
  } catch (error) {
    // The upload is in order and may deserve full marks, so it gets no grade until the staff decide.
    if (error instanceof ReviewError && ['unchecked-rule', 'unchecked-memory'].includes(error.reason.kind))
      return { kind: 'judge-error', detail: error.message, reason: error.text, maxScore };
    if (error instanceof (upload ? ReviewError : InputError)) return { kind: 'refused', reason: error.text, maxScore };
    if (error instanceof JudgeError) return { kind: 'judge-error', detail: error.message, maxScore };
    throw error;
  }
}
