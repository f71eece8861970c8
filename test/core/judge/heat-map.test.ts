import { expect, test } from 'vitest';
import { describeGrid } from '../../../src/core/judge/grid.js';

const heatOf = (expected: string[][], actual: string[][]) => describeGrid(expected, actual, { mode: 'exact' })?.heat;

test('one wrong cell in 200 x 200 shows, in a few kilobytes', () => {
  const mesh = () => Array.from({ length: 200 }, () => new Array<string>(200).fill('0'));
  const actual = mesh();
  actual[199]?.splice(7, 1, '-1');
  const heat = heatOf(mesh(), actual);
  expect(heat?.block).toEqual({ rows: 5, columns: 5 });
  expect(heat?.wrong.join('')).toBe(`${'0'.repeat(39 * 40)}01${'0'.repeat(38)}`);
  expect([heat?.expected[39]?.slice(0, 3), heat?.actual[39]?.slice(0, 3)]).toEqual(['444', '404']);
  expect(JSON.stringify(heat).length).toBeLessThan(6000);
});

test('the expected numbers set the scale, and symbols get shades of their own', () => {
  expect(heatOf([['-8', '0', '1', '8']], [['-1e999', 'x', '1', '900']])).toMatchObject({
    expected: ['0458'],
    actual: ['0858'],
    wrong: ['1101'],
    range: { least: -8, greatest: 8 },
  });
  expect(heatOf([[...'..#']], [[...'#.?']])).toMatchObject({ expected: ['448'], actual: ['843'], wrong: ['101'] });
});
