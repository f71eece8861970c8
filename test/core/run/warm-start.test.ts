import { expect, test } from 'vitest';
import type { Outcome } from '../../../src/core/model/outcome.js';
import { failsColdToo, isSimpleProgram } from '../../../src/core/run/warm-start.js';

const programOf = (text: string) => ({ files: [{ path: 'a.py', content: new TextEncoder().encode(text) }] });

test.each([
  ['print(sum(map(int, input().split())))', true],
  ['import sys\r\nfrom math import sqrt, pi\r\nif __name__ == "__main__":\r\n  sys.stdin.read()', true],
  ['class Node: pass', false],
  ['def numbers():\n  yield 1', false],
  ['open("out.txt", "w").write("1")', false],
  ['print(sorted(items, key=id))', false],
  ['import random', false],
  ['import math, os', false],
  ['import sys as s', false],
  ['import sys\nprint(sys.getallocatedblocks())', false],
  ['from sys import getallocatedblocks', false],
  ['import helper', false],
  ['__import__("os")', false],
  ['try: f()\nexcept RecursionError: print(depth)', false],
])('whether %j is a simple program: %s', (text, isSimple) => {
  expect(isSimpleProgram(programOf(text))).toBe(isSimple);
});

const VERDICTS = [
  'accepted',
  'wrong-answer',
  'time-limit',
  'wrong-answer',
  'runtime-error',
  'time-limit',
  'runtime-error',
];
const outcomeOf = (at: number) => [{ verdict: VERDICTS[at], credit: 0 } as Outcome];

test.each([
  ['print(1)', [1, 2, 4, 6]],
  ['class A: pass', [1, 2, 3, 4, 6]],
])('%j runs the units %j again in a new interpreter', async (text, expected) => {
  const units = [...VERDICTS.keys()];
  const repeated: number[] = [];
  const isConfirmed = await failsColdToo(programOf(text), units, units.map(outcomeOf), async (some) => {
    repeated.push(...some);
    return some.map(outcomeOf);
  });
  expect([isConfirmed, repeated]).toEqual([true, expected]);
});
