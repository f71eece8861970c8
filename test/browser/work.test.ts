import { zipSync } from 'fflate';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addFiles } from '../../src/browser/work/add-files.js';
import { editableText } from '../../src/browser/work/editable-text.js';
import { allSavedFiles, eraseWork, keyOf, loadWork, saveWork } from '../../src/browser/work/saved-work.js';
import { differsFrom, startingFiles, withMissingFiles } from '../../src/browser/work/starting-files.js';
import { toBytes, toText } from '../../src/core/text/bytes.js';
import { loadSuite } from '../../src/suite/load.js';
import { folderWith } from '../support/folder.js';

type Texts = Record<string, string | Uint8Array>;

const named = (texts: Texts) =>
  Object.entries(texts).map(([path, text]) => ({ path, content: typeof text === 'string' ? toBytes(text) : text }));
const zip = (texts: Texts) => zipSync(Object.fromEntries(named(texts).map(({ path, content }) => [path, content])));

const LAB = { 'lab.py': 'old' };
const TWO = { 'ex1.py': 'one', 'ex2.py': 'two' };
const NOTEBOOK = '{"cells": [], "nbformat": 4}';

test.for<[string, Texts, Texts, Texts, string[]?]>([
  ['the right name', LAB, { 'lab.py': 'new' }, { 'lab.py': 'new' }],
  ["a browser's copy", LAB, { 'LAB (1).py': 'new' }, { 'lab.py': 'new' }],
  ["Notepad's ending", LAB, { 'lab.py.txt': 'new' }, { 'lab.py': 'new' }],
  ['any other name', LAB, { 'mine.py': 'new' }, { 'lab.py': 'new' }],
  [
    'an imported module',
    { 'lab.py': 'import shapes' },
    { 'shapes.py': 's' },
    { 'lab.py': 'import shapes', 'shapes.py': 's' },
  ],
  ['a program and its module', LAB, { 'lab (2).py': 'new', 'b.py': 'b' }, { 'lab.py': 'new', 'b.py': 'b' }],
  ['two versions at once', LAB, { 'lab (1).py': 'a', 'lab.py': 'b' }, { 'lab.py': 'b', 'lab (1).py': 'a' }],
  ['a data file', LAB, { 'words.txt': 'w' }, { ...LAB, 'words.txt': 'w' }],
  ['a notebook', LAB, { 'Untitled3.ipynb': NOTEBOOK }, { 'lab.ipynb': NOTEBOOK }],
  ['the second exercise', TWO, { 'ex2 (1).py': 'new' }, { ...TWO, 'ex2.py': 'new' }],
  ['an unknown name, while the first exercise is open', TWO, { 'mine.py': 'new' }, { ...TWO, 'ex1.py': 'new' }],
  ['an exercise that is not asked for', TWO, { 'ex3.py': 'new' }, { ...TWO, 'ex3.py': 'new' }],
  [
    'a zip from a Mac',
    LAB,
    { 'a.zip': zip({ 'work/lab.py': 'new', '__MACOSX/work/._lab.py': 'x' }) },
    { 'lab.py': 'new' },
  ],
  ['a zip with a path that leaves it', LAB, { 'a.zip': zip({ '../lab.py': 'x' }) }, LAB, ['not-code']],
  ['a zip that unpacks to too much', LAB, { 'a.zip': zip({ 'a.py': new Uint8Array(9e6) }) }, LAB, ['too-large']],
  ['half a zip', LAB, { 'a.zip': zip({ 'lab.py': 'new' }).subarray(0, 40) }, LAB, ['unreadable']],
  ['a RAR archive', LAB, { 'a.rar': 'Rar!\x1a\x07\x00' }, LAB, ['archive']],
  ['a PDF with the right name', LAB, { 'lab.py': '%PDF-1.7\n' }, LAB, ['not-code']],
  ['a C program', LAB, { 'lab.c': 'int main() {}' }, LAB, ['other-language']],
])('dropping %s', ([, present, given, expected, refusals = []]) => {
  const paths = Object.keys(present);
  const { files, notes } = addFiles(named(present), named(given), paths, paths[0], () => true);
  expect(Object.fromEntries(files.map(({ path, content }) => [path, toText(content)]))).toEqual(expected);
  expect(notes.map(({ kind }) => kind).filter((kind) => kind !== 'opened')).toEqual(refusals);
});

test.for<[string, Texts, string[], string[]]>([
  ['utils.py', LAB, ['lab.py'], ['lab.py', 'utils.py']],
  ['utils.py', { 'lab.ipynb': NOTEBOOK }, ['lab.ipynb'], ['lab.ipynb', 'utils.py']],
  ['utils.py', { 'lab.py': 'import utils' }, [], ['lab.py', 'utils.py']],
  ['lab (1).py', LAB, [], ['lab.py']],
])('dropping %s on %j asks about %j, and a refusal keeps the work', ([name, present, questions, paths]) => {
  const asked: string[] = [];
  const { files } = addFiles(named(present), named({ [name]: 'new' }), ['lab.py'], 'lab.py', (_, { path }) => {
    asked.push(path);
    return false;
  });
  expect([asked, files.map(({ path }) => path)]).toEqual([questions, paths]);
});

test.for<[Texts, boolean]>([
  [LAB, false],
  [{ 'lab.py': ' \n' }, false],
  [{ 'lab.py': 'edited' }, true],
  [{ 'other.py': 'old' }, true],
])('whether %j differs from the starter: %s', ([file, expected]) => {
  expect(differsFrom(named(LAB), named(file)[0])).toBe(expected);
});

