import { assembleReport, previewOf } from '../core/grade-submission.js';
import type { Isolation } from '../core/model/facts.js';
import type { SubmissionResult } from '../core/model/results.js';
import type { Suite, SuiteDraft } from '../core/model/suite.js';
import type { Intake } from '../lms/intake.js';
import type { Submission } from '../lms/submission.js';
import { applyPolicy, scoreUnderPolicy } from '../policy/decisions.js';
import type { Policy } from '../policy/read.js';
import { resultsDocument } from '../report/results-document.js';
import type { Given, GradedRecord, GradedTest, Grading } from '../store/gradings.js';
import type { Batch } from '../store/result-store.js';
import { publicIds } from '../suite/select.js';

interface Marking {
  readonly whole: SuiteDraft;
  readonly suite: Suite;
  readonly intake: Intake;
  readonly policy: Policy;
  readonly given: Given;
  readonly batch: Batch;
  readonly isolation: Isolation;
}

interface Marked {
  readonly result: SubmissionResult;
  readonly record?: GradedRecord;
  readonly reused: number;
}

/** Judges everyone who has a program, and derives every student's grade. */
export async function markClass(marking: Marking): Promise<Grading> {
  const { suite, intake, policy, batch, given } = marking;
  const marked = await batch.map(intake.submissions, async (submission) => {
    const { id, student } = submission;
    const { result, ...rest } = await mark(marking, submission);
    const named = Object.assign({ id }, student && { student }, result);
    return { result: applyPolicy(policy, named, submission), ...rest };
  });
  const reused = marked.reduce((total, each) => total + each.reused, 0);
  const results = marked.map(({ result }) => result);
  return {
    at: new Date().toISOString(),
    suitePath: suite.path,
    results: resultsDocument(suite, results, reused),
    tests: gradedTests(marking),
    records: marked.flatMap(({ record }) => record ?? []),
    given,
    reasons: [...policy.students].flatMap(([id, { reason }]) => (reason ? [{ id, reason }] : [])),
  };
}

async function mark({ suite, policy, batch, isolation }: Marking, submission: Submission): Promise<Marked> {
  const { id } = submission;
  const unrun = { isolation: null, rawScore: null, adjustments: [], score: null, maxScore: suite.points, tests: [] };
  if (submission.state === 'missing') return { result: { id, status: 'missing', ...unrun }, reused: 0 };
  if (submission.state === 'needs-review') {
    return { result: { id, status: 'needs-review', reason: submission.reason, ...unrun }, reused: 0 };
  }
  const program = await submission.read();
  const { judged, record, files, reused } = await batch.judge(id, program);
  const result = scoreUnderPolicy(
    policy,
    judged,
    (ruled) => assembleReport(suite, id, program, isolation, ruled).result,
  );
  return { result, record: { id, name: record, files }, reused };
}

function gradedTests({ whole, suite, batch }: Marking): GradedTest[] {
  const [ids, addresses] = [publicIds(whole.tests), batch.addresses()];
  return suite.tests.map((test) => ({
    id: test.id,
    publicId: ids.get(test.id) ?? test.id,
    hidden: test.hidden,
    preview: previewOf(test),
    ...(addresses.get(test.id) ?? { unit: '', index: 0 }),
  }));
}
