import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressOf, type View, viewAt } from '../../../src/report/html/address.js';
import type { Row } from '../../../src/report/html/class-data.js';
import { ORDER_COLUMNS, VERDICT_FILTERS } from '../../../src/report/html/selection.js';

const IDS = ['s1', 'a&b=c', 'João #2', '100% +'];
const NOTHING_RUN = { facts: [], score: null, passed: 0, counted: 0, signs: '', lost: [], page: '', evidence: '' };
const data = {
  at: '2026-03-07T12:00:00Z',
  tests: IDS.map((id) => ({ id, hidden: false, preview: {} })),
  rows: IDS.map((id): Row => ({ ...NOTHING_RUN, id, name: id, student: { section: id }, status: 'missing' })),
};
const START: View = { filter: {}, order: { by: 'student', descending: false } };

test('every view is read back from its address', () => {
  const optional = <T>(values: fc.Arbitrary<T>) => fc.option(values, { nil: undefined });
  const [id, text] = [fc.constantFrom(...IDS), fc.string({ unit: 'grapheme', minLength: 1 })];
  const views = fc.record({
    filter: fc.record({
      search: optional(text),
      section: optional(id),
      verdict: fc.constantFrom(...VERDICT_FILTERS),
      test: optional(fc.nat(IDS.length - 1)),
      group: optional(fc.record({ title: text, ids: fc.subarray(IDS) })),
    }),
    order: fc.record({ by: fc.constantFrom(...ORDER_COLUMNS), descending: fc.boolean() }),
    panel: optional(fc.record({ id, test: optional(id) })),
  });
  fc.assert(
    fc.property(views, (view) => {
      expect(viewAt(new URL(addressOf(view, data), 'file:///index.html').hash, data)).toEqual(view);
    }),
    { seed: 1 },
  );
});

test.each([
  '',
  '#students',
  '#%E0%A4%A',
  '#section=gone&verdict=nice&test=gone&sort=age&student=gone&evidence=s1',
  `#group=Zeros&members=zz&graded=${data.at}`,
  `#group=Zeros&members=fff&graded=${data.at}`,
  '#group=Zeros&members=1f&graded=2026-01-01T00:00:00Z',
])('the address "%s" shows the whole class', (address) => {
  expect(viewAt(address, data)).toEqual(START);
});
