import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { parseContent } from '../../src/report/self-check/content.js';
import { findLacks } from '../../src/report/self-check/requirements.js';
import { loadSuite } from '../../src/suite/load.js';
import { packPage, selfCheckPage } from '../../src/workflows/pack-page.js';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';

/** The files inside a page, with base64 and gzip undone. */
function filesIn(html: string): Record<string, string> {
  const { format, files } = JSON.parse(/<script type="application\/json" id="data">(.*?)<\/script>/s.exec(html)[1]);
  expect(format).toBe(1);
  const unpack = (text: string) => gunzipSync(Buffer.from(text, 'base64')).toString('latin1');
  return Object.fromEntries(Object.entries<string>(files).map(([name, text]) => [name, unpack(text)]));
}

const unitFile = (name: string) =>
  `import unittest, lab\nclass Case(unittest.TestCase):\n    def test_${name}(self): self.assertTrue(lab)\n`;

test('a page holds nothing that is hidden, and no path of this machine', async () => {
  const folder = folderWith({
    'suite.yaml': `# MARKER-comment
entry: lab.py
reference: reference.py
solutions: solutions
generator: generate.py
validator: validate.py
tests:
  - { name: shown, input: OPEN-input }
  - { generate: { count: 1, size: 3, seed: 987654321 } }
  - { name: MARKER-name, hidden: true, input: MARKER-input, output: MARKER-output, hint: MARKER-hint, args: [MARKER-arg] }
  - { hidden: true, input: x, data: [MARKER-data.txt], group: MARKER-group }
  - { hidden: true, call: "echo('MARKER-call')", returns: MARKER-value }
  - { unit: test_open.py }
  - { unit: test_closed.py, hidden: true }
groups: { MARKER-group: { scoring: all-or-nothing } }
`,
    'reference.py': "# MARKER-reference\nif __name__ == '__main__':\n    print(input())",
    'solutions/wrong-answer/wrong.py': '# MARKER-solution',
    'generate.py': 'print(7)  # MARKER-generator',
    'validate.py': '# MARKER-validator',
    'MARKER-data.txt': 'MARKER-content',
    'test_open.py': unitFile('OPEN'),
    'test_closed.py': unitFile('MARKER'),
  });
  const { html, openTests, hiddenTests } = await selfCheckPage(await loadSuite(folder));
  const files = filesIn(html);
  expect([openTests, hiddenTests]).toEqual([3, 4]);
  expect(files['content.json']).toMatch(/OPEN-input.*test_OPEN/);
  for (const secret of ['MARKER', '987654321', 'test_closed', folder, process.cwd()])
    expect(files['content.json']).not.toContain(secret);
  // The other files are the same in every page.
  const other = await selfCheckPage(await loadSuite(folderWith({ 'suite.yaml': 'tests: [{ input: 1, output: 1 }]' })));
  expect({ ...files, 'content.json': '' }).toEqual({ ...filesIn(other.html), 'content.json': '' });
  expect(html.replace(/id="data">.*?<\/script>/s, '')).not.toContain('MARKER');
});

test('the command writes a page of under 20 MB, with the licences and a policy against the network', async () => {
  const out = join(folderWith(), 'Lab 11.HTML');
  const { stdout, exitCode } = await aval(['pack', 'fit', '--out', out, '--json']);
  const html = readFileSync(out, 'utf8');
  const files = filesIn(html);
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ format: 1, path: out, openTests: 10, hiddenTests: 10, notInBrowser: [] });
  expect(Buffer.byteLength(html)).toBeLessThan(20e6);
  expect(/Content-Security-Policy" content="([^"]*)"/.exec(html)[1].replace(/'sha256-[^']*'/g, 'HASH')).toBe(
    "default-src 'none'; style-src HASH 'nonce-editor'; script-src HASH 'wasm-unsafe-eval'; worker-src blob:; connect-src 'none'; img-src data:; base-uri 'none'; form-action 'none'",
  );
  for (const name of ['Mozilla Public License Version 2.0', 'PYTHON SOFTWARE FOUNDATION LICENSE', '@codemirror/view'])
    expect(files['licences.txt']).toContain(name);
  expect(parseContent(files['content.json']).coursePython.names.math).toContain('sqrt');
});

