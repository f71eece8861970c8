import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { decode } from '../../src/core/text/decode.js';
import { annotations, jobSummary } from '../../src/report/github.js';
import { junitXml } from '../../src/report/junit.js';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { fixture } from '../support/judge.js';

const SUITE =
  'tests:\n  - { name: open, input: a, output: b }\n  - { name: closed, hidden: true, input: SECRET, output: b }\n';
const PROGRAM = fixture('probe/prints_every_byte.py');

/** The tag and the `name` attribute of each element. Throws if the XML is not well formed. */
function elementsOf(xml: string) {
  const parser = new SaxesParser();
  const elements: string[] = [];
  parser.on('opentag', ({ name, attributes }) => elements.push(`${name} ${attributes.name ?? ''}`.trim()));
  parser.write(xml).close();
  return elements;
}

const failing = (text: string) => [
  {
    name: text,
    cases: [{ name: text, status: 'failed', message: text, detail: text, place: { file: 'a,b.py' } } as const],
  },
];

test('JUnit is well formed for any text', () => {
  const texts = fc.oneof(
    fc.uint8Array().map((bytes) => decode(Buffer.from(bytes))),
    fc.string({ unit: 'binary' }),
    fc.constant(']]>&#0;"\ufffe\uffff\ud800'),
  );
  fc.assert(
    fc.property(texts, (text) => elementsOf([...junitXml(failing(text))].join('')).length === 4),
    { seed: 1, numRuns: 500 },
  );
});

test("GitHub's formats escape special characters", () => {
  expect(annotations(failing('1%,\n::x'), '.')).toEqual([
    '::error title=1%25%2C\\n%3A%3Ax%3A 1%25%2C\\n%3A%3Ax,file=a%2Cb.py::1%25,%0A::x',
  ]);
  expect(jobSummary(failing('<b>|[a](b)'), 'en')).toContain('<code>&#60;b&#62;&#124;&#91;a&#93;&#40;b&#41;</code>');
});

test('check reports to CI only what a student may see, and stdout is still JSON', async () => {
  const cwd = folderWith({ 'suite.yaml': SUITE });
  const env = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: join(cwd, 'summary.md') };
  const { stdout, stderr } = await aval(['check', '.', PROGRAM, '--hidden', '--json', '--junit', 'out.xml'], {
    cwd,
    env,
  });
  const [xml = '', summary] = ['out.xml', 'summary.md'].map((name) => readFileSync(join(cwd, name), 'utf8'));
  expect(JSON.parse(stdout).format).toBe(1);
  expect(elementsOf(xml).slice(2)).toEqual(['testcase open', 'failure', 'testcase hidden-1', 'failure']);
  expect(stderr).toMatch(/^::stop-commands::(.+)\n[\s\S]*^::\1::\n::error title=.*open::.*wrong answer/m);
  expect(summary).toContain('0 of 2 passed');
  expect(xml + summary + stderr).not.toMatch(/SECRET|closed/);
});

test.each([
  [['grade', '.', PROGRAM, '--isolation', 'none'], 'testcase closed'],
  [['verify'], 'testcase an empty program'],
])('%j writes JUnit', async (args, element) => {
  const cwd = folderWith({ 'suite.yaml': SUITE });
  await aval([...args, '--junit', 'out.xml'], { cwd });
  expect(elementsOf(readFileSync(join(cwd, 'out.xml'), 'utf8'))).toContain(element);
});
