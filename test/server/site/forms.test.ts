import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { RateLimit } from '../../../src/server/site/rate-limit.js';
import { readDecision } from '../../../src/server/site/read-decision.js';

const deadline = DateTime.fromISO('2026-10-31T23:59:59.999', { zone: 'America/New_York' });

function read(query: string) {
  const fields = new URLSearchParams(`${query}&reason=why&outOf=10`);
  return readDecision((name) => fields.get(name) ?? '', { deadline, attempts: 2, maxScore: 10 });
}

test.each([
  ['kind=extension&value=1 day', { until: Date.parse('2026-11-02T04:59:59.999Z') }],
  ['kind=extension&value=2 dias', { until: Date.parse('2026-11-03T04:59:59.999Z') }],
  ['kind=extension&value=24 hours', { until: Date.parse('2026-11-02T03:59:59.999Z') }],
  ['kind=extension&value=13/11/2026 18h00', { until: Date.parse('2026-11-13T23:00:59.999Z') }],
  ['kind=extension', { until: undefined }],
  ['kind=extra-attempts&value=3', { count: 3 }],
  ['kind=counting-attempt&value=2', { number: 2 }],
  ['kind=override&change=score&value=0', { score: 0, outOf: 10 }],
  ['kind=override&change=adjust&value=-1,5&comment=See me', { adjust: -1.5, outOf: 10, comment: 'See me' }],
  ['kind=override&change=excused', { excused: true }],
])('%s is read', (query, fields) => {
  expect(read(query)).toEqual({ kind: new URLSearchParams(query).get('kind'), ...fields });
});

test.each([
  ['kind=extension&value=2026-10-31', 'must be later'],
  ['kind=extension&value=2026-11-01 01:30', 'twice'],
  ['kind=extension&value=11/12/2026', 'could be 11 December or 12 November'],
  ['kind=extension&value=2', 'was not understood'],
  ['kind=extra-attempts&value=-1', 'from 0 to 1000'],
  ['kind=counting-attempt&value=3', 'from 1 to 2'],
  ['kind=counting-attempt&entry=a.py', 'Choose the attempt'],
  ['kind=override&change=score', 'from 0 to 10'],
  ['kind=override&change=score&value=10.01', 'from 0 to 10'],
  ['kind=override&change=adjust&value=1e1', 'from -10 to 10'],
  ['kind=override&change=none&value=7', 'takes no points'],
  ['kind=override&change=excused&reason=', 'Give a reason'],
  ['kind=override&change=score&value=8&outOf=100', 'has changed since this page was loaded'],
  ['kind=released', 'not valid'],
])('%s is refused', (query, message) => {
  expect(() => read(query)).toThrow(message);
});

test('a rate limit allows its whole minute at once, and then refills evenly', () => {
  const limit = new RateLimit(20);
  for (let used = 0; used < 20; used++) limit.use('a', 100_000);
  expect(() => limit.use('a', 100_000)).toThrow('in 3 seconds');
  expect(() => limit.use('a', 102_999)).toThrow('in 1 second');
  limit.use('b', 102_999);
  limit.use('a', 103_000);
  expect(() => limit.use('a', 103_000)).toThrow('in 3 seconds');
});
