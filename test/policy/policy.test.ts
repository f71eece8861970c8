import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LOCALES } from '../../src/core/messages/catalogue.js';
import type { SubmissionResult } from '../../src/core/model/results.js';
import { addPoints } from '../../src/core/score/points.js';
import { applyDecisions } from '../../src/core/score/score.js';
import type { Submission } from '../../src/lms/submission.js';
import { decisionsFor } from '../../src/policy/decisions.js';
import { NO_POLICY, type Policy, readPolicy } from '../../src/policy/read.js';
import { arithmeticOf } from '../../src/report/arithmetic.js';
import { loadSuite } from '../../src/suite/load.js';
import { folderWith } from '../support/folder.js';

const SUITE = `points: 10
groups: { steps: { folder: shared } }
tests:
  - { name: first, input: 1, output: 1, group: steps }
  - { name: second, input: 2, output: 2, group: steps }
  - { input: 3, output: 3, weight: 0 }
  - files: "*.in"
    weight: 0
`;
const ZONE = 'timeZone: America/New_York\n';
// In New York, daylight saving time starts on 8 March 2026.
const LATE = `${ZONE}deadline: 2026-03-06 23:59\npenalty: { perDay: 10%, cap: 3 points }\n`;

async function policyOf(text: string | Buffer): Promise<Policy & { warnings: readonly string[] }> {
  const folder = folderWith({ 'suite.yaml': SUITE, '4.in': '4', '4.out': '4', 'policy.yaml': text });
  const { forClass, warnings } = readPolicy([join(folder, 'policy.yaml')], await loadSuite(folder));
  return { ...forClass([{ id: '0013' }, { id: '14' }]), warnings };
}

function raw(rawScore: number | null, status: SubmissionResult['status'] = 'graded'): SubmissionResult {
  const parts = rawScore === null ? [] : [{ id: 'tests', kind: 'tests', points: rawScore, maxPoints: 10 }];
  const scores = { parts, rawScore, adjustments: [], score: rawScore, maxScore: 10 };
  return { id: '0013', status, isolation: null, ...scores, tests: [] };
}

function withEfficiency(earned: number): SubmissionResult {
  const efficiency = { meanGuesses: 5, points: Math.floor(earned * 40) / 100, maxPoints: 4 };
  const parts = [
    { id: 'tests', kind: 'tests', points: addPoints(earned, -efficiency.points), maxPoints: 6 },
    { id: 'efficiency', kind: 'efficiency', points: efficiency.points, maxPoints: 4 },
  ];
  return { ...raw(earned), parts, efficiency };
}

function applyPolicy(policy: Policy, result: SubmissionResult, times: Pick<Submission, 'submittedAt' | 'markedLate'>) {
  const ready = { state: 'ready', repairs: [], read: () => expect.unreachable() } as const;
  const state = result.status === 'missing' ? ({ state: 'missing' } as const) : ready;
  return applyDecisions(result, decisionsFor(policy, { id: result.id, ...times, ...state }));
}

const own = (fields: string): string => `students:\n  0013: { ${fields} }\n`;

describe('lateness', () => {
  test.each([
    ['within the last minute', '', '2026-03-06T23:59:59', 0, 8],
    ['a second later', '', '2026-03-07T00:00:00', 1, 7],
    ['in another zone', '', '2026-03-07T04:59:00Z', 0, 8],
    ['at the end of the grace period', 'grace: 15 min\n', '2026-03-07T00:14:59', 0, 8],
    ['after the grace period', 'grace: 15 min\n', '2026-03-07T00:15:00', 1, 7],
    ['at the end of a day of 23 hours', '', '2026-03-08T23:59:00', 2, 6],
    ['after a day of 23 hours', '', '2026-03-09T00:30:00', 3, 5],
    ['past the cap', '', '2026-03-16T12:00:00', 10, 5],
    ['with an extension to a date', own('extension: 2026-03-09'), '2026-03-09T23:00:00', 0, 8],
    ['with an extension in days', own('extension: 2 days'), '2026-03-09T00:30:00', 1, 7],
    ['with an extension earlier than the deadline', own('extension: 2026-03-01'), '2026-03-06T12:00:00', 0, 8],
    ["at the policy's time, not the download's", own('submitted: 2026-03-06 10:00'), '2026-03-09T00:30:00', 0, 8],
  ])('%s', async (_, more, submittedAt, days, score) => {
    const result = applyPolicy(await policyOf(LATE + more), raw(8), { submittedAt });
    expect(result).toMatchObject({ rawScore: 8, score, lateness: { state: days > 0 ? 'late' : 'on-time', days } });
  });

  test('is unknown without a time, and the arithmetic says so', async () => {
    const result = applyPolicy(await policyOf(LATE), raw(8), { markedLate: false });
    expect(result).toMatchObject({ score: 8, lateness: { state: 'unknown' } });
    expect(arithmeticOf(result, 'en')?.terms[1]).toEqual({ label: 'Lateness unknown: no penalty applied', points: 0 });
    expect(applyPolicy(NO_POLICY, raw(8), { markedLate: true }).lateness).toEqual({
      state: 'unknown',
      markedLate: true,
    });
  });
});

