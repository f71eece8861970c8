import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { countingAttempt } from '../../src/course/counting.js';
import { windowAt } from '../../src/course/window.js';

const at = (time: string) => DateTime.fromISO(`2026-${time}`, { zone: 'Europe/Lisbon' });
const penalty = { perDay: { value: 10, unit: 'percent' } } as const;
/** Lisbon's clocks go forward on 29 March, so that day has 23 hours. */
const deadline = at('03-28T23:59:59.999');

test.each([
  [{ opens: at('03-20') }, '03-19T23:59:59.999', 'not-open'],
  [{ opens: at('03-20') }, '03-20T00:00', 'open'],
  [{ release: 'shown' }, '03-20T00:00', 'closed'],
  [{ deadline }, '03-28T23:59:59.999', 'open'],
  [{ deadline }, '03-29T00:00', 'closed'],
  [{ deadline, release: 'shown' }, '03-28T23:59:59.999', 'open'],
  [{ deadline, grace: { minutes: 120 } }, '03-29T02:59:59.999', 'open'],
  [{ deadline, grace: { minutes: 120 } }, '03-29T03:00', 'closed'],
  [{ deadline, grace: { days: 1 } }, '03-29T23:59:59.999', 'open'],
  [{ deadline, grace: { days: 1 } }, '03-30T00:00', 'closed'],
  [{ deadline, penalty }, '12-01T00:00', 'late'],
  [{ deadline, penalty, release: 'shown' }, '03-29T00:00', 'closed'],
  [{ deadline, penalty, release: 'hidden' }, '03-29T00:00', 'closed'],
  [{ release: 'hidden' }, '03-29T00:00', 'closed'],
  [{ deadline, closes: at('03-30T12:00') }, '03-30T12:00', 'late'],
  [{ deadline, penalty, closes: at('03-30T12:00') }, '03-30T12:00:00.001', 'closed'],
  [{ deadline, closes: at('03-30'), extension: at('04-02'), release: 'shown' }, '04-02T00:00', 'open'],
  [{ deadline, extension: at('03-01') }, '03-28T12:00', 'open'],
])('window %#', ({ release = 'none', extension, ...schedule }, time, state) => {
  expect(windowAt(at(time).toMillis(), schedule, release, extension).state).toBe(state);
});

/** `7` is graded with 7 of 10 points. `7+2` is also 2 days late. */
function attemptsFrom(text: string) {
  return text.split(' ').map((word, index) => {
    const [result, days = 0] = word.split('+');
    const status = { error: 'judge-error', review: 'needs-review', hiddenReview: 'needs-review' }[result] ?? 'graded';
    const summary = {
      status,
      points: status === 'graded' ? Number.parseFloat(result) : null,
      maxPoints: 10,
      maxScore: 10,
    };
    const open = { status: result === 'review' ? status : 'graded' };
    const results =
      result === 'waiting'
        ? []
        : [{ suiteVersion: 'v1', isFinal: !result.endsWith('?'), summary: { ...summary, open } }];
    const isFree = result === 'error' || result === 'review';
    return { number: index + 1, arrivedAt: deadline.plus({ days: Number(days) }).toMillis(), isFree, results };
  });
}

test.each([
  ['last', '10 3', 2],
  ['last', '10 error', 2],
  ['last', '10 waiting', 2],
  ['last', 'error 3', 2],
  ['best', '3 9 5', 2],
  ['best', '9 9 5', 2],
  ['best', '8 10+3', 1],
  ['best', '8 10+1', 2],
  ['best', '7.7 8.7+1', 2],
  ['best', '10 waiting', 2],
  ['best', '3? 9', 1],
  ['best', 'error 9', 1],
  ['best', '10 error', 1],
  ['best', '9.5 error+1', 1],
  ['best', 'hiddenReview 9', 1],
  ['best', 'review 9', 2],
  ['best', '9 review', 2],
] as const)('with "%s" of %s, attempt %i counts', (counts, attempts, number) => {
  expect(countingAttempt(attemptsFrom(attempts), { counts, deadline, penalty }, {}, 'v1').number).toBe(number);
});

test("an extension and the staff's choice change which attempt counts", () => {
  const counted = (own: object) =>
    countingAttempt(attemptsFrom('2 8 10+3'), { counts: 'best', deadline, penalty }, own, 'v1').number;
  expect([counted({}), counted({ extension: deadline.plus({ days: 2 }) }), counted({ countingAttempt: 1 })]).toEqual([
    2, 3, 1,
  ]);
});
