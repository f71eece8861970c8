/** Prints the figures of `docs/shared-mistakes.md`. */
import { test } from 'vitest';
import { needsPrograms } from '../support/needs.js';
import { expectThresholds, type Figures, measureKnownClass, sayShare, total } from './measure-groups.js';

const ASSIGNMENTS = ['marks', 'dates', 'fit', 'terrain', 'stock'];

test('the groups of five classes match their known bugs', async (context) => {
  needsPrograms(context, 'gcc');
  const [rows, old]: Record<string, Figures>[] = [{}, {}];
  for (const name of ASSIGNMENTS)
    ({ figures: rows[name], inFormat1: old[name] } = await measureKnownClass(name, 1, 60));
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
