/**
 * What a student sees of an attempt before the grades are released: its grade on the open tests alone. It is graded
 * separately, because in the whole grade a hidden test can change the credit of an open one, a rule's result or the status.
 */
import * as z from 'zod';
import { gradeSubmission, gradeWithoutProgram } from '../../core/grade-submission.js';
import type { Host } from '../../core/host.js';
import { gradesByExercise } from '../../core/model/exercises.js';
import { type Grade, type Status, TestPreviewSchema } from '../../core/model/results.js';
import type { Suite } from '../../core/model/suite.js';
import type { Upload } from '../../core/model/upload.js';
import type { RunTestsOptions } from '../../core/run/run-tests.js';
import { OutcomeSchema, SubmissionFieldsSchema, TestResultSchema } from '../../core/schemas.js';
import { publicIds, studentView } from '../../core/student-view.js';
import { loadValue } from '../data/files.js';

const GradeSchema = z.object({
  result: SubmissionFieldsSchema.extend({ tests: z.array(TestResultSchema) }),
  tests: z.array(z.object({ result: TestResultSchema, preview: TestPreviewSchema, outcome: OutcomeSchema })),
});

const ViewSchema = GradeSchema.extend({ unbuilt: z.array(GradeSchema) });

export interface OpenView extends Grade {
  /** For each exercise that has no open test and does not build, a grade that has only the compiler's message. */
  readonly unbuilt: readonly Grade[];
}

export async function openView(
  host: Host,
  suite: Suite,
  upload: Upload,
  whole: Grade,
  options: RunTestsOptions,
): Promise<OpenView> {
  const ids = publicIds(suite.tests);
  const blank = emptyView(suite, upload.id, 'graded');
  const unbuilt = gradesByExercise(studentView(whole, ids)).flatMap(({ result: { exercises }, tests }) => {
    const failed = tests.find(({ outcome }) => outcome.findings.some(({ kind }) => kind === 'build-failed'));
    if (!failed || tests.some(({ result }) => !result.hidden)) return [];
    return { result: { ...blank.result, exercises }, tests: [failed] };
  });
  const tests = suite.tests.filter(({ hidden }) => !hidden);
  if (tests.length === 0) return { ...blank, unbuilt };
  const open = await gradeSubmission(host, { ...suite, tests }, upload, {}, options);
  const view = studentView(open, ids);
  // Here the reason for a review is only about the student's own files, as it is in `aval check`.
  const reason = open.result.status === 'needs-review' ? open.result.reason : undefined;
  return { result: { ...view.result, reason }, tests: view.tests, unbuilt };
}

export function emptyView({ points }: Pick<Suite, 'points'>, id: string, status: Status): OpenView {
  const { result } = gradeWithoutProgram({ points, groups: [], parts: [], tests: [] }, id, undefined, {});
  return { result: { ...result, status }, tests: [], unbuilt: [] };
}

export function loadView(data: string, hash: string): OpenView {
  return loadValue(data, hash, ViewSchema);
}
