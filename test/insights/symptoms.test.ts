import { expect, test } from 'vitest';
import type { Violation } from '../../src/core/kinds/mastermind/model.js';
import type { Finding } from '../../src/core/model/finding.js';
import { type Outcome, withoutRun } from '../../src/core/model/outcome.js';
import type { Verdict } from '../../src/core/model/verdict.js';
import { causesOf, failsOnlyOnFormatting } from '../../src/insights/symptoms.js';

const outcome = (verdict: Verdict, ...findings: Finding[]): Outcome => ({
  ...withoutRun('skipped', { kind: 'skipped' }),
  verdict,
  findings,
});
const violated = (violation: Violation, turn: number) =>
  outcome('protocol-violation', { kind: 'violation', violation, turn, remaining: 1, length: 4, digits: 6 });

test('a program fails only on formatting when every one of its failures is about formatting', () => {
  const spaces = outcome('wrong-answer', { kind: 'only-form', aspects: ['spaces'] });
  expect(failsOnlyOnFormatting([outcome('accepted'), spaces, outcome('skipped')])).toBe(true);
  expect(failsOnlyOnFormatting([spaces, outcome('wrong-answer')])).toBe(false);
  expect(failsOnlyOnFormatting([outcome('accepted')])).toBe(false);
});

test('a violation is one cause on any turn, and a judge error is not a cause', () => {
  const outcomes = [
    violated('stalled', 1),
    violated('early-exit', 2),
    outcome('judge-error'),
    violated('early-exit', 5),
  ];
  expect(causesOf(outcomes).map(({ title, tests }) => [title, tests])).toEqual([
    ['Ends before the game is over', [1, 3]],
    ['Waits for a reply with no guess sent', [0]],
  ]);
});
