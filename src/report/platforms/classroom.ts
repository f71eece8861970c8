/** The result of a grading step, as GitHub Classroom's reporter reads it: JSON in base64. */

import type { Locale } from '../../core/messages/catalogue.js';
import { platformMessages } from '../../core/messages/platforms.js';
import { verdictNames } from '../../core/messages/verdicts.js';
import type { SubmissionReport } from '../../core/model/report.js';
import { roundPoints } from '../../core/score/points.js';
import { visible } from '../../core/text/visible.js';
import { type Attempt, sharesOf } from './attempt.js';

interface ClassroomTest {
  readonly name: string;
  readonly status: 'pass' | 'fail' | 'error';
  readonly score: number;
  readonly message?: string;
}

/** The result reaches the reporter in one environment variable, and Linux allows 128 KB for that. */
const LISTED_TESTS = 200;

export function classroomResult(locale: Locale, attempt: Attempt): string {
  const tests = testsOf(locale, attempt);
  const result = {
    version: 1,
    status: tests.find(({ status }) => status !== 'pass')?.status ?? 'pass',
    max_score: attempt.kind === 'graded' ? attempt.view.report.result.maxScore : attempt.maxScore,
    tests: tests.map((test) => ({ ...test, line_no: 0 })),
  };
  return `${Buffer.from(JSON.stringify(result)).toString('base64')}\n`;
}

function testsOf(locale: Locale, attempt: Attempt): ClassroomTest[] {
  if (attempt.kind === 'graded') return gradedTests(locale, attempt.view.report);
  const m = platformMessages[locale];
  // The reporter prints a message only with this status.
  const message = attempt.kind === 'refused' ? visible(attempt.reason[locale]) : m.notGraded;
  return [{ name: m.submission, status: 'error', score: 0, message }];
}

function gradedTests(locale: Locale, report: SubmissionReport): ClassroomTest[] {
  const m = platformMessages[locale];
  const { efficiency, tests } = report.result;
  const total = report.result.score ?? 0;
  if (tests.length > LISTED_TESTS) {
    const passed = tests.every(({ verdict }) => verdict === 'accepted');
    return [{ name: m.allTests, status: passed ? 'pass' : 'fail', score: total }];
  }
  const listed = sharesOf(report).map(
    ({ test: { result }, points }): ClassroomTest => ({
      name: visible(result.id),
      status: result.verdict === 'accepted' ? 'pass' : 'fail',
      score: points,
      message: verdictNames[locale][result.verdict],
    }),
  );
  if (efficiency) listed.push({ name: m.efficiency, status: 'pass', score: efficiency.points });
  // Classroom's grade is the sum of these, so the largest takes up what rounding each of them has lost.
  const lost = total - listed.reduce((sum, { score }) => sum + score, 0);
  const largest = listed.reduce((best, test) => (test.score > best.score ? test : best));
  return listed.map((test) => (test === largest ? { ...test, score: roundPoints(test.score + lost) } : test));
}
