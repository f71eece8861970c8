import { expect, test } from 'vitest';
import { typedPoints } from '../../src/marks/allowed-values.js';
import { applyChange } from '../../src/marks/apply-change.js';
import { ChangeSchema } from '../../src/marks/change.js';
import { combineMarks, decisionsFrom } from '../../src/marks/combine.js';
import { MarkerFileSchema } from '../../src/marks/model.js';
import { refusalOf } from '../../src/marks/refuse-change.js';
import { classWith, NEW, OLD } from './support.js';

const marked = classWith();
const current = {
  ...marked,
  works: marked.works.map((work) => ({ ...work, criteria: work.files ? ['names', 'design'] : [] })),
};
const on = { student: '007', files: NEW };
const mark = (value, more = {}) => ({ kind: 'mark', ...on, criterion: 'design', outOf: 2, mark: value, ...more });
const say = (id, text, more = {}) => ({ kind: 'comment', ...on, id, content: { text }, ...more });
const use = (id, more = {}) => ({ kind: 'comment', ...on, id, content: { reusable: 'r' }, ...more });
const remove = (id) => ({ kind: 'remove-comment', ...on, id });
const define = (revision, points, criterion = 'design') => ({
  kind: 'reusable',
  id: 'r',
  revision,
  text: `v${revision}`,
  deduction: { criterion, points },
});
const empty = (marker = 'm1') => ({ format: 1, suite: 'lab', marker, reusable: [], students: [] });
const after = (changes, file = empty()) =>
  changes.reduce((each, change) => applyChange(each, change, marked.works), file);

function outcome(files, at = 0) {
  const combined = combineMarks(
    files.map((file) => ({ ...MarkerFileSchema.parse(file), path: file.marker })),
    marked,
  );
  const { marks, markerComments, outdatedMarks } = decisionsFrom(combined.works[at]);
  const design = marks.get('design');
  expect(combined.errors).toEqual([]);
  return [design && design.mark - design.deducted, markerComments.map(({ text }) => text).join(), outdatedMarks];
}

test.each([
  ['a new mark replaces the old', [mark(1), mark(2)], [2, '', false]],
  ['0 is a mark', [mark(0)], [0, '', false]],
  ['a mark is removed', [mark(1), mark(null)], [undefined, '', false]],
  [
    'an edit keeps its position',
    [say('a', 'A'), say('b', 'B'), say('c', 'C', { replaces: 'a' })],
    [undefined, 'C,B', false],
  ],
  ['a late repeat cannot undo a removal', [say('a', 'A'), remove('a'), say('a', 'A')], [undefined, '', false]],
  [
    'two tabs edit one comment, and both texts stay',
    [say('a', 'A'), say('b', 'B', { replaces: 'a' }), say('c', 'C', { replaces: 'a' })],
    [undefined, 'B,C', false],
  ],
  ['a new revision changes the deduction', [mark(2), define(1, 0.5), use('a'), define(2, 1.5)], [0.5, 'v2', false]],
  ['a mark for earlier files', [mark(1, { files: OLD })], [1, '', true]],
  ['the same mark, given again', [mark(1, { files: OLD }), mark(1)], [1, '', false]],
  ['a confirmed mark', [mark(1, { files: OLD }), { kind: 'confirm', ...on }], [1, '', false]],
])('%s', (_, changes, expected) => {
  expect(outcome([after(changes)])).toEqual(expected);
  for (const at of changes.keys()) {
    const file = after(changes.slice(0, at + 1));
    expect(applyChange(file, changes[at], marked.works)).toBe(file);
  }
});

test("a marker edits and removes another marker's comments in their own file", () => {
  const first = after([mark(2), define(1, 1), use('a'), say('b', 'B'), say('c', 'C')]);
  const second = after([define(2, 0.5), remove('b'), say('d', 'D', { replaces: 'c' })], empty('m2'));
  expect(outcome([first, second])).toEqual([1.5, 'v2,D', false]);
});

test('one mark replaces those that the members of a team had apart', () => {
  const apart = [mark(0, { student: 's2' }), mark(1, { student: 's3' })].reduce(
    (file, change) => applyChange(file, change, []),
    empty(),
  );
  expect(outcome([after([mark(2, { student: 's3' })], apart)], 1)).toEqual([2, '', false]);
});

test.each([
  [mark(2), undefined],
  [mark(null), undefined],
  [define(3, 2), undefined],
  [use('a'), undefined],
  [mark(2.01), 'from 0 to 2'],
  [mark(0.125), 'two decimals'],
  [mark(1, { outOf: 3 }), 'rubric has changed'],
  [mark(1, { criterion: 'gone' }), 'rubric has changed'],
  [mark(1, { files: OLD }), 'other files'],
  [{ kind: 'confirm', ...on, files: OLD }, 'other files'],
  [mark(1, { student: 'absent' }), 'nothing to mark'],
  [mark(1, { student: 'unknown' }), 'nothing to mark'],
  [use('a', { content: { reusable: 'other' } }), "no marker's file"],
  [define(2, 1), 'changed by someone else'],
  [define(3, 1.5, 'names'), 'from 0 to 1'],
])('the refusal of %j is %s', (change, reason) => {
  const refusal = refusalOf(ChangeSchema.parse(change), current, [{ id: 'r', revision: 2, text: 'v2' }]);
  expect(refusal).toEqual(reason && expect.stringContaining(reason));
});

test.each([
  mark(-1),
  mark('1'),
  say('a', ' '),
  say('a', 'x'.repeat(10_001)),
  use('a', { content: { text: 'A', reusable: 'r' } }),
  define(1, 0),
  { kind: 'other' },
])('a malformed change is not accepted (%#)', (change) => expect(ChangeSchema.safeParse(change).success).toBe(false));

test('points are typed with a decimal point or a decimal comma', () => {
  expect(['1', ' 1.5 ', '1,5', '.5', '2.'].map(typedPoints)).toEqual([1, 1.5, 1.5, 0.5, 2]);
  expect(['', '.', '-1', '1e1', '0x1', '1,5,0', '1 5'].map(typedPoints).filter((each) => !Number.isNaN(each))).toEqual(
    [],
  );
});
