import { expect, test } from 'vitest';
import { MAX_WAIT_FOR_QUIET_MS, Turns } from '../../src/course/grading/turns.js';

const KINDS = { u: 'upload', r: 'regrade', c: 'confirm' };

/** `a:u1` is the upload with the id 1, of the student `a`. */
function turnsOf(text: string) {
  const turns = new Turns();
  const steps = text.split(' ').map((name) => ({
    name,
    kind: KINDS[name[2]],
    attempt: { id: Number(name.slice(3)), student: name[0], assignment: 'lab' },
  }));
  const of = (student: string) => steps.filter((step) => step.attempt.student === student);
  for (const { attempt } of steps) turns.set('lab', attempt.student, of(attempt.student));
  const finish = (step) => {
    steps.splice(steps.indexOf(step), 1);
    turns.finish(step, of(step.attempt.student));
  };
  const startAll = (most: number) => {
    const step = turns.start(most);
    return step ? [step, ...startAll(most)] : [];
  };
  return { turns, finish, startAll };
}

test('students take turns, and uploads come before regrades and confirmations', () => {
  const { turns, finish } = turnsOf('d:c9 e:r8 a:u1 a:u2 a:u3 b:u4 c:u5 c:u6');
  const order = [];
  for (let step = turns.start(1); step; step = turns.start(1)) {
    order.push(step.name);
    finish(step);
  }
  expect(order.join(' ')).toBe('a:u1 b:u4 c:u5 a:u2 c:u6 a:u3 e:r8 d:c9');
  expect(turns.isIdle).toBe(true);
});

test.each([
  ['a:u1 a:u2 a:u3 b:u4', 'a:u1 b:u4'],
  ['a:u1 b:u2 c:u3 d:u4 e:u5', 'a:u1 b:u2 c:u3 d:u4'],
  ['a:r1 b:r2 c:r3 d:r4', 'a:r1 b:r2'],
  ['a:c1 b:c2', 'a:c1'],
  ['a:c1 b:u2', 'b:u2'],
])('of %s, these start when four may run: %s', (steps, started) => {
  expect(
    turnsOf(steps)
      .startAll(4)
      .map(({ name }) => name)
      .join(' '),
  ).toBe(started);
});

test("a confirmation that is under way does not keep back its student's next upload", () => {
  const { turns, startAll } = turnsOf('a:c1');
  const [confirming] = startAll(2);
  const upload = { kind: 'upload', attempt: { id: 2, student: 'a', assignment: 'lab' } };
  turns.set('lab', 'a', [confirming, upload]);
  expect(startAll(2)).toEqual([upload]);
});

test('a confirmation does not wait for ever behind uploads', () => {
  const { turns } = turnsOf('a:u1 a:u2 b:c3');
  const started = [0, 0, MAX_WAIT_FOR_QUIET_MS - 1, MAX_WAIT_FOR_QUIET_MS].map((now) => turns.start(4, now)?.name);
  expect(started).toEqual(['a:u1', undefined, undefined, 'b:c3']);
});
