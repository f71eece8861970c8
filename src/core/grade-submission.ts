import { sayFinding } from './messages/findings.js';
import type { Isolation } from './model/facts.js';
import { asScored } from './model/outcome.js';
import type { Program } from './model/program.js';
import type { SubmissionReport, TestPreview } from './model/report.js';
import type { Test } from './model/suite.js';
import { once } from './once.js';
import { type Judged, type Scoring, scoreTests, voidsScore } from './score/test-results.js';
import { excerptOf } from './text/excerpt.js';

const previews = new WeakMap<Test, TestPreview>();

/** Scores a program's outcomes, and puts them with what is needed to show them. */
export function assembleReport(
  suite: Scoring,
  id: string,
  program: Program,
  isolation: Isolation,
  judged: readonly Judged[],
): SubmissionReport {
  const { rawScore, maxScore, ...score } = scoreTests(suite, judged);
  const fault = judged[score.tests.findIndex(voidsScore(suite))]?.outcome.findings[0];
  return {
    result: {
      id,
      status: rawScore === null ? 'judge-error' : 'graded',
      ...(fault && { reason: sayFinding(fault, 'en') }),
      isolation,
      language: program.language.id,
      entry: program.entry,
      rawScore,
      adjustments: [],
      score: rawScore,
      maxScore,
      ...score,
    },
    tests: judged.flatMap(({ test, outcome }, index) => {
      const result = score.tests[index];
      return result ? [{ result, preview: previewOf(test), outcome: asScored(outcome, result.verdict) }] : [];
    }),
  };
}

export function previewOf(test: Test): TestPreview {
  return once(previews, test, () => ({
    ...(test.task.kind === 'plain' && { input: excerptOf(test.task.input), expected: excerptOf(test.task.expected) }),
    ...(test.task.kind === 'interactive' && { input: excerptOf(test.task.input) }),
    ...(test.args.length > 0 && { args: test.args }),
    ...(test.hint !== undefined && { hint: test.hint }),
  }));
}
