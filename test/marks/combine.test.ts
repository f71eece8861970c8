import { expect, test } from 'vitest';
import { findCommentedLine } from '../../src/marks/commented-lines.js';
import { classWith, markerFile, NEW, OLD, readFolder } from './support.js';

const design = (mark, files = NEW, outOf = 2) => ({ criterion: 'design', mark, outOf, files });
const reusable = (revision, points, text = 'Too long') => ({
  id: 'r',
  revision,
  text,
  deduction: { criterion: 'design', points },
});
const used = (line, files = NEW) => ({
  id: `c${line}`,
  reusable: 'r',
  place: { file: 'a.py', line, code: 'x' },
  files,
});

test('markers may share a student, and agree', async () => {
  const { pointsOf, errors } = await readFolder({
    'm1.csv': 'id,names,design\n007,1,2',
    'm2.json': markerFile('m2', [{ marks: [design(2)] }]),
  });
  expect([pointsOf('007'), errors]).toEqual([{ names: 1, design: 2 }, []]);
});

test('a disagreement names both markers, also between the members of a team', async () => {
  const { errors } = await readFolder({
    'm1.csv': 'id,design\n007,1\ns2,1',
    'm2.json': markerFile('m2', [{ id: 's3', marks: [design(2)] }]),
  });
  expect(errors).toEqual([
    'two marks for "design" of s2, s3: m1 gives 1 (m1.csv:3), and m2 gives 2 (m2.json). Change or remove one',
  ]);
});

test.for([
  ['an old mark counts, and is flagged', {}, 2, true],
  ['a new mark replaces it', { marks: [design(1)] }, 1, false],
  ['a confirmation keeps it', { confirmed: NEW }, 2, false],
  ['a confirmation of other files does not', { confirmed: 'f22222222222' }, 2, true],
  ['an old deduction is flagged too', { marks: [design(1)], comments: [used(1, OLD)] }, 0.5, true],
])('after a resubmission, %s', async ([, second, points, outdated]) => {
  const read = await readFolder({
    'm1.json': markerFile('m1', [{ marks: [design(2, OLD)] }], [reusable(1, 0.5)]),
    'm2.json': markerFile('m2', [second]),
  });
  expect([read.pointsOf('007').design, read.decisions['007'].outdatedMarks, read.errors]).toEqual([
    points,
    outdated,
    [],
  ]);
});

test.for([
  [
    'on the page keeps',
    { 'm2.json': markerFile('m2', [{ comments: [{ id: 'b', text: 'New', files: NEW }] }]) },
    'Old,New',
  ],
  ['in a sheet replaces', { 'm2.csv': `id,comment,files\n007,New,${NEW}` }, 'New'],
])('a new general comment %s those on earlier files', async ([, second, texts]) => {
  const first = markerFile('m1', [{ comments: [{ id: 'a', text: 'Old', files: OLD }] }]);
  const { decisions } = await readFolder({ 'm1.json': first, ...second });
  expect(decisions['007'].markerComments.map(({ text }) => text).join()).toBe(texts);
});