test("no page is written when it would hand out the suite's reference", async () => {
  const suite = 'reference: lab.py\nstarter: [lab.py]\ntests: [{ input: 1 }]';
  const folder = folderWith({ 'suite.yaml': suite, 'lab.py': 'print(1)' });
  const { stderr, exitCode } = await aval(['pack', folder, '--out', join(folder, 'page.html')]);
  expect([exitCode, existsSync(join(folder, 'page.html'))]).toEqual([2, false]);
  expect(stderr).toContain('would hand out');
});

const AVAL_PAGE = '<!doctype html><meta name="generator" content="aval"/>';

test.for([
  ["the suite's statement", 'statement: page.html', '<p>Add two numbers', "one of the suite's files"],
  ['a statement that aval wrote', 'statement: page.html', AVAL_PAGE, "one of the suite's files"],
  ['a provided file that aval wrote', 'provide: [page.html]', AVAL_PAGE, "one of the suite's files"],
  ['a page of another program', '', '<p>My notes', 'not a page written by aval'],
])('pack does not overwrite %s', async ([, settings, content, error]) => {
  const folder = folderWith({ 'suite.yaml': `${settings}\ntests: [{ input: 1, output: 1 }]`, 'page.html': content });
  const out = join(folder, 'page.html');
  await expect(packPage(folder, out)).rejects.toThrow(error);
  expect(readFileSync(out, 'utf8')).toBe(content);
});

test('pack replaces its own earlier page, also in the folder of the suite', async () => {
  const folder = folderWith({ 'suite.yaml': 'tests: [{ input: 1, output: 1 }]' });
  const out = join(folder, 'page.html');
  await packPage(folder, out);
  await expect(packPage(folder, out)).resolves.toMatchObject({ path: out });
});

test('no page is written when a browser can run none of the open tests', async () => {
  const folder = folderWith({ 'suite.yaml': 'languages: [c]\ntests: [{ input: 1, output: 1 }]' });
  const { stderr, exitCode } = await aval(['pack', folder, '--out', join(folder, 'page.html')]);
  expect([exitCode, existsSync(join(folder, 'page.html'))]).toEqual([2, false]);
  expect(stderr.replace(/\s+/g, ' ')).toMatch(/no open test .* asks for C.* ordinary bundle/);
});

test('pack says which tests a browser cannot run, and what the reference needs', async () => {
  const folder = folderWith({
    'suite.yaml': `reference: lab.py
tests: [{ name: plain, input: 1, output: 1 }, { name: checked, input: 1, output: 1, compare: { checker: check.c } }]`,
    'lab.py': 'import numpy',
    'check.c': 'int main(void) { return 42; }',
  });
  const { stdout, stderr } = await aval(['pack', folder, '--out', join(folder, 'page.html')]);
  const said = stderr.replace(/\s+/g, ' ');
  expect(said).toContain('1 test cannot run in a browser: checked. The test is judged by a program in C');
  expect(said).toContain('the reference imports numpy');
  expect(stdout).toContain('A browser can run 1 of the open tests');
});

test.for([
  ['languages: [c, java]', '', { kind: 'language', languages: ['C', 'Java'] }],
  ['provide: [given.py]', 'import os, numpy as np', { kind: 'package', name: 'numpy' }],
  ['provide: [given.py]', 'import os, student_module\n"""\nimport numpy\n"""', undefined],
  [
    'compare: { checker: given.py }',
    'from sortedcontainers import SortedList',
    { kind: 'package', name: 'sortedcontainers' },
  ],
] as const)('what a browser lacks for "%s" with %j', async ([settings, given, lack]) => {
  const folder = folderWith({
    'suite.yaml': `${settings}\ntests: [{ name: a, input: 1, output: 1 }]`,
    'given.py': given,
  });
  expect(findLacks(await loadSuite(folder), ['os']).get('a')).toEqual(lack);
});
