import { describePartChecks, kindFieldsOf, sayFindings } from '../../core/describe.js';
import { reasonOf } from '../../core/messages/reasons.js';
import type { CompactResult } from '../../core/model/compact-result.js';
import { entriesOf, missingExercises } from '../../core/model/exercises.js';
import type { Outcome } from '../../core/model/outcome.js';
import type { SubmissionScore, TestReport } from '../../core/model/results.js';
import { once } from '../../core/once.js';
import { countPassed } from '../../core/score/test-results.js';
import type { Insights } from '../../insights/insights.js';
import type { Grading } from '../../store/grading.js';
import type { StoredSubmission } from '../../store/gradings.js';
import { arithmeticOf } from '../arithmetic.js';
import { shownComments } from '../marker-comments.js';
import { type StaffFacts, sayStaffFacts } from '../staff-facts.js';
import { isLostWithGroup } from '../test-notes.js';
import type { ClassCheck, ClassData, Row, StudentEvidence } from './class-data.js';
import { renderDocument } from './document.js';
import { SIGNS } from './signs.js';
import { sourceFiles } from './source-files.js';
import { studentNamer } from './student-names.js';

/** A student's result, with the names of their feedback page and their evidence file. */
export interface StudentFiles extends Pick<Row, 'page' | 'evidence'> {
  readonly result: CompactResult;
}

/** The instructor's page. It contains one row of data for each student, and its script renders the content. */
export function classPage(
  grading: Grading,
  insights: Insights,
  students: readonly StudentFiles[],
  later: Pick<ClassData, 'similarity'> = {},
): string {
  const { suite, submissions } = grading.results;
  const scoredTests = submissions.find(({ tests }) => tests.length > 0)?.tests;
  const nameOf = studentNamer(submissions);
  const times = new Map(grading.times?.map((each) => [each.id, each]));
  const reasons = new Map(grading.reasons?.map(({ id, reason }) => [id, reason]));
  const data: ClassData = {
    title: suite.title ?? suite.name,
    at: grading.at,
    maxScore: submissions[0]?.maxScore ?? 0,
    revealed: grading.feedback?.reveal ?? false,
    chosen: grading.given?.tests,
    tests: grading.tests.map(({ id, hidden, preview }, at) => ({
      id,
      hidden,
      preview,
      policy: scoredTests?.[at]?.policy,
    })),
    checks: checksOf(submissions),
    exercises: (submissions.find(({ exercises }) => exercises)?.exercises ?? []).map(({ id }) => ({
      id,
      missing: submissions.filter((result) => missingExercises(result).includes(id)).map((result) => result.id),
    })),
    rows: students.map((student) => {
      const { id } = student.result;
      return rowOf(student, nameOf(student.result), { times: times.get(id), reason: reasons.get(id) });
    }),
    insights,
    ...later,
    wrongDespiteFullMarks: (grading.counterexamples ?? []).filter((each) => each.despiteFullMarks).map(({ id }) => id),
  };
  return renderDocument(
    { locale: 'en', title: `${data.title}: class report`, style: 'class-style.css', script: 'class-script.js', data },
    <>
      <noscript>This page needs JavaScript. The grades are also in grades.csv, beside it.</noscript>
      <div id="report" />
    </>,
  );
}

/** The evidence is written as a script, because a page opened from a disk is not allowed to fetch a data file. */
export function evidenceScript(name: string, grading: Grading, { grade, files }: StoredSubmission): string {
  const { result, tests } = grade;
  const test = grading.counterexamples?.find(({ id }) => id === result.id)?.test;
  const sources = sourceFiles(files, entriesOf(result));
  const evidence: StudentEvidence = {
    result,
    arithmetic: arithmeticOf(result, 'en'),
    checks: describePartChecks(result, 'en'),
    outcomes: tests.map(withoutExpectedStdout),
    explanations: tests.map(({ outcome }) => sayFindings(outcome)),
    files: sources,
    comments: shownComments(result, sources, 'en'),
    counterexample: test && { test, explanations: sayFindings(test.outcome) },
  };
  return `receiveEvidence(${JSON.stringify(name)}, ${JSON.stringify(evidence)});\n`;
}

function checksOf(submissions: readonly SubmissionScore[]): ClassCheck[] {
  const checks = new Map<string, { id: string; title: string; failed: string[]; checked: number }>();
  for (const result of submissions) {
    for (const { id, title, status } of describePartChecks(result, 'en')) {
      const check = once(checks, id, () => ({ id, title, failed: [], checked: 0 }));
      if (status !== 'skipped') check.checked++;
      if (status === 'failed') check.failed.push(result.id);
    }
  }
  return [...checks.values()];
}

function rowOf({ result, page, evidence }: StudentFiles, name: string, facts: StaffFacts): Row {
  const { id, student = {}, status, score, outdatedMarks, tests } = result;
  const signs = tests.map(({ verdict }) => SIGNS[verdict]).join('');
  return {
    id,
    name,
    student,
    status,
    reason: reasonOf(result),
    facts: sayStaffFacts(result, facts),
    score,
    outdatedMarks,
    ...countPassed(tests),
    signs,
    lost: tests.flatMap((test, at) => (isLostWithGroup(test) ? [at] : [])),
    ...kindFieldsOf(result),
    page,
    evidence,
  };
}

/** Leaves out a correct output that equals the expected one, because the class page already has that text. */
function withoutExpectedStdout({ outcome, preview }: TestReport): Outcome {
  const { stdout, ...evidence } = outcome.evidence;
  return outcome.verdict === 'accepted' && stdout?.text === preview.expected?.text ? { ...outcome, evidence } : outcome;
}
