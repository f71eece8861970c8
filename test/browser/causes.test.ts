import { expect, test } from 'vitest';
import { causeOf } from '../../src/browser/check/causes.js';
import type { Difference, Feature } from '../../src/browser/check/differences.js';
import { sayCause } from '../../src/browser/messages/causes.js';
import { BROWSER_FAULTS } from '../../src/browser/runner/protocol.js';
import { completeLimits } from '../../src/core/model/limits.js';
import { judgeErrorOutcome, type Outcome, withoutRun } from '../../src/core/model/outcome.js';

const LIMITS = completeLimits({ cpuMs: 1000, memoryKb: 100_000 });
const VERSIONS = { pythonVersion: [3, 14], coursePython: { version: [3, 11] } } as const;

function ran(verdict: Outcome['verdict'], { cpuMs = 50, memoryKb = 0, findings = [], evidence = {} } = {}): Outcome {
  return { verdict, credit: 0, usage: { cpuMs, wallMs: cpuMs, memoryKb }, findings, evidence };
}
const raised = (name: string, message: string) =>
  ran('runtime-error', { findings: [{ kind: 'exception', name, message }] });
const reached = (verdict: Outcome['verdict'], limit: string) =>
  ran(verdict, { cpuMs: 5000, memoryKb: 200_000, findings: [{ kind: 'limit', limit, amount: 1 }] });
const printed = (expected: string, actual: string) =>
  ran('wrong-answer', {
    evidence: { difference: { expected: { before: '', after: expected }, actual: { before: '', after: actual } } },
  });
const lacking = (origin?: string) =>
  ran('runtime-error', { findings: [{ kind: 'missing-module', name: 'shapes', origin }] });
const NOT_BUILT = withoutRun('compile-error', { kind: 'build-failed', log: 'SyntaxError: invalid syntax' });

test.for<[string, Outcome, (Difference['kind'] | Feature)[], string | undefined]>([
  ['a pass', ran('accepted'), [], undefined],
  ['a wrong answer', printed('1', '2'), [], undefined],
  ['an ordinary exception', raised('IndexError', 'list index out of range'), [], undefined],
  ['endless recursion', raised('RecursionError', 'maximum recursion depth exceeded'), [], undefined],
  ['a syntax error', NOT_BUILT, ['system'], undefined],
  ['an endless loop', reached('time-limit', 'cpu'), [], undefined],
  ['far too much memory', reached('memory-limit', 'memory'), [], undefined],
  ['a flood', reached('output-limit', 'output'), [], undefined],
  ['a pass after the time limit', ran('accepted', { cpuMs: 1001 }), [], 'slow'],
  ['a wrong answer after the time limit', ran('wrong-answer', { cpuMs: 1001 }), [], 'slow'],
  ['a pass with half of the memory', ran('accepted', { memoryKb: 50_000 }), [], undefined],
  ['a pass with more than half of it', ran('accepted', { memoryKb: 50_001 }), [], 'near-memory-limit'],
  ["the browser's stack", judgeErrorOutcome(BROWSER_FAULTS.stack), [], 'stack'],
  ["Python's stack", raised('RecursionError', 'Stack overflow (used 9000 kB)'), [], 'stack'],
  ['any other fault', judgeErrorOutcome('the checker crashed'), [], 'fault'],
  ['a thread', raised('RuntimeError', "can't start new thread"), [], 'system'],
  ['a large index', raised('OverflowError', "cannot fit 'int' into an index-sized integer"), [], 'word-size'],
  ['a module of unknown origin', lacking(), [], 'module'],
  ["a module of the student's", lacking('own'), ['absent'], undefined],
  ['a pass with new syntax', ran('accepted'), ['newer-f-string'], 'difference'],
  ['a pass with an undefined annotation', ran('accepted'), ['annotation'], 'difference'],
  ['a pass with a set', ran('accepted'), ['set-order'], undefined],
  ['a wrong answer with a set', printed('a b', 'b a'), ['set-order'], 'difference'],
  ['a crash with a set', raised('KeyError', '1'), ['set-order'], undefined],
  ['a loop with sys.maxsize', reached('time-limit', 'cpu'), ['word-size'], 'difference'],
  ['the last digits from the C library', printed('2 0.9999999999999999', '2 1.0'), ['float-library'], 'last-digits'],
  ['a number that was not rounded', printed('0.3', '0.30000000000000004'), [], undefined],
  ['other items in a program with sets', printed('a b', 'a c'), ['sets'], undefined],
  ['another order in a program with sets', printed("{'a', 'b'}", "{'b', 'a'}"), ['sets'], 'difference'],
  ['another order of lines in it', ran('wrong-answer', { findings: [{ kind: 'line-order' }] }), ['sets'], 'difference'],
  ['another order with no set', printed('a b', 'b a'), [], undefined],
  ['wrong capitals with a set', ran('wrong-answer', { findings: [{ kind: 'only-form' }] }), ['set-order'], undefined],
  ['a plain mistake with sys.maxsize', raised('TypeError', "'<' not supported"), ['word-size'], undefined],
  ['a stub', raised('NotImplementedError', 'Function not implemented'), [], undefined],
  ['a printed docstring', printed('  a', 'a'), ['docstrings'], 'changed-library'],
  [
    'a float in randint',
    ran('runtime-error', {
      evidence: {
        stderr: {
          text: `File "/lib/random.py", line 3\nTypeError: 'float' object cannot be interpreted as an integer`,
        },
      },
    }),
    [],
    'changed-library',
  ],
  ["the program's own message", printed('Error: division by zero', 'error: division by zero'), [], undefined],
  ['another rounding', printed('0.33', '0.34'), ['float-library'], undefined],
  ['another format of one number', printed('1.50', '1.5'), ['float-library'], undefined],
  [
    "the system's number for an error",
    printed('[Errno 2] No such', '[Errno 44] No such'),
    ['error-texts'],
    'error-text',
  ],
  ["Python's own message", printed('math domain error', 'expected a nonnegative input'), ['error-texts'], 'error-text'],
])('%s', ([, outcome, kinds, expected]) => {
  const features = kinds.filter((kind) => ['sets', 'float-library', 'error-texts', 'docstrings'].includes(kind));
  const differences = kinds.filter((kind) => !features.includes(kind)).map((kind) => ({ kind, name: 'x' }));
  const cause = causeOf(outcome, LIMITS, { differences, features }, VERSIONS);
  expect(cause?.kind).toBe(expected);
  if (cause) expect(sayCause(cause, VERSIONS, 'pt-BR')).not.toBe(sayCause(cause, VERSIONS, 'en'));
});

test("a syntax error is not the student's when the course's Python is the newer one", () => {
  const newer = { ...VERSIONS, coursePython: { version: [3, 15] } } as const;
  expect(causeOf(NOT_BUILT, LIMITS, { differences: [], features: [] }, newer)).toEqual({ kind: 'older-python' });
});
