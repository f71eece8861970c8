import { sayReason } from '../core/messages/reasons.js';
import type { Grade, TestReport } from '../core/model/results.js';
import type { Grading } from '../store/grading.js';
import { readSubmission } from '../store/gradings.js';
import { exampleOf } from './example.js';
import { type Behaviour, groupByBehaviour, suspectTests } from './groups.js';
import { describeHardCoded } from './hard-coded/describe.js';
import type { Example, Insights } from './insights.js';
import { sharedMistakes } from './mistakes.js';
import { suspectZeros } from './zeros.js';

/** Groups the failing programs of a grading by what they do. It reads their stored evidence. */
export function behavioursIn(out: string, grading: Grading): Behaviour[] {
  return groupByBehaviour(failingGrades(out, grading));
}

/** What the evidence of a grading says about the class as a whole. It changes no grade, and is not stored. */
export function studyClass(out: string, grading: Grading, behaviours = behavioursIn(out, grading)): Insights {
  const results = new Map(grading.results.submissions.map((result) => [result.id, result]));
  const exampleAmong = (id: string, positions: readonly number[]): Example | undefined => {
    const result = results.get(id);
    // An open test is preferred, because it can be shown in class.
    const position = positions.find((at) => !result?.tests[at]?.hidden) ?? positions[0] ?? 0;
    const test = result && readSubmission(out, grading, result).grade.tests[position];
    return test && exampleOf(id, test);
  };
  return {
    mistakes: sharedMistakes(behaviours, grading.lookalikes ?? [], exampleAmong),
    suspects: suspectTests(behaviours, grading.results, (id, position) => exampleAmong(id, [position])),
    zeros: suspectZeros(grading.results.submissions, (result) => readSubmission(out, grading, result).grade),
    hardCoded: describeHardCoded(grading),
    formattingOnly: behaviours.flatMap(({ formattingOnly, ids }) => (formattingOnly ? ids : [])),
    doubts: (grading.doubts ?? []).map((doubt) => sayReason(doubt, '')),
  };
}

/** A test that the policy drops or credits is treated as passed, so it does not count as a mistake. */
function* failingGrades(out: string, grading: Grading): Generator<Grade> {
  for (const compact of grading.results.submissions) {
    if (compact.tests.every(({ verdict, policy }) => verdict === 'accepted' || policy)) continue;
    const { result, tests } = readSubmission(out, grading, compact).grade;
    yield { result, tests: tests.map((test) => (test.result.policy ? asPassed(test) : test)) };
  }
}

function asPassed({ result, preview, outcome }: TestReport): TestReport {
  return {
    result: { ...result, verdict: 'accepted' },
    preview,
    outcome: { ...outcome, verdict: 'accepted', findings: [], evidence: {} },
  };
}
