/**
 * What a student sees of an attempt before the grades are released: its grade on the open tests alone. It is graded
 * separately, because in the whole grade a hidden test can change the credit of an open one, a rule's result or the status.
 */
import * as z from 'zod';
import { gradeSubmission, gradeWithoutProgram } from '../../core/grade-submission.js';
import type { Host } from '../../core/host.js';
import { type Grade, type Status, TestPreviewSchema } from '../../core/model/results.js';
import type { Suite } from '../../core/model/suite.js';
import type { Upload } from '../../core/model/upload.js';
import type { RunTestsOptions } from '../../core/run/run-tests.js';
import { OutcomeSchema, SubmissionFieldsSchema, TestResultSchema } from '../../core/schemas.js';
import { publicIds, studentView } from '../../core/student-view.js';
import { loadValue } from '../data/files.js';

const ViewSchema = z.object({
  result: SubmissionFieldsSchema.extend({ tests: z.array(TestResultSchema) }),
  tests: z.array(z.object({ result: TestResultSchema, preview: TestPreviewSchema, outcome: OutcomeSchema })),
});

export async function openView(
  host: Host,
  suite: Suite,
  upload: Upload,
  whole: Grade,
  options: RunTestsOptions,
): Promise<Grade> {
  const ids = publicIds(suite.tests);
  const tests = suite.tests.filter(({ hidden }) => !hidden);
  if (tests.length === 0) {
    const unbuilt = studentView(whole, ids).tests.filter(({ outcome }) => outcome.findings[0]?.kind === 'build-failed');
    return { ...emptyView(suite, upload.id, 'graded'), tests: unbuilt.slice(0, 1) };
  }
  const open = await gradeSubmission(host, { ...suite, tests }, upload, {}, options);
  const view = studentView(open, ids);
  // Here the reason for a review is only about the student's own files, as it is in `aval check`.
  const reason = open.result.status === 'needs-review' ? open.result.reason : undefined;
  return { result: { ...view.result, reason }, tests: view.tests };
}

export function emptyView(suite: Pick<Suite, 'points'>, id: string, status: Status): Grade {
  const { result } = gradeWithoutProgram({ points: suite.points, groups: [], parts: [], tests: [] }, id, undefined, {});
  return { result: { ...result, status }, tests: [] };
}

export function loadView(data: string, hash: string): Grade {
  return loadValue(data, hash, ViewSchema);
}
