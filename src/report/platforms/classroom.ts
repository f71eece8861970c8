/** The result of a grading step in the format that GitHub Classroom's reporter reads: JSON, encoded in base64. */

import { describeParts } from '../../core/describe.js';
import { arithmeticMessages } from '../../core/messages/arithmetic.js';
import type { Locale } from '../../core/messages/catalogue.js';
import { platformMessages } from '../../core/messages/platforms.js';
import { verdictNames } from '../../core/messages/verdicts.js';
import type { Grade } from '../../core/model/results.js';
import { roundPoints, sum } from '../../core/score/points.js';
import { hasPenalty, pointsByTest } from '../../core/score/score.js';
import { visible } from '../../core/text/visible.js';
import type { PlatformReport } from './platform-report.js';

interface ClassroomTest {
  readonly name: string;
  readonly status: 'pass' | 'fail' | 'error';
  readonly score: number;
  readonly message?: string;
}

/** The result reaches the reporter in one environment variable, and Linux allows 128 KB for that. */
const MAX_LISTED_TESTS = 200;

export function classroomResult(locale: Locale, report: PlatformReport): string {
  const tests = testsOf(locale, report);
  const result = {
    version: 1,
    status: tests.find(({ status }) => status !== 'pass')?.status ?? 'pass',
    max_score: report.kind === 'graded' ? report.view.grade.result.maxScore : report.maxScore,
    tests: tests.map((test) => ({ ...test, line_no: 0 })),
  };
  return `${Buffer.from(JSON.stringify(result)).toString('base64')}\n`;
}

function testsOf(locale: Locale, report: PlatformReport): ClassroomTest[] {
  if (report.kind === 'graded') return gradedTests(locale, report.view.grade);
  const m = platformMessages[locale];
  // The reporter prints a message only with this status.
  const message = report.reason ? visible(report.reason[locale]) : m.notGraded;
  return [{ name: m.submission, status: 'error', score: 0, message }];
}

function gradedTests(locale: Locale, grade: Grade): ClassroomTest[] {
  const m = platformMessages[locale];
  const { tests } = grade.result;
  const total = grade.result.score ?? 0;
  if (tests.length > MAX_LISTED_TESTS) {
    const passed = tests.every(({ verdict }) => verdict === 'accepted') && !hasPenalty(grade.result);
    return [{ name: m.allTests, status: passed ? 'pass' : 'fail', score: total }];
  }
  const listed = pointsByTest(grade).map(
    ({ test: { result }, points }): ClassroomTest => ({
      name: visible(result.id),
      status: result.verdict === 'accepted' ? 'pass' : 'fail',
      score: points,
      message: verdictNames[locale][result.verdict],
    }),
  );
  for (const { id, title, label, status, points } of describeParts(grade.result, locale)) {
    const name = status ? visible(`${id}: ${label}`) : title;
    listed.push({ name, status: points < 0 ? 'fail' : 'pass', score: points });
  }
  const unfloored = roundPoints(sum(grade.result.parts.map(({ points }) => points ?? 0)));
  if (unfloored < 0) listed.push({ name: arithmeticMessages[locale].floor, status: 'pass', score: -unfloored });
  // Classroom adds up these rounded scores. The rounding error is added to the largest, so that the sum is the grade.
  const roundingError = total - sum(listed.map(({ score }) => score));
  const largest = listed.reduce((best, test) => (test.score > best.score ? test : best));
  return listed.map((test) => (test === largest ? { ...test, score: roundPoints(test.score + roundingError) } : test));
}
