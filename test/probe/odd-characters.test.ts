import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { oddCharactersIn } from '../../src/core/text/odd-characters.js';
import { grade } from '../../src/workflows/grade.js';
import { verify } from '../../src/workflows/verify.js';
import type { Files } from '../suite/loading.js';
import { folderWith } from '../support/folder.js';

test.for([
  ['1\u00a02', 'space'],
  ['1\u202f000', 'space'],
  ['a\u200bb', 'invisible'],
  ['a\u200db', 'invisible'],
  ['a\n\ufeffb', 'invisible'],
  ['to\u00adtal', 'invisible'],
  ['\u202a5', 'invisible'],
  ['na\u0303o', 'accent'],
  ['\u22125', 'minus'],
  ['\u20135', 'minus'],
  ['1\u20135', 'punctuation'],
  ['it\u2019s', 'punctuation'],
  ['\ufb01m', 'ligature'],
  ['não, 25 °C, 日本語\t\r\n', ''],
  ['\u{1f469}\u200d\u{1f4bb} \u2764\ufe0f 1\ufe0f\u20e3', ''],
  ['\u0645\u06cc\u200c\u0631\u0648\u0645 q\u0303', ''],
])('the odd character of %j is "%s"', ([text = '', type]) => {
  expect(
    oddCharactersIn(text)
      .map((odd) => odd.type)
      .join(),
  ).toBe(type);
});

async function warningOn(yaml: string, files: Files = {}) {
  const { suites } = await verify([folderWith({ 'suite.yaml': yaml, 'echo.py': 'print(input())', ...files })]);
  return suites[0]?.checks.find(({ kind }) => kind === 'characters')?.detail;
}

test('verify names the character and its place, in inline text and in files', async () => {
  const tests = [
    'input: a, output: "x\\n\\u22121"',
    'input: "1\\u00a02", output: 3',
    'input: b, output: 1, data: d.txt',
  ];
  const detail = await warningOn(`tests: [{ ${tests.join(' }, { ')} }]`, { 'd.txt': 'a\u200b' });
  expect(detail?.split('\n')).toEqual([
    expect.stringContaining('test 1: line 2 of the expected output has a typographic minus sign (U+2212)'),
    expect.stringContaining('test 2: line 1 of the input has a no-break or other special space (U+00A0)'),
    expect.stringContaining('test 3: line 1 of d.txt has an invisible character (U+200B)'),
  ]);
});

test('a character is meant only in the tests where the reference prints it', async () => {
  const meant = '{ input: "a\\u00a0b" }, { input: "c\\u00a0d", output: "c\\u00a0d" }';
  expect(await warningOn(`reference: echo.py\ntests: [${meant}]`)).toBeUndefined();
  expect(await warningOn(`reference: echo.py\ntests: [${meant}, { input: e f, output: "e\\u00a0f" }]`)).toMatch(
    /^test 3: line 1 of the expected output .*\(U\+00A0\)\. /,
  );
});

test('typeset text that a program copies from its input is not odd', async () => {
  expect(await warningOn('tests: [{ input: "it\\u2019s", output: "IT\\u2019S" }]')).toBeUndefined();
});

test('grade warns the staff, and tells the students nothing', async () => {
  const suite = folderWith({ 'hidden/1.in': 'a b\n', 'hidden/1.out': 'a\u00a0b\n' });
  const out = join(folderWith(), 'out');
  const warnings: string[] = [];
  const options = { out, isolation: 'auto', onWarning: (text: string) => warnings.push(text) } as const;
  await grade(suite, [folderWith({ 's001.py': 'print(input())' })], options);
  expect(warnings).toContainEqual(expect.stringContaining('test hidden/1: line 1 of the expected output'));
  const pages = readdirSync(out, { recursive: true, encoding: 'utf8' }).filter((path) => /s001.*\.html$/.test(path));
  expect(pages.map((path) => /00A0/i.test(readFileSync(join(out, path), 'utf8')))).toEqual([false]);
});
