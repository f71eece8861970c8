import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { sayDifference } from '../../src/core/messages/difference.js';
import { judgeOutput, LINES } from '../support/plain.js';
import { shown } from '../support/screen.js';

const gridOf = (change: (row: number, column: number) => number) =>
  Array.from({ length: 200 }, (_, row) =>
    Array.from({ length: 200 }, (_, column) => change(row, column)).join(' '),
  ).join('\n');

test('marks the first difference', () => {
  expect(shown(judgeOutput('1,2,1,1\n', '1, 2, 1, 1\n'))).toBe(
    [
      '✗ one   wrong answer   1 ms',
      '  expected   1,2,1,1',
      '  got        1,·2,·1,·1',
      '               ^ line 1, column 3: expected "2", got a space',
      '  why        Only spaces differ. Print the answer exactly as shown.',
    ].join('\n'),
  );
});

test('shows a diff of outputs with several lines', () => {
  expect(shown(judgeOutput('a\nb\nc\n', 'a\nx\nc\n'))).toMatch(/ {2}1 \| a\n +- 2 \| b\n +\+ 2 \| x\n +3 \| c/);
});

test('names a byte that is not UTF-8, and an invisible character', () => {
  expect(shown(judgeOutput('cafè\n', Buffer.from('caf\xe9\n', 'latin1')))).toContain('got        caf\\xE9');
  expect(shown(judgeOutput('x\na b\n', 'x\na\u00a0b\n'))).toContain(
    'line 2, column 2: expected a space, got a no-break space',
  );
});

test('centres a long line on the difference, and escapes an ellipsis in the output', () => {
  const [before, after] = ['x'.repeat(500), 'y'.repeat(500)];
  const [, expected, got, caret] = shown(judgeOutput(`${before}1${after}`, `${before}2…${after}`)).split('\n');
  expect(expected).toMatch(/ …x+1y+…$/);
  expect(got).toMatch(/ …x+2\\u\{2026\}y+…$/);
  expect(caret.indexOf('^')).toBe(got.indexOf('2'));
});

test('one wrong cell of a large grid is counted, and shown among its neighbours', () => {
  const screen = shown(
    judgeOutput(
      gridOf(() => 0),
      gridOf((row, column) => (row === 120 && column === 77 ? -3 : 0)),
      LINES,
      'grid',
    ),
  );
  expect(screen).toContain('1 of 40000 differs: the one at row 120, column 77');
  expect(screen).toMatch(/120 \|.* \[0\] .*120 \|.*\[-3\]/);
  expect(screen.split('\n').length).toBeLessThan(12);
});

const LOOK_ALIKES = [
  'a',
  'а',
  'A',
  'é',
  'e\u0301',
  ' ',
  '\u00a0',
  '\t',
  '\n',
  '\r',
  '\r\n',
  '\u200b',
  '\ufeff',
  '·',
  '…',
  '\\xE9',
  '\\t',
  '1',
  '漢',
  '😀',
  '😁',
  '\x1b',
  '\0',
  'x'.repeat(70),
];
const output = fc
  .array(
    fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...LOOK_ALIKES).map((text) => Buffer.from(text)) },
      fc.constantFrom(Buffer.of(0xe9), Buffer.of(0xe8)),
    ),
    { maxLength: 4 },
  )
  .map((pieces) => Buffer.concat(pieces));
const mode = fc.constantFrom({ mode: 'exact' }, LINES, { mode: 'tokens', ignoreCase: true });

test('two unequal outputs are never shown as the same text', () => {
  const property = fc.property(
    output,
    output,
    output,
    mode,
    fc.constantFrom('text', 'grid'),
    (start, a, b, compare, view) => {
      const outcome = judgeOutput(Buffer.concat([start, a]), Buffer.concat([start, b]), compare, view);
      fc.pre(outcome.verdict !== 'accepted');
      const note = sayDifference(outcome.evidence.difference, 'en');
      const [, expected, got] = /expected (.*), got (.*)$/.exec(note);
      expect(expected).not.toBe(got);
      const screen = shown(outcome);
      const cells = screen.includes('  cells ')
        ? [...screen.matchAll(/\[(.*?)\]/g)].map((match) => match[1])
        : undefined;
      if (cells) expect(new Set(cells).size).toBeGreaterThan(1);
      else expect(screen.replace(/\s+/g, ' ')).toContain(note);
      for (const line of shown(outcome, 'pt-BR').split('\n')) {
        expect(line).not.toMatch(/\p{C}/u);
        expect(stringWidth(line)).toBeLessThanOrEqual(80);
      }
    },
  );
  fc.assert(property, { seed: 4, numRuns: 2000 });
});