test.for([
  ['still has those files', { ids: ['s1'], files: OLD }],
  ['has handed in again', { ids: ['s1'], files: 'f22222222222', earlierFiles: [OLD] }],
])('a student who changes team brings no mark or comment from the old team, which %s', async ([, oldTeam]) => {
  const given = { id: 's2', marks: [design(2, OLD)], comments: [used(1, OLD)] };
  const { decisions, pointsOf, warnings } = await readFolder(
    { 'm1.json': markerFile('m1', [given], [reusable(1, 0.5)]) },
    { ...classWith(), works: [oldTeam, { ids: ['s2', 's3'], files: NEW, earlierFiles: [OLD] }] },
  );
  expect([pointsOf('s2'), decisions.s2.markerComments]).toEqual([{}, []]);
  expect(warnings).toEqual([expect.stringMatching(/^m1.json: .* another team's files.*: s2$/)]);
});

test("a team keeps the marks for its own earlier files, and for files that equal another team's", async () => {
  const marks = [design(2, OLD), { criterion: 'names', mark: 1, outOf: 1, files: NEW }];
  const { pointsOf, warnings } = await readFolder({ 'm1.json': markerFile('m1', [{ id: 's2', marks }]) });
  expect([pointsOf('s2'), warnings]).toEqual([{ design: 2, names: 1 }, []]);
});

test('a reusable comment deducts once, in its newest revision, unless it was removed', async () => {
  const { pointsOf, decisions } = await readFolder({
    'm1.json': markerFile(
      'm1',
      [
        { marks: [design(2)], comments: [used(1), used(5)] },
        { id: 's2', marks: [design(2)], comments: [used(9)] },
      ],
      [reusable(1, 1)],
    ),
    'm2.json': markerFile('m2', [{ id: 's3', removed: ['c9'] }], [reusable(2, 0.25, 'Edited')]),
  });
  expect([pointsOf('007'), pointsOf('s2')]).toEqual([{ design: 1.75 }, { design: 2 }]);
  expect(decisions['007'].markerComments.map(({ text, deduction }) => [text, deduction.repeated])).toEqual([
    ['Edited', undefined],
    ['Edited', true],
  ]);
});

test.for([
  [
    'two edits of one comment',
    [],
    [reusable(1, 2)],
    /m1 .* and m2 .* changed the comment "Too long" in different ways/,
  ],
  [
    'a comment from an absent file',
    [{ comments: [{ ...used(1), reusable: 'other' }] }],
    [],
    /Give all the markers' files/,
  ],
  ['a mark above its maximum', [{ marks: [design(3)] }], [], /is above 2/],
  [
    'a deduction from no criterion',
    [{ comments: [used(1)] }],
    [{ ...reusable(2, 1), deduction: { criterion: 'x', points: 1 } }],
    /deducts from "x"/,
  ],
])('%s is an error', async ([, students, comments, message]) => {
  const { errors } = await readFolder({
    'm1.json': markerFile('m1', [], [reusable(1, 1)]),
    'm2.json': markerFile('m2', students, comments),
  });
  expect(errors).toEqual([expect.stringMatching(message)]);
});

test.for([
  [{ marks: [design(4, NEW, 4)] }, 'was marked out of 4, and is now out of 2'],
  [{ marks: [{ ...design(1), criterion: 'style' }] }, '"style" is not in the rubric'],
  [{ id: 'gone', marks: [design(1)] }, 'this class has no such student: gone'],
  [{ id: 'absent', marks: [design(1)] }, 'there is no work to grade: absent'],
])('marks that do not count are reported: %j', async ([student, message]) => {
  const { warnings, pointsOf } = await readFolder({ 'm1.json': markerFile('m1', [student]) });
  expect([warnings, pointsOf('007'), pointsOf('absent')]).toEqual([[expect.stringContaining(message)], {}, {}]);
});

test.for([
  [markerFile('m1', [], [], { suite: 'other' }), 'these marks are for "other", not for "lab"'],
  [markerFile('m1', [], [], { format: 2 }), 'written by a newer aval'],
  [markerFile('m1', [{ marks: [design(-1)] }]), 'students.0.marks.0.mark'],
  ['{"format":1,', 'is damaged'],
])("the marker's file %s is refused", async ([content, message]) => {
  await expect(readFolder({ 'm1.json': content })).rejects.toThrow(message);
});

test.for([
  [['a', '  x', 'x'], 2],
  [['x', 'a', 'b'], 1],
  [['x', 'a', 'x'], undefined],
  [['a'], undefined],
])('a comment on line 2, "x", is found in %j at %s', ([lines, found]) => {
  expect(findCommentedLine(lines, { file: 'a.py', line: 2, code: 'x' })).toBe(found);
});
