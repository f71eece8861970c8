import { expect, test } from 'vitest';
import { toText } from '../../src/core/text/bytes.js';
import { REDUCTIONS, rowsOf, textOf } from '../../src/probe/reductions.js';
import { lines } from '../suites/programs.js';

const editsOf = (text: string) =>
  REDUCTIONS.flatMap((reduction) => reduction(rowsOf(Buffer.from(text)))).map((edit) => toText(textOf(edit())));

test.each([
  ['a line and its count', '3 / a b / c d / e f', '2 / a b / e f'],
  ['a line of a second block', '1 / a b / 2 / c d / e f', '1 / a b / 1 / e f'],
  ['a number in a column of numbers', '3 / 7 / 8 / 9', '2 / 7 / 9'],
  ['an edge of a graph', '9 2 / 1 2 / 3 4', '9 1 / 3 4'],
  ['a column and the width', '2 3 / a b c / d e f', '2 2 / a c / d f'],
  ['a row and a column of a square', '3 / a b c / d e f / g h i', '2 / a c / g i'],
  ['an item and the count above it', '3 / 7 8 9', '2 / 7 9'],
  ['an item and the count before it', '3 7 8 9', '2 7 9'],
  ['a column of a grid without spaces', '2 3 / #.# / ..#', '2 2 / ## / .#'],
  ['a column of numbers together', '2 / 50 x / 51 y', '2 / 0 x / 1 y'],
  ['a negative number', '-8', '-4'],
])('an edit takes away %s', (_, input, smaller) => {
  expect(editsOf(lines(input))).toContain(lines(smaller));
});

test('splitting an input into rows and joining them keeps every byte', () => {
  const bytes = Buffer.from('a  \xff\t\n\n b\n', 'latin1');
  expect(Buffer.from(textOf(rowsOf(bytes)))).toEqual(bytes);
});
