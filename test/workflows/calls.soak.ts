import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { verify } from '../../src/index.js';
import { writeTree } from '../../src/node/files/write-tree.js';
import { readZip } from '../../src/node/files/zip.js';
import { cluster } from '../queue/cluster.js';
import { aval, ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { fixture, hasIsolation, judge } from '../support/judge.js';
import { needs, needsPrograms } from '../support/needs.js';

const SUITE = `tests:
  - { call: 'area(2, 2)', returns: 4 }
  - { call: 'area(3, 4)', returns: 12 }
  - { call: 'area(7771, 2)', returns: 15542, hidden: true, weight: 2 }
`;
const RIGHT = 'def area(a, b):\n    return a * b\n';
const ADDS = 'def area(a, b):\n    return a + b\n';

test.for([
  ['sign.py', 'def sign(n):\n    return "ab"[1] if n >= 0 else "-"\n', 'python3'],
  ['sign.c', "char sign(int n) { return n >= 0 ? '+' : '-'; }\n", 'gcc'],
] as const)('mutation of %s finds what the calls do not test', async ([name, source, tool], context) => {
  needsPrograms(context, tool);
  const yaml = `reference: ${name}\ntests: [{ call: sign(5) }, { call: sign(-5), hidden: true }]`;
  const suite = folderWith({ 'suite.yaml': yaml, [name]: source });
  const { mutation } = (await verify([suite], { mutate: true })).suites[0] ?? {};
  expect(mutation?.survivors).toContainEqual(expect.objectContaining({ from: '>=', to: '>' }));
});

test('a worker makes calls', async (context) => {
  const site = await cluster(context);
  site.write({ 'suite/suite.yaml': SUITE, 'class/a.py': RIGHT, 'class/b.py': ADDS, 'class/c.py': 'area = 1' });
  await site.worker('one');
  const { results } = await site.grade().ended;
  expect(results().submissions.map(({ score }) => score)).toEqual([100, 25, 0]);
});

test('Gradescope shows the open call that failed, and no hidden one', async (context) => {
  needs(context, await hasIsolation('user'), 'root, for --isolation user');
  const root = folderWith({ 'submission_metadata.json': '{}', 'submission/area.py': ADDS, 'results/results.json': '' });
  const zip = join(folderWith(), 'autograder.zip');
  await aval(['export', 'gradescope', folderWith({ 'suite.yaml': `languages: [python]\n${SUITE}` }), '--out', zip]);
  writeTree(join(root, 'source'), await readZip(zip, { bytes: 2 ** 26, files: 1000 }));
  await execa(join(root, 'source/run_autograder'), { env: { AUTOGRADER_ROOT: root } });
  const text = readFileSync(join(root, 'results/results.json'), 'utf8');
  expect(JSON.parse(text).score).toBe(25);
  expect(text).toContain('area(3, 4)');
  expect(text).not.toMatch(/7771|15542/);
});

test('an exercise can have calls, beside tests of the whole program', async (context) => {
  needsPrograms(context, 'gcc');
  const lab = folderWith({
    'suite.yaml': 'exercises: [{ suite: ex1 }, { suite: ex2 }]',
    'ex1/suite.yaml': SUITE,
    'ex2/suite.yaml': "tests: [{ input: 1, output: 2 }, { call: 'twice(2)', returns: 4 }]",
  });
  const upload = folderWith({ 'ex1.py': RIGHT, 'ex2.c': 'int twice(int n) { return 2 * n; }\n' });
  expect((await judge(lab, upload)).verdicts).toEqual([
    'accepted',
    'accepted',
    'accepted',
    'compile-error',
    'accepted',
  ]);
});

test.for([
  [fixture('calls/terrain/Terrain.java'), 'javac'],
  [fixture('calls/terrain/terrain.js'), 'node'],
  [fixture('calls/terrain/terrain.cpp'), 'g++'],
  [`${ROOT}reference/terrain-function/accepted/terrain.c`, 'gcc'],
] as const)('terrain-function accepts %s', async ([program, tool], context) => {
  needsPrograms(context, tool);
  const { verdicts } = await judge('terrain-function', program, { hidden: false });
  expect(verdicts).toEqual(Array(7).fill('accepted'));
});
