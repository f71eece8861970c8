import { type Judged, type Scoring, scoreTests } from '../judge/score.js';
import { sayFinding } from '../messages/findings.js';
import type { Isolation } from '../model/facts.js';
import { withoutRun } from '../model/outcome.js';
import type { Program } from '../model/program.js';
import type { SubmissionReport, TestPreview } from '../model/report.js';
import type { Test } from '../model/suite.js';
import { excerptOf } from '../text/excerpt.js';
import { once } from './session.js';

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
  const fault = judged.find(({ test, outcome }) => outcome.verdict === 'judge-error' && test.weight > 0)?.outcome
    .findings[0];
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
      const shown = result?.verdict === 'skipped' ? withoutRun('skipped', { kind: 'skipped' }) : outcome;
      return result ? [{ result, preview: previewOf(test), outcome: shown }] : [];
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
