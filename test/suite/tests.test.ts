import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { MAX_FILE_BYTES } from '../../src/core/model/limits.js';
import { toBytes } from '../../src/core/text/bytes.js';
import { loadSuite } from '../../src/suite/load.js';
import { folderWith } from '../support/folder.js';
import { idsOf, load, pairsOf, problemsOf, refusal } from './loading.js';

const PROGRAMS = 'reference: ref.py\ngenerator: gen.py\n';

it('gives ids by name, file or position', async () => {
  const entries =
    '[{ name: 007, input: 1 }, { input: 1 }, { files: o/*.in }, { name: f, files: o }, { name: g, generate: { count: 2, seed: 77 } }, { generate: {} }, { inputFile: ./x.txt }]';
  const suite = await load(`${PROGRAMS}tests: ${entries}`, { 'o/a10.in': '', 'o/a2.in': '', 'x.txt': '' });
  expect(idsOf(suite)).toEqual(['007', '2', 'o/a2', 'o/a10', 'f-1', 'f-2', 'g-1', 'g-2', '9', 'x']);
});

it('ends inline input with a newline, and counts seeds up', async () => {
  const entries =
    '[{ input: 0013, output: 1.10 }, { input: "", output: "a" }, { generate: { count: 2, size: 40, seed: 7 } }]';
  expect(pairsOf(await load(`${PROGRAMS}tests: ${entries}`))).toEqual([
    ['0013\n', '1.10\n'],
    ['', 'a\n'],
    [{ seed: 7, size: 40 }, undefined],
    [{ seed: 8, size: 40 }, undefined],
  ]);
});

it('expects no last newline only under |-', async () => {
  expect(pairsOf(await load('tests:\n  - input: |-\n      1\n    output: |-\n      2\n'))).toEqual([['1\n', '2']]);
});

it("reads a test's own settings and files", async () => {
  const yaml = `${PROGRAMS}groups: { g: }
tests:
  - { input: 1, hidden: true, weight: 0.5, group: g, hint: Mind the edge, args: [-n, 01], view: grid, compare: tokens }
  - { input: 1, data: [d/a.txt, d], outputFiles: [out/r.txt] }
  - { input: 1, data: { in/b.txt: d/a.txt }, outputFiles: { r.txt: d/a.txt } }`;
  const content = toBytes('x\n');
  expect((await load(yaml, { 'd/a.txt': 'x\r\n' })).tests).toMatchObject([
    {
      hidden: true,
      weight: 0.5,
      group: 'g',
      hint: { text: 'Mind the edge' },
      args: ['-n', '01'],
      task: { view: 'grid', compare: { mode: 'tokens' } },
    },
    { data: [{ path: 'a.txt', content }, { path: 'd/a.txt' }], outputFiles: [{ path: 'out/r.txt' }] },
    { data: [{ path: 'in/b.txt', content }], outputFiles: [{ path: 'r.txt', content }] },
  ]);
});

it.each([
  ['{ files: a.in, output: 1 }', /"output" cannot go with "files"/],
  ['{ input: 1, inputFile: a.in, output: 1 }', /"inputFile" cannot go with "input"/],
  ['{ input: 1, expected: 2 }', /did you mean "output"/],
  ['{ generate: { count: 1 } }', /needs a generator/],
  ['{ generate: { count: 1e9 } }', /at most 100000/],
  ['{ output: 1, weight: 0 }', /add up to 0/],
  ['{ output: 1, group: g }', /unknown group "g"/],
  ['{ name: x }', /has no input/],
  ['{ name: 2, output: 1 }, { output: 1 }', /two tests have the id "2"/],
  ['{ output: 1, outputFiles: [r.txt] }', /no expected content/],
  ['{ output: 1, outputFiles: { /etc/x: a.in } }', /not a name inside/],
  ['{ output: 1, data: { a/../../x: a.in } }', /not a name inside/],
  ['{ files: a.in }', /no expected file \(.out, .ans, .res\) beside \S*a.in/],
  ['{ files: opne/*.in }', /did you mean "open"/],
  ['{ files: *.in }', /quote it: '\*.in'/],
])('refuses the test %s', async (entry, message) => {
  expect(await refusal(load(`tests: [${entry}]`, { 'a.in': '', 'open/b.in': '' }))).toMatch(message);
});

