import { expect, test } from 'vitest';
import { judgeOutput } from '../../support/plain.js';

const only = (...aspects: string[]) => ({ kind: 'only-form', aspects });

// Expected; an output that earns the diagnosis; a near miss that must earn none.
test.each([
  [{ kind: 'no-output' }, '5\n', ' \n', '0\n'],
  [only('spaces'), '1,2\n', '1, 2\n', '1, 3\n'],
  [only('spaces'), '1 23\n', '1  23\n', '12 3\n'],
  [only('spaces'), '0 0 1\n', '001\n', '010\n'],
  [only('line-breaks'), '1 2 3\n', '1\n2\n3\n', '1\n2\n4\n'],
  [only('case'), 'Sim\n', 'SIM\n', 'SOM\n'],
  [only('accents'), 'não\n', 'nao\n', 'nau\n'],
  [only('accents'), 'não\n', 'na\u0303o\n', 'ne\u0303o\n'],
  [only('accents', 'case'), 'Não\n', 'nao\n', 'sim\n'],
  [only('separators'), '1,2,3\n', '[1, 2, 3]\n', '[1, 2, -3]\n'],
  [only('separators'), '1,2\n', '1 2\n', '12\n'],
  [only('invisible'), 'ab\n', 'a\u200bb\n', 'a\u200bc\n'],
  [{ kind: 'number-format', expected: '3.14', actual: '3.14159' }, 'pi 3.14\n', 'pi 3.14159\n', 'pi 3.15159\n'],
  [{ kind: 'number-format', expected: '3', actual: '3.0' }, '3\n', '3.0\n', '3.4\n'],
  [{ kind: 'number-format', expected: '2.5', actual: '2,5' }, '2.5\n', '2,5\n', '2\n'],
  [{ kind: 'prompt', text: 'Enter a number: ', alone: true }, '5\n', 'Enter a number: 5\n', 'Enter a number: 15\n'],
  [{ kind: 'stray-lines', count: 1, line: 2, text: 'here' }, '1\n2\n', '1\nhere\n2\n', '1\nhere\n3\n'],
  [{ kind: 'extra-lines', count: 2 }, '1\n', '1\n2\n3\n', '0\n2\n3\n'],
  [{ kind: 'missing-lines', count: 1 }, '1\n2\n3\n', '1\n3\n', '1\n4\n'],
  [{ kind: 'line-order' }, 'a\nb\nb\n', 'b\na\nb\n', 'b\na\na\n'],
  [{ kind: 'transposed' }, '1 2 3\n4 5 6\n', '1 4\n2 5\n3 6\n', '4 1\n5 2\n6 3\n'],
])('%j', (finding, expected, trigger, nearMiss) => {
  expect(judgeOutput(expected, trigger)).toMatchObject({ verdict: 'wrong-answer', findings: [finding] });
  expect(judgeOutput(expected, nearMiss)).toMatchObject({ verdict: 'wrong-answer', findings: [] });
});

test('under exact, a missing last newline and a CR are called line breaks', () => {
  for (const actual of ['5', '5\r\n'])
    expect(judgeOutput('5\n', actual, { mode: 'exact' }).findings).toEqual([only('line-breaks')]);
  expect(judgeOutput('5\n', '5 \n', { mode: 'exact' }).findings).toEqual([only('spaces')]);
});

test('an accent printed in Latin-1 is a matter of accents', () => {
  expect(judgeOutput('café\n', Buffer.from('caf\xe9\n', 'latin1')).findings).toEqual([only('accents')]);
});
