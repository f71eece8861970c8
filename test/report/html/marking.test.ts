import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../src/core/languages/table.js';
import { visibleLines } from '../../../src/core/text/visible.js';
import { earlierComments, searchIn } from '../../../src/report/html/marking/earlier-comments.js';
import { nameHider } from '../../../src/report/html/marking/hide-names.js';
import { highlight } from '../../../src/report/html/marking/highlight.js';
import { inHiddenOrder, nextToMark, progressOf } from '../../../src/report/html/marking/progress.js';
import { rowsOf } from '../../../src/report/html/marking/rows.js';

const work = (id, key, more = {}) => ({
  ids: [id],
  key,
  files: 'new',
  name: id,
  details: '',
  criteria: ['c'],
  ...more,
});
const marked = {
  suite: 'lab',
  rubric: [{ id: 'c', title: 'C', points: 2, levels: [] }],
  works: [
    work('s1', 'e'),
    work('s2', 'd', { ids: ['s2', 's7'] }),
    work('s3', 'c'),
    work('s4', 'b'),
    work('s5', 'a'),
    work('s6', 'f', { criteria: [] }),
  ],
};
const entry = (id, mark, more = {}, files = 'new') => ({
  id,
  marks: mark === undefined ? [] : [{ criterion: 'c', mark, outOf: 2, files }],
  comments: [],
  ...more,
});
const source = (marker, path, students, reusable = []) => ({ marker, path, students, reusable });
const progress = (own, ...others) => progressOf(marked, { own: source('m1', 'm1.json', own), others, problems: [] });
const next = (works, key, step = 1) => nextToMark(works, key, step)?.work.name;

test('the next student is one who is unmarked, outdated or disputed, searching around the end', () => {
  const { works, problems } = progress(
    [entry('s1', 1), entry('s2', 1, {}, 'old'), entry('s3', 1), entry('s5', 0)],
    source('m2', 'm2.json', [entry('s3', 2)]),
  );
  expect(works.map(({ state }) => state)).toEqual(['marked', 'outdated', 'disputed', 'unmarked', 'marked']);
  expect([undefined, 'd', 'c', 'b'].map((key) => next(works, key))).toEqual(['s2', 's3', 's4', 's2']);
  expect(['e', 'c'].map((key) => next(works, key, -1))).toEqual(['s4', 's2']);
  expect(problems).toEqual([expect.stringContaining('two marks for "c" of s3')]);
  expect(next(progress(['s1', 's2', 's3', 's4'].map((id) => entry(id, 1))).works, 'a')).toBeUndefined();
});

test("the students on the marker's sheet come first, also while names are hidden", () => {
  const rows = (...ids) => ids.map((id) => entry(id, undefined, { line: 2 }));
  const { works } = progress([], source('M1', 'M1.csv', rows('s7', 's4')), source('m2', 'm2.csv', rows('s1')));
  expect(works.map(({ work, mine }) => `${work.name}${mine ? '*' : ''}`)).toEqual(['s2*', 's4*', 's1', 's3', 's5']);
  expect(next(works, 'b')).toBe('s2');
  expect(inHiddenOrder(works).map(({ number }) => number)).toEqual([2, 4, 1, 3, 5]);
});

test('earlier comments are counted by student, and found by any of their words', () => {
  const comments = (...all) => ({ comments: all.map((each, id) => ({ id: `${id}`, files: 'new', ...each })) });
  const twice = [{ reusable: 'r' }, { reusable: 'r', place: { file: 'a', line: 1, code: '' } }];
  const students = [
    entry('s1', 1, comments({ text: 'Fine' }, ...twice)),
    entry('s2', 1, comments({ text: 'Função longa' })),
  ];
  const earlier = earlierComments(
    progress([], source('m2', 'm2.json', students, [{ id: 'r', revision: 1, text: 'Shared' }])),
  );
  expect(earlier.map(({ text, students }) => [text, students])).toEqual([
    ['Shared', 1],
    ['Função longa', 2],
    ['Fine', 1],
  ]);
  expect(searchIn(earlier, ({ text }) => text)('LONG funcao')).toEqual([earlier[1]]);
});

test('a comment follows its line, and goes to the top when the line is gone', () => {
  const sources = [
    { path: 'a', text: 'new\nx\ny\n' },
    { path: 'b', text: 'z' },
  ];
  const at = (id, file, line, code) => ({ id, place: { file, line, code } });
  const comments = [
    at('moved', 'a', 1, 'x'),
    at('other', 'b', 1, 'z'),
    at('gone', 'a', 3, 'old'),
    at('renamed', 'c', 1, 'z'),
    { id: 'general' },
  ];
  expect(rowsOf(sources, 'a', comments).map(({ line, comment }) => comment?.id ?? line)).toEqual([
    'gone',
    'renamed',
    'general',
    1,
    2,
    'moved',
    3,
  ]);
});

test.each([
  ['s001.py', 'file-1.py'],
  ['LabJoaoExemplo.java', 'file-1.java'],
  ['joão/util.c', 'folder-1/util.c'],
  ['lab_204817.py', 'file-1.py'],
  ['k7-lab.py', 'file-1.py'],
  ['src/model.py', 'src/model.py'],
])('while names are hidden, %s is shown as %s', (path, shown) => {
  const hider = nameHider({ name: 'João de Exemplo', details: 's001 · k7' }, { sources: [{ path }] });
  expect(hider.path(path)).toBe(shown);
  expect(hider.inside({ lines: [`File "${path}", line 204817`], count: 1 })).toEqual({
    lines: [`File "${shown}", line 204817`],
    count: 1,
  });
});

test.each(LANGUAGES)('$title is highlighted, and its text stays the same', ({ extensions }) => {
  const text = '\n/* a\r\n b */ x = "<b>&amp;" + 42;\n\n\ty\u202e\n\n';
  const lines = highlight(`a${extensions[0]}`, text);
  expect(lines.map((tokens) => tokens.map((token) => token.text).join(''))).toEqual(visibleLines(text));
  expect(lines.flat()).toContainEqual({ text: '42', style: 'hljs-number' });
});

test('other files, and very long lines, are shown without colours', () => {
  expect(highlight('notes.txt', 'if 1')).toEqual([[{ text: 'if 1' }]]);
  expect(highlight('a.c', '1,'.repeat(600))).toEqual([[{ text: '1,'.repeat(600) }]]);
});