describe('files', () => {
  const pair = (input: string | Buffer, expected: string | Buffer, settings = '') =>
    load(`${settings}\ntests: [{ files: '*.in' }]`, { 'a.in': input, 'a.out': expected });

  it.each([
    ['CRLF', Buffer.from('é\r\n2')],
    ['CR', Buffer.from('é\r2')],
    ['a BOM', Buffer.from('\ufeffé\n2')],
    ['UTF-16', Buffer.from('\ufeffé\r\n2', 'utf16le')],
    ['Ctrl-Z', Buffer.from('é\r\n2\x1a')],
  ])('saved with %s are converted to UTF-8 with LF', async (_, bytes) => {
    const suite = await pair(bytes, bytes);
    expect([pairsOf(suite), suite.warnings]).toEqual([[['é\n2', 'é\n2']], []]);
  });

  it('in Windows-1252 or a mix are named in a warning', async () => {
    const suite = await pair(Buffer.from('é\n', 'latin1'), Buffer.from([0xc3, 0xa9, 0xe9]));
    expect(pairsOf(suite)[0]?.[0]).toBe('é\n');
    expect(suite.warnings.join('\n')).toMatch(/a\.out: mixes.*a\.in: .*Windows-1252/s);
  });

  it.each([[[0, 13, 10, 0xff, 0x1a]], [[1, 13, 10, 0xff]]])('that are binary are untouched', async (bytes) => {
    expect((await pair(Buffer.from(bytes), '1')).tests[0]).toMatchObject({ input: Buffer.from(bytes) });
  });

  it('are expected byte for byte under exact, with a warning', async () => {
    const suite = await pair('1\r\n', '\ufeff1\r\n', 'compare: exact');
    expect(pairsOf(suite)).toEqual([['1\n', '\ufeff1\r\n']]);
    expect(suite.warnings).toEqual([expect.stringMatching(/a\.out: .*BOM and CRLF/)]);
  });

  it('are found whatever the case, the accents or a hidden .txt', async () => {
    const files = {
      'A1.IN': '1',
      'a1.Out': '1',
      'a2.in.txt': '2',
      'a2.ans.txt': '2',
      ['é.in'.normalize('NFD')]: '3',
      'é.res': '3',
      '._a1.in': '',
      'a2.in~': '',
    };
    const inFolder = Object.entries(files).map(([name, text]) => [`${'ação'.normalize('NFD')}/${name}`, text]);
    const suite = await load('tests: [{ files: ação/*.in }]', Object.fromEntries(inFolder));
    expect(idsOf(suite)).toEqual(['ação/A1', 'ação/a2', 'ação/é']);
    expect(pairsOf(suite)).toEqual([
      ['1', '1'],
      ['2', '2'],
      ['3', '3'],
    ]);
  });

  it('that have no matching file, or are empty, are named in a warning', async () => {
    const suite = await load(`${PROGRAMS}tests: [{ files: t/* }]`, {
      't/a.in': '',
      't/a.out': '',
      't/b.in': '',
      't/c.out': '',
    });
    expect(pairsOf(suite)).toEqual([
      ['', ''],
      ['', undefined],
    ]);
    expect(suite.warnings.join('\n')).toMatch(/c\.out: has no input.*b\.in: has no expected.*a\.out: empty/s);
  });

  it('that disagree need "expected"', async () => {
    const files = { 'a.in': '', 'a.out': 'scratch', 'a.res': 'right' };
    expect(await refusal(load('tests: [{ files: a.in }]', files))).toMatch(
      /a\.out and \S*a\.res differ.*"expected: \.res"/s,
    );
    expect(pairsOf(await load('tests: [{ files: a.in, expected: .res }]', files))).toEqual([['', 'right']]);
  });

  it('over the size limit are refused', async () => {
    const folder = folderWith({ 'suite.yaml': 'tests: [{ files: a.in }]', 'a.in': '', 'a.out': '' });
    truncateSync(join(folder, 'a.in'), MAX_FILE_BYTES + 1);
    expect(await refusal(loadSuite(folder))).toMatch(/a\.in: larger than the limit of 64 MB/);
  });
});

it('refuses more tests than the limit', async () => {
  const entries = '[{ generate: { count: 2 } }, { generate: { count: 99999 } }]';
  expect(await problemsOf(`${PROGRAMS}tests: ${entries}`)).toEqual([expect.stringContaining('limit of 100000 tests')]);
});
