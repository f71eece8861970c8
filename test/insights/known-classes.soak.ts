/** Prints the figures of `docs/shared-mistakes.md`. */
import { test } from 'vitest';
import { needsPrograms } from '../support/needs.js';
import { expectThresholds, type Figures, measureKnownClass, sayShare, total } from './measure-groups.js';

const CLASSES = [
  ...['marks', 'dates', 'fit', 'terrain', 'stock'].map((name) => ({ name, seed: 1 })),
  { name: 'stock', seed: 2 },
];

test('the groups of six classes match their known bugs', async (context) => {
  needsPrograms(context, 'gcc');
  const [rows, old]: Record<string, Figures>[] = [{}, {}];
  for (const { name, seed } of CLASSES) {
    const { figures, inFormat1 } = await measureKnownClass(name, seed, 60);
    rows[`${name}, seed ${seed}`] = figures;
    old[`${name}, seed ${seed}`] = inFormat1;
  }
  const all = sumOf(Object.values(rows));
  const table = Object.entries({ ...rows, all, 'all, in format 1': sumOf(Object.values(old)) });
  for (const [name, { precision, recall, recallWithHidden }] of table)
    console.log([name, ...[precision, recall, recallWithHidden].map(sayShare)].join(' | '));
  expectThresholds(all);
});

function sumOf(figures: readonly Figures[]): Figures {
  const sum = (key: keyof Figures) => total(figures.map((each) => each[key]));
  return { precision: sum('precision'), recall: sum('recall'), recallWithHidden: sum('recallWithHidden') };
}
