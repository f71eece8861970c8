import { describe, expect, test } from 'vitest';
import { compareWorks } from '../../../src/insights/similarity/compare.js';
import { isSurelyTooShort } from '../../../src/insights/similarity/grams.js';
import { NOTABLE_SCORE, type Work } from '../../../src/insights/similarity/model.js';
import { SUPPORT } from '../../../src/node/files/package.js';
import { summaryOf } from '../../../src/report/similarity/summary.js';
import { EXTENSIONS, FULL_DISGUISE, madeProgram, seedsOf } from '../../support/made-programs.js';

const work = (id: string, text: string, extension = 'py'): Work => ({
  id,
  files: [{ path: `lab.${extension}`, text }],
});
const python = (id: string, seeds: number[]) => work(id, madeProgram('py', seeds));
const many = (count: number, make: (at: number) => Work) => Array.from({ length: count }, (_, at) => make(at));
const honest = (count: number, shared: number[] = []) =>
  many(count, (at) => python(`s${at}`, [...shared, ...seedsOf(at, 3)]));
const compare = (works: Work[], starter = '', top = 1000) =>
  compareWorks(SUPPORT, works, { starter: starter ? [{ path: 'lab.py', text: starter }] : [], top });
const notable = async (works: Work[], starter = '') =>
  (await compare(works, starter)).pairs.filter(({ score }) => score >= NOTABLE_SCORE).map(({ a, b }) => `${a} ${b}`);

describe.each(EXTENSIONS)('in .%s', (extension) => {
  test.each([{}, { rename: true }, { reformat: true }, { reorder: true }, { deadCode: true }, FULL_DISGUISE])(
    'a copy with %o scores 1, and independent programs score little',
    async (disguise) => {
      const others = many(4, (at) => work(`s${at}`, madeProgram(extension, seedsOf(at, 3)), extension));
      const copy = work('copy', madeProgram(extension, seedsOf(0, 3), disguise), extension);
      const [first, second] = (await compare([...others, copy])).pairs;
      expect(first).toEqual({ a: 's0', b: 'copy', score: 1 });
      expect(second.score).toBeLessThan(NOTABLE_SCORE);
    },
  );
});

test.each([2, 3, 8])('%i identical programs are not taken for what most of the class shares', async (count) => {
  const { pairs, tooShort } = await compare(many(count, (at) => python(`s${at}`, [1, 2, 3])));
  expect(pairs.map(({ score }) => score)).toEqual(Array((count * (count - 1)) / 2).fill(1));
  expect(tooShort).toEqual([]);
});

test.each([8, 16, 30])(
  'a ring of %i copies among 12 others is one cluster, though each has code of its own',
  async (size) => {
    const ring = many(size, (at) => python(`r${at}`, [1, 2, 3, 4, 5, 6, 7, 8, 9000 + at]));
    const { clusters } = await compare([...honest(12), ...ring]);
    expect(clusters.map(({ ids }) => ids)).toEqual([ring.map(({ id }) => id)]);
  },
);

test('the pairs of a ring do not push another pair off the list', async () => {
  const ring = many(10, (at) => python(`r${at}`, [1, 2, 3]));
  const comparison = await compare([...honest(6), ...ring, python('partly', [100, 101, 7])], '', 5);
  expect(comparison.pairs.map(({ score }) => score)).toEqual([1, 1, 1, 1, 1]);
  expect(summaryOf(comparison, { most: 5 }).pairs[3]).toMatchObject({ a: 's0', b: 'partly' });
});

test('starter code is discounted, even between two programs', async () => {
  const given = [1, 2, 3, 4, 5];
  expect(await notable(honest(2, given))).toEqual(['s0 s1']);
  expect(await notable(honest(2, given), madeProgram('py', given))).toEqual([]);
});

test('code that most of the class has is discounted without being named', async () => {
  const given = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
  const works = [...honest(10, given), python('copy', [...given, ...seedsOf(4, 3)]), python('untouched', given)];
  expect(await notable(works)).toEqual(['s4 copy']);
  expect((await compare(works)).tooShort).toEqual(['untouched']);
});

test('members of one group are not compared with each other', async () => {
  const works = ['t1', 't1', undefined].map((group, at) => ({ ...python(`s${at}`, [1, 2]), group }));
  expect(await notable(works)).toEqual(['s0 s2', 's1 s2']);
});

test('a function that only the tests call is compared, when most of the class has its name', async () => {
  const solve = madeProgram('py', [1, 2, 3, 4]).replace(/^print\((.*)\)$/m, 'def solve():\n    return $1');
  const works = [work('a', solve + madeProgram('py', [50])), work('b', solve + madeProgram('py', [60]))];
  expect(await notable(works)).toEqual(['a b']);
});

test('very short programs are named, and are in no pair', async () => {
  const works = many(2, (at) => work(`s${at}`, 'a, b = map(int, input().split())\nprint(a + b)\n'));
  expect(await compare(works)).toMatchObject({ compared: 0, pairs: [], tooShort: ['s0', 's1'] });
  expect([works[0], python('long', [1])].map(({ files }) => isSurelyTooShort(files))).toEqual([true, false]);
});

test('the matches are the lines of the copied function, in whichever file it is', async () => {
  const [one, other] = [madeProgram('py', [1, 2]), madeProgram('py', [3, 1], { rename: true })];
  const b = { id: 'b', files: [{ path: 'notes.py', text: '# one\n# two' }, ...work('b', other).files] };
  const { pairs, matchesOf } = await compare([work('a', one), b]);
  const linesOf = (text: string, name: string, above: number) => {
    const lines = text.split('\n');
    const first = lines.findIndex((line) => line.startsWith(`def ${name}(`));
    return Array.from({ length: lines.indexOf('', first) - first }, (_, at) => above + first + at);
  };
  expect(matchesOf(pairs[0])[0]).toEqual({ a: linesOf(one, 'part1', 0), b: linesOf(other, 'step_1_x', 2) });
});

test.each([
  ['deep brackets', `x = ${'['.repeat(5000)}1${']'.repeat(5000)}\nprint(x)\n`],
  ['a long sum', `print(${'a + '.repeat(5000)}1)\n`],
  ['one line many times', `${'print(a + 1, b * 2)\n'.repeat(500)}`],
  ['broken syntax', 'def ( ] if else: ) = = class\n'.repeat(200)],
])('%s does not stop the comparison of the others', async (_, text) => {
  const odd = many(2, (at) => work(`odd${at}`, text + madeProgram('py', [7])));
  const { pairs, matchesOf } = await compare([...odd, python('a', [1, 2]), python('b', [1, 2])]);
  expect(pairs).toContainEqual({ a: 'a', b: 'b', score: 1 });
  for (const pair of pairs) expect(matchesOf(pair).length).toBeLessThanOrEqual(100);
});

test('a file that the parser gives up on is named, and is not called too short', async () => {
  const { unread, tooShort } = await compare([work('odd', `int main() {${'a<'.repeat(40_000)}`, 'cpp')]);
  expect({ unread, tooShort }).toEqual({
    unread: [{ id: 'odd', reason: 'lab.cpp could not be parsed' }],
    tooShort: [],
  });
});