test.each<[string, SubmissionResult, Partial<SubmissionResult>]>([
  ['score: 6', raw(8), { score: 6, adjustments: [{ kind: 'set', points: -2 }] }],
  ['score: 6', raw(null, 'missing'), { score: 6, status: 'missing' }],
  ['score: 0', raw(null, 'needs-review'), { score: 0, status: 'needs-review' }],
  ['adjust: "+0,5"', raw(8), { score: 7.5 }],
  ['adjust: -9', raw(8), { score: 0 }],
  [
    'adjust: 1',
    raw(0.4),
    {
      score: 1,
      adjustments: [
        { kind: 'late', points: -0.4 },
        { kind: 'adjust', points: 1 },
      ],
    },
  ],
  ['adjust: 1', raw(null, 'missing'), { score: 1 }],
  ['adjust: 1', raw(null, 'judge-error'), { score: null }],
  ['excused: yes', raw(8), { score: null, status: 'excused' }],
])('%s, a day late, case %#', async (fields, before, expected) => {
  const policy = await policyOf(LATE + own(`${fields}, reason: private, comment: Well done`));
  const result = applyPolicy(policy, before, { submittedAt: '2026-03-07T12:00:00' });
  expect(result).toMatchObject({ ...expected, comment: 'Well done' });
  expect(JSON.stringify(result)).not.toContain('private');
});

test('the terms always add up to a grade that is never negative', async () => {
  const base = await policyOf(`${ZONE}deadline: 2026-03-06\npenalty: { perDay: 3.33% }`);
  const points = (min: number) => fc.integer({ min, max: 1000 }).map((n) => n / 100);
  const override = fc.oneof(fc.constant({}), fc.record({ score: points(0) }), fc.record({ adjust: points(-1000) }));
  const property = fc.property(
    fc.option(points(0)),
    override,
    fc.integer({ min: 1, max: 31 }),
    (earned, decision, day) => {
      const before = earned === null ? raw(null, 'missing') : withEfficiency(earned);
      const submittedAt = `2026-03-${String(day).padStart(2, '0')}T12:00:00`;
      const result = applyPolicy({ ...base, students: new Map([['0013', decision]]) }, before, { submittedAt });
      expect(result.score ?? 0).toBeGreaterThanOrEqual(0);
      for (const locale of LOCALES) {
        const sum = arithmeticOf(result, locale)?.terms.reduce((total, term) => total + term.points, 0);
        expect(sum ?? 0).toBeCloseTo(result.score ?? 0, 9);
      }
    },
  );
  fc.assert(property, { seed: 6, numRuns: 300 });
});

test.each([
  '2026-03-13',
  '2026-03-13T23:59:59',
  '2026/3/13 23:59',
  '13/03/2026 23:59',
  '3/13/2026 11:59 PM',
  '13.03.2026, 23h59',
  '13-Mar-2026',
  'Friday, March 13th, 2026 at 11:59 p.m.',
  'sexta-feira, 13 de março de 2026 às 23:59',
  '2026-03-14T03:59Z',
  '2026-03-14 00:59 -0300',
])('the deadline %s', async (typed) => {
  expect((await policyOf(`${ZONE}deadline: ${typed}`)).deadline?.toISO()).toBe('2026-03-13T23:59:59.999-04:00');
});

test.each([
  ['UTF-8 with a BOM', (text: string) => Buffer.from(`\uFEFF${text}`)],
  ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['Windows-1252', (text: string) => Buffer.from(text, 'latin1')],
])('a policy saved on Windows as %s', async (_, encode) => {
  const policy = await policyOf(encode(`\n${LATE}\n${own('comment: Atenção')}\n`.replaceAll('\n', '\r\n')));
  expect(applyPolicy(policy, raw(8), { submittedAt: '2026-03-07T12:00:00' })).toMatchObject({
    score: 7,
    comment: 'Atenção',
  });
});

test.each([
  [`${ZONE}deadline: 03/04/2026`, /policy.yaml:2:11 .* could be 3 April or 4 March/],
  [`${ZONE}deadline: 13/03/26`, /year of four digits/],
  [`${ZONE}deadline: 2026-02-30`, /no such time/],
  [`${ZONE}deadline: 2026-03-13 23:59 BRT`, /cannot read the date/],
  [`${ZONE}deadline: 2026-03-13 23:59 -99`, /cannot read the date/],
  [`${ZONE}deadline: 2026-03-08 02:30`, /skip/],
  [`${ZONE}deadline: 2026-11-01 01:30`, /twice[\s\S]*-04:00 or -05:00/],
  ['deadline: 2026-03-13', /needs the "timeZone"/],
  ['timeZone: EST', /not the name of a time zone/],
  ['timeZone: America/Sao Paulo', /did you mean America\/Sao_Paulo/],
  ['penalty: { perDay: 10% }', /needs a "deadline"/],
  [`${ZONE}deadline: 2026-03-13\npenalty: { perDay: 10 }`, /write 10% or 10 points/],
  ['', /this policy is empty/],
  ['format: 2', /"format" must be 1/],
  ['tests: { frist: drop }', /no test "frist"[\s\S]*did you mean "first"/],
  ['tests: { 3: drop }', /only this test's position/],
  ['tests: { first: drop, second: drop }', /leaves no test that counts/],
  [own('score: 85, reason: x'), /from 0 to 10/],
  [own('score: 8'), /needs a "reason"/],
  [own('score: 8, adjust: 1, reason: x'), /"adjust" cannot go with "score"/],
  [own('file: absent.py'), /there is nothing at/],
  [ZONE + own('submitted: 2026-03-13'), /needs the time of day/],
])('refuses %j', async (text, message) => {
  await expect(policyOf(text)).rejects.toThrow(message);
});

test('a test from a file called 4.in can be named, and dropping a test that others depend on gives a warning', async () => {
  const { tests, warnings } = await policyOf('tests: { 4: Credit, first: drop }');
  expect(Object.fromEntries(tests)).toEqual({ 4: 'credited', first: 'dropped' });
  expect(warnings).toEqual([expect.stringContaining('whoever fails first still loses second')]);
});

test('an unknown id is an error at its line', async () => {
  await expect(policyOf('students:\n  13: { excused: true }\n')).rejects.toThrow(
    /:2:3 .*no student has the id or key "13"[\s\S]*mean "0013"\?/,
  );
});
