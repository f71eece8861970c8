import { expect, test } from 'vitest';
import { readJudgement } from '../../../src/core/judge/evaluator.js';

function rule(protocol: string, status: number, stderr = '', feedback: Record<string, string> = {}, fullScore = 1) {
  const files = Object.entries(feedback).map(([name, text]) => ({
    path: `aval-feedback/${name}`,
    content: Buffer.from(text),
  }));
  const facts = { ending: { kind: 'exit', status }, stderr: Buffer.from(stderr), files };
  const { verdict, credit } = readJudgement({ program: { name: 'checker' }, protocol, args: [], fullScore }, facts);
  return `${verdict} ${credit}`;
}

test.each([
  [42, {}, 'accepted 1'],
  [43, {}, 'wrong-answer 0'],
  [0, {}, 'judge-error 0'],
  [1, {}, 'judge-error 0'],
  [42, { 'score.txt': '2.5\n' }, 'partial 0.25'],
  [42, { 'score.txt': '10' }, 'accepted 1'],
  [42, { 'score_multiplier.txt': '0.5' }, 'partial 0.5'],
  [42, { 'score.txt': '11' }, 'judge-error 0'],
  [42, { 'score.txt': 'nan' }, 'judge-error 0'],
  [42, { 'score.txt': '' }, 'judge-error 0'],
  [43, { 'score.txt': '5' }, 'judge-error 0'],
  [42, { 'score.txt': '1', 'score_multiplier.txt': '1' }, 'judge-error 0'],
])('Kattis: status %i with %j is %s', (status, feedback, ruling) => {
  expect(rule('kattis', status, '', feedback, 10)).toBe(ruling);
});

test.each([
  [0, 'ok', 'accepted 1'],
  [1, 'wrong answer', 'wrong-answer 0'],
  [2, 'wrong output format', 'wrong-answer 0'],
  [8, 'unexpected eof', 'wrong-answer 0'],
  [3, 'FAIL', 'judge-error 0'],
  [7, 'points 0.25 nearly', 'partial 0.25'],
  [7, 'points 30', 'judge-error 0'],
  [3, 'partially correct (3) a little', 'partial 0.03'],
  [1, 'Traceback (most recent call last):\nKeyError', 'judge-error 0'],
  [1, 'wrong answer, found:\npartially correct (1)', 'wrong-answer 0'],
  [1, 'partially correct (100)', 'wrong-answer 0'],
  [42, '', 'judge-error 0'],
])('testlib: status %i with %j is %s', (status, stderr, ruling) => {
  expect(rule('testlib', status, stderr)).toBe(ruling);
});

test.each([
  ['points points_info=tag words', 1, 'judge-error 0'],
  ['points points_info=1', 1, 'judge-error 0'],
  ['points points_info=tag words', 0, 'accepted 1'],
  ['points 30', 0, 'accepted 1'],
  ['points 0', 0, 'wrong-answer 0'],
  ['points many', 0, 'judge-error 0'],
])('testlib: %j under a fullScore of %i is %s', (stderr, fullScore, ruling) => {
  expect(rule('testlib', 7, stderr, {}, fullScore)).toBe(ruling);
});
