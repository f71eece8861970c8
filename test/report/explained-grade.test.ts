import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { TestResult } from '../../src/core/model/results.js';
import { lmsComment } from '../../src/report/lms-comment.js';
import { sayStaffFacts } from '../../src/report/staff-facts.js';
import { noteOnTest } from '../../src/report/test-notes.js';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { fixture } from '../support/judge.js';
import { gradePolicyClass, pageOf, textOf, withResults } from './html/sample-class.js';

let sample: Awaited<ReturnType<typeof gradePolicyClass>>;
beforeAll(async () => {
  sample = await gradePolicyClass();
});
afterAll(() => sample.remove());

const resultOf = (id: string) =>
  sample.grading.results.submissions.find((each) => each.id === id) ?? expect.unreachable();

test.each<[Partial<TestResult>, string]>([
  [{ verdict: 'accepted', credit: 1 }, ''],
  [{ verdict: 'wrong-answer', credit: 0 }, ''],
  [{ verdict: 'partial', credit: 0.5 }, ''],
  [{ verdict: 'accepted', credit: 0, weight: 0 }, ''],
  [{ verdict: 'accepted', credit: 0 }, 'its group counts only if all of it passes'],
  [{ verdict: 'partial', credit: 0 }, 'its group counts only if all of it passes'],
  [{ verdict: 'accepted', credit: 0.5 }, 'each test of its group gets the lowest credit in the group'],
  [{ verdict: 'wrong-answer', credit: 0, weight: 0, policy: 'dropped' }, 'does not count'],
  [{ verdict: 'wrong-answer', credit: 1, policy: 'credited' }, 'credited to everyone'],
  [{ credit: 0, policy: 'credited' }, 'credited to everyone; its group counts only if all of it passes'],
])('the note on %j is "%s"', (fields, note) => {
  const [, , ordinary = expect.unreachable()] = resultOf('s1').tests;
  expect(noteOnTest({ ...ordinary, ...fields }, 'en')).toBe(note);
});

test('a student who fails only hidden tests is told how many on their page', () => {
  expect(textOf(sample.out, 's2')).toMatch(/Passed 3 of 5 tests\. 1 test lost points .* 2 hidden tests failed\./);
});

test('check --hidden says how many hidden tests failed', async () => {
  const suite = readFileSync(fixture('report-policy/suite.yaml'), 'utf8').replace(/.*name: (mistaken|unfair).*\n/g, '');
  const args = [folderWith({ 'suite.yaml': suite }), fixture('report-policy/class/s2.py'), '--hidden', '--locale=en'];
  const { stdout } = await aval(['check', ...args]);
  expect(stdout).toContain('2 hidden tests failed.');
  expect(stdout).toContain('1 test lost points only because');
});

test('a late zero has no sign', () => {
  const { lateness } = resultOf('s1');
  const zero = { ...resultOf('s3'), lateness, parts: [], score: 0 };
  for (const adjustments of [[], [{ kind: 'late', points: -0 } as const]]) {
    const out = sample.publishAs(withResults(sample.grading, () => [{ ...zero, adjustments }]));
    expect(textOf(out, 's3')).toContain('1 day late 0 Grade');
  }
});

test('aval show gives the times and the private reason, which reaches no student', async () => {
  const show = async (id: string) => (await aval(['show', sample.out, id])).stdout.replace(/\s+/g, ' ');
  expect(await show('s2')).toMatch(/lateness on time, in the grace period .* positive .* lost with its group/);
  expect(await show('s3')).toContain('reason canary-reason');
  expect(await show('s4')).toContain('extension until 2026-03-20 12:00');
  expect(pageOf(sample.out, 's3') + lmsComment(resultOf('s3'), 'en')).not.toContain('canary-reason');
});

test('a grading that was stored without times shows those of the lateness', () => {
  expect(sayStaffFacts(resultOf('s1'), {})).toEqual([
    ['deadline', '2026-03-08 23:59:59 -03:00'],
    ['handed in', '2026-03-09 10:15:00 -03:00'],
    ['lateness', '1 day late'],
  ]);
});

test('tests_passed counts a credited test and one lost with its group, and tests leaves out a dropped one', () => {
  const rows = readFileSync(join(sample.out, 'grades.csv'), 'utf8').trim().split('\n');
  const counts = rows.map((row) => row.split(',').slice(8, 10).join('/'));
  expect(counts).toEqual(['tests_passed/tests', '5/5', '3/5', '1/5', '0/0']);
});

test("the staff see a student's team", () => {
  const result = { ...resultOf('s1'), team: { id: '7', name: 'Red' } };
  expect(sayStaffFacts(result, {})).toContainEqual(['team', 'Red']);
});