test.for<[Texts, Texts]>([
  [{ 'ex1.py': 'mine' }, { 'ex1.py': 'mine', 'ex2.py': 'two' }],
  [{ 'ex1.ipynb': NOTEBOOK }, { 'ex1.ipynb': NOTEBOOK, 'ex2.py': 'two' }],
])('copied work %j gets the starting files that it lacks', ([copied, expected]) => {
  expect(withMissingFiles(named(copied), named(TWO))).toEqual(named(expected));
});

test.for([
  ['latin1', '# -*- coding: latin-1 -*-\r\nprint("ç")', '# -*- coding: utf-8 -*-\nprint("ç")'],
  ['latin1', '#!python\n\n# coding: ç', '#!python\n\n# coding: ç'],
  ['utf16le', '\uFEFFprint("ç")\r\n', 'print("ç")\n'],
] as const)('the editor shows a file in %s: %j', ([encoding, text, shown]) => {
  expect(editableText(Buffer.from(text, encoding))).toBe(shown);
});

const TESTS = 'tests: [{ input: 1, output: 1 }]';

test.for<[string, Texts, string[]]>([
  ['no entry', { 'suite.yaml': TESTS }, ['main.py']],
  ['an entry in C', { 'suite.yaml': `entry: lab.c\nstarter: [lab.c]\n${TESTS}`, 'lab.c': '' }, ['lab.py']],
  ['only C', { 'suite.yaml': `languages: [c]\n${TESTS}` }, []],
  [
    'a driver',
    { 'suite.yaml': `entry: run.py\nprovide: [run.py]\nstarter: [area.py]\n${TESTS}`, 'run.py': '', 'area.py': '#' },
    ['area.py'],
  ],
  [
    'exercises with one file name',
    {
      'suite.yaml': 'exercises: [{ suite: a }, { suite: b }]',
      'a/suite.yaml': `entry: main.py\n${TESTS}`,
      'b/suite.yaml': `entry: main.py\n${TESTS}`,
    },
    ['a/main.py', 'b/main.py'],
  ],
])('the first files of a suite with %s', async ([, files, expected]) => {
  expect(startingFiles(await loadSuite(folderWith(files))).map(({ path }) => path)).toEqual(expected);
});

describe('saved work', () => {
  const PAGE = { id: 'first', assignment: 'lab1' };
  const WORK = named({ 'lab.py': Uint8Array.of(0xe3, 0, 0xff, 13, 10) });
  const newStorage = (items = new Map<string, string>()) => {
    const storage = {
      getItem: (key: string) => items.get(key) ?? null,
      setItem: (key: string, value: string) => void items.set(key, value),
      removeItem: (key: string) => void items.delete(key),
      key: (at: number) => [...items.keys()][at],
      get length() {
        return items.size;
      },
    };
    return () => storage;
  };

  test('comes back byte for byte, and only on its own page', () => {
    const storage = newStorage();
    expect(saveWork(storage, PAGE, WORK)).toBe(true);
    expect(loadWork(storage, PAGE)).toEqual({ state: 'saved', files: WORK });
    expect(loadWork(storage, { id: 'second', assignment: 'lab2' })).toEqual({ state: 'none' });
  });

  test('is copied to a new version of the page, which never overwrites it', () => {
    const storage = newStorage();
    const corrected = { ...PAGE, id: 'second' };
    saveWork(storage, PAGE, WORK);
    expect(loadWork(storage, corrected)).toEqual({ state: 'copied', files: WORK });
    saveWork(storage, corrected, named(LAB));
    expect(loadWork(storage, PAGE).files).toEqual(WORK);
  });

  test.for<[string, number, Texts, Texts | undefined]>([
    ['later and different', 2000, TWO, TWO],
    ['later and the same', 2000, LAB, undefined],
    ['earlier', 500, TWO, undefined],
  ])('of another version is offered only if it is newer: %s', ([, savedAt, other, expected]) => {
    const storage = newStorage();
    const now = vi.spyOn(Date, 'now').mockReturnValue(1000);
    onTestFinished(() => now.mockRestore());
    saveWork(storage, PAGE, named(LAB));
    now.mockReturnValue(savedAt);
    saveWork(storage, { ...PAGE, id: 'second' }, named(other));
    expect(loadWork(storage, PAGE)).toEqual({ state: 'saved', files: named(LAB), newer: expected && named(expected) });
  });

  test('is erased for every version of the assignment, and for no other assignment', () => {
    const storage = newStorage(new Map([[keyOf(PAGE), 'damaged']]));
    const other = { id: 'other', assignment: 'lab2' };
    for (const page of [{ ...PAGE, id: 'second' }, { ...PAGE, id: 'third' }, other]) saveWork(storage, page, WORK);
    expect(allSavedFiles(storage, PAGE)).toEqual([...WORK, ...WORK]);
    expect(eraseWork(storage, PAGE)).toBe(true);
    expect([loadWork(storage, PAGE).state, loadWork(storage, other).state]).toEqual(['none', 'saved']);
  });

  test('that is damaged or refused is reported', () => {
    const refused = () => {
      throw new Error('SecurityError');
    };
    expect(loadWork(newStorage(new Map([[keyOf(PAGE), '{"format":1']])), PAGE)).toEqual({ state: 'damaged' });
    expect(loadWork(refused, PAGE)).toEqual({ state: 'refused' });
    expect(saveWork(refused, PAGE, WORK)).toBe(false);
  });
});
