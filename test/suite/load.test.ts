import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, it, onTestFinished } from 'vitest';
import { findSuites } from '../../src/suite/find.js';
import { loadSuite } from '../../src/suite/load.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { type Files, idsOf, ONE_TEST, pairsOf, refusal } from './loading.js';

function zipWith(files: Files) {
  const entries = Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]);
  return join(folderWith({ 'lab.zip': zipSync(Object.fromEntries(entries)) }), 'lab.zip');
}

function workIn(files: Files) {
  const before = process.cwd();
  process.chdir(folderWith(files));
  onTestFinished(() => process.chdir(before));
}

describe.each([
  ['folder', folderWith],
  ['zip', zipWith],
])('a %s with only test files', (_, holding) => {
  it('is a suite, in natural order, with its closed tests hidden', async () => {
    const files = { 'open/arq10.in': '10', 'open/arq10.out': 'b\r\n', 'open/arq2.in': '2\r\n', 'open/arq2.out': 'a' };
    const suite = await loadSuite(
      holding({ ...files, 'Fechados/x.in': '', 'Fechados/x.out': 'c', '__MACOSX/._y.in': '', 'a.out': '\x7fELF' }),
    );
    expect(suite.tests.map(({ id, hidden }) => [id, hidden])).toEqual([
      ['Fechados/x', true],
      ['open/arq2', false],
      ['open/arq10', false],
    ]);
    expect(pairsOf(suite)).toEqual([
      ['', 'c'],
      ['2\n', 'a'],
      ['10', 'b\n'],
    ]);
    expect(suite.warnings).toEqual([]);
  });

  it('may have .out and .res that agree', async () => {
    expect(pairsOf(await loadSuite(holding({ 'a.in': '', 'a.out': '1\r\n', 'a.res': '1\n' })))).toEqual([['', '1\n']]);
  });

  it('says what to write when they differ', async () => {
    const files = { 'open/a.in': '', 'open/a.out': 'scratch', 'open/a.res': 'right' };
    const error = await refusal(loadSuite(holding(files)));
    expect(error).toContain('"expected: .res"');
    const corrected = await loadSuite(holding({ ...files, 'suite.yaml': error.slice(error.indexOf('tests:\n')) }));
    expect(pairsOf(corrected)).toEqual([['', 'right']]);
  });

  it('never drops a test without a message', async () => {
    const pair = { 'a.in': '', 'a.out': '1' };
    expect(await refusal(loadSuite(holding({ ...pair, 'b.in': '' })))).toMatch(/no expected file.*b\.in/);
    expect(await refusal(loadSuite(holding({ ...pair, 'a.in.txt': '' })))).toMatch(/same name/);
    expect((await loadSuite(holding({ ...pair, 'c/d.out': '' }))).warnings).toEqual([
      expect.stringMatching(/d\.out: has no input/),
    ]);
  });

  it('needs tests', async () =>
    expect(await refusal(loadSuite(holding({ 'a.py': '' })))).toMatch(/neither a suite.yaml nor tests/));

  it('is refused when it contains other suites', async () => {
    const files = { 'a/suite.yaml': ONE_TEST, 'a/x.in': '', 'a/x.out': '', 'b/suite.yaml': ONE_TEST };
    expect(await refusal(loadSuite(holding(files)))).toMatch(/Name one of them/);
  });
});

it('follows links among tests, but not a link that makes a loop', async () => {
  const folder = folderWith({ 'a.in': '1', 'a.out': '1', 'b.out': '2' });
  symlinkSync('a.in', join(folder, 'b.in'));
  symlinkSync('.', join(folder, 'loop'));
  expect(pairsOf(await loadSuite(folder))).toEqual([
    ['1', '1'],
    ['1', '2'],
  ]);
});

describe("a students' bundle", () => {
  it.each(['', 'wrapper/'])('loads from a zip, under %j', async (prefix) => {
    const yaml =
      'name: fit\nwithheld: 10\ncompare: { checker: check.py }\ntests: [{ name: open/arq01, inputFile: t/1.in, outputFile: t/1.out }]';
    const files = Object.entries({ 'suite.yaml': yaml, 'check.py': '', 't/1.in': '1', 't/1.out': '2' });
    const path = zipWith(Object.fromEntries(files.map(([name, text]) => [prefix + name, text])));
    const suite = await loadSuite(path);
    expect(suite).toMatchObject({
      name: 'fit',
      path,
      withheldTests: 10,
      defaults: { task: { compare: { mode: 'checker' } } },
    });
    expect([idsOf(suite), pairsOf(suite)]).toEqual([['open/arq01'], [['1', '2']]]);
  });

  it('cannot name a file outside its zip', async () => {
    const path = zipWith({ 'suite.yaml': 'tests: [{ inputFile: ../x.in, output: 1 }]' });
    writeFiles(join(path, '..'), { 'x.in': '' });
    expect(await refusal(loadSuite(path))).toMatch(/no such file/);
  });
});

describe('a bundled name', () => {
  it.each(['fit', 'terrain', 'terrain-slope', 'terrain-function', 'mastermind', 'mastermind-strict'])(
    '%s loads',
    async (name) => {
      expect(await loadSuite(name)).toMatchObject({ name, bundled: true, warnings: [] });
    },
  );

  it("is not hidden by a student's folder or binary", async () => {
    workIn({ 'fit/lab11.py': '', 'fit/a.in': '', 'fit/a.out': '\x7fELF', 'fit/my.out': '', terrain: '\0' });
    expect([(await loadSuite('fit')).bundled, (await loadSuite('terrain')).bundled]).toEqual([true, true]);
  });

  it('has lower priority than a suite at that path, with a warning', async () => {
    workIn({ 'fit/a.in': '', 'fit/a.out': '1' });
    expect(await loadSuite('fit')).toMatchObject({
      bundled: false,
      warnings: [expect.stringContaining('comes with aval')],
    });
  });

  it('is suggested in both languages', async () => {
    workIn({ 'lab.py': '' });
    await expect(loadSuite('terain')).rejects.toMatchObject({
      text: {
        en: 'terain: no such suite. Did you mean "terrain"?',
        'pt-BR': expect.stringContaining('quis dizer "terrain"'),
      },
    });
    expect(await refusal(loadSuite('lab.py'))).toMatch(/comes before the program/);
  });
});

describe('findSuites', () => {
  const found = (files: Files) => {
    const folder = folderWith(files);
    return findSuites(folder).map((path) => relative(folder, path));
  };

  it("prefers the folder's own suite file", () =>
    expect(found({ 'suite.yaml': '', 'suites/a/suite.yaml': ONE_TEST })).toEqual(['suite.yaml']));

  it('finds none in an empty folder', () => expect(found({})).toEqual([]));

  it('leaves out base files, but not broken suites', () => {
    const files = {
      'suites/course.yaml': 'points: 10',
      'suites/a/suite.yaml': `extends: ../course.yaml\n${ONE_TEST}`,
      'suites/a/strict.yaml': 'extends: suite.yaml',
      'suites/b/suite.yaml': 'tets: []',
      'suites/c/suite.yaml': '[',
    };
    expect(found(files)).toEqual([
      'suites/a/strict.yaml',
      'suites/a/suite.yaml',
      'suites/b/suite.yaml',
      'suites/c/suite.yaml',
    ]);
  });
});
