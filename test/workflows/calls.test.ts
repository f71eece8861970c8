import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grade, verify } from '../../src/index.js';
import { init } from '../../src/workflows/init.js';
import { pack } from '../../src/workflows/pack.js';
import { aval } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { judge } from '../support/judge.js';
import { needsPrograms } from '../support/needs.js';

const RIGHT = 'def area(a, b):\n    return a * b\n';
const ADDS = 'def area(a, b):\n    return a + b\n';
const SECRETS = /7771|15542|secret/;

function suiteWith(expected = 12) {
  const yaml = `reference: area.py
tests:
  - { name: open, call: 'area(3, 4)', returns: ${expected} }
  - { name: by-reference, call: 'area(2, 2)' }
  - { name: secret, call: 'area(7771, 2)', hidden: true }
`;
  return { 'suite.yaml': yaml, 'area.py': RIGHT };
}

function textsUnder(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'));
}

test('the template verifies', async () => {
  const folder = folderWith();
  await init(folder, { template: 'calls' });
  expect(await verify([folder])).toMatchObject({ ok: true });
});

test.for(['regex', 'contains', 'unordered'])('what a call prints can be judged by %s', async (compare) => {
  const tests = ['a', 'b'].map((text) => ({ call: `print("${text}")`, output: 'a' }));
  const suite = folderWith({ 'suite.yaml': JSON.stringify({ compare, tests }) });
  const { grade } = await judge(suite, folderWith({ 'area.py': RIGHT }));
  expect(grade.result.tests).toMatchObject([{ verdict: 'accepted' }, { verdict: 'wrong-answer' }]);
});

test('a bundle has the open calls, and check shows the call and both values', async () => {
  const { path } = await pack(folderWith(suiteWith()), join(folderWith(), 'bundle'));
  expect(textsUnder(path).join()).not.toMatch(SECRETS);
  const program = join(folderWith({ 'area.py': ADDS }), 'area.py');
  expect((await judge(path, program)).verdicts).toEqual(['wrong-answer', 'accepted']);
  const { stdout } = await aval(['check', path, program], { env: { LC_ALL: 'pt_BR.UTF-8' } });
  expect(stdout).toMatch(/chamada +area\(3, 4\)\n +esperado +12\n +retornou +7\n.*Esperava 12, mas veio 7/);
  expect((await aval(['check', path, program, '--input', program])).stderr).toContain('cannot run one of your own');
});

test('no page of a student shows a hidden call, and a regrade follows a changed value', async (context) => {
  needsPrograms(context, 'gcc');
  const [suite, out] = [folderWith(suiteWith()), join(folderWith(), 'out')];
  const students = folderWith({
    'a.py': ADDS,
    'b.py': 'def area(a, b):\n    print(a)\n    raise ValueError(a)\n',
    'c.c': 'int area(int a) { return a; }\n',
    'd.c': 'int area(int a, int b) { return a * b }\n',
  });
  const scores = async () =>
    (await grade(suite, [students], { out, isolation: 'none' })).submissions.map(({ score }) => score);
  expect(await scores()).toEqual([33.33, 0, 0, 0]);
  const pages = textsUnder(join(out, 'feedback'));
  expect(pages.filter((page) => page.includes('area(3, 4)'))).toHaveLength(3);
  expect(pages.join()).not.toMatch(/7771|15542/);
  writeFiles(suite, { ...suiteWith(7), 'area.py': ADDS });
  expect(await scores()).toEqual([100, 0, 0, 0]);
});
