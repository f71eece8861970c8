import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, verify } from '../../../../src/index.js';
import { loadSuite } from '../../../../src/suite/load.js';
import { init } from '../../../../src/workflows/init.js';
import { pack } from '../../../../src/workflows/pack.js';
import { aval } from '../../../support/aval.js';
import { folderWith } from '../../../support/folder.js';
import { virtualenv } from '../../../support/virtualenv.js';
import { gradesEverywhere } from '../../../workflows/leftovers.js';
import { FRAMEWORKS, OPEN, resultsOf, suiteOf, withHidden } from './frameworks.js';

const { unittest, pytest, node } = FRAMEWORKS;

test('code that reads input when it is imported gets advice', async () => {
  const { why } = await resultsOf(suiteOf(unittest, OPEN), {
    'calc.py': `${unittest.right}print(twice(int(input())))`,
  });
  expect(why.test_one).toContain('if __name__ == "__main__":');
});

test.for<[string, Record<string, string>, number | 'review']>([
  ['another name and its own tests', { 'calc (1).py': unittest.right, 'test_calc.py': OPEN }, 100],
  ['another language', { 'calc.c': 'int main(void) { return 0; }' }, 'review'],
])('every command gives the same for an upload with %s', async ([, files, expected]) => {
  const grades = await gradesEverywhere(suiteOf(unittest, OPEN), files);
  expect(grades).toEqual({ check: expected, grade: expected, gradescope: expected });
});

test('a suite of unit tests can be an exercise, also in a bundle', async () => {
  const exercises = [{ suite: withHidden(), points: 4 }];
  const root = folderWith({
    'lab/suite.yaml': JSON.stringify({ exercises }),
    'work/calc.py': 'def twice(n): return 2',
  });
  expect((await check(join(root, 'lab'), join(root, 'work'), { hidden: true })).submissions[0].score).toBe(2);
  await pack(join(root, 'lab'), join(root, 'bundle'));
  expect((await check(join(root, 'bundle'), join(root, 'work'))).submissions[0].tests).toMatchObject([
    { id: expect.stringMatching(/^[^/]+\/test_calc.py\/T.test_one$/), verdict: 'accepted' },
  ]);
});

test('a missing framework is a judge error, and doctor says how to install it', async () => {
  const env = { PATH: virtualenv(join(folderWith(), 'env')).bin };
  const cwd = folderWith({ 'calc.py': pytest.right });
  const suite = suiteOf(pytest, pytest.tests({ test_one: 1 }));
  const bundle = suiteOf(pytest, pytest.tests({ test_one: 1 }), {
    reference: undefined,
    tests: [{ unit: pytest.file, case: 'test_one' }],
  });
  for (const each of [suite, bundle]) {
    const { exitCode, stdout, stderr } = await aval(['check', each, 'calc.py'], { cwd, env });
    expect([exitCode, stdout + stderr]).toEqual([3, expect.stringMatching(/pip\s+install\s+pytest/)]);
  }
  const { frameworks } = JSON.parse((await aval(['doctor', '--json'], { env })).stdout);
  expect(frameworks).toMatchObject([
    { id: 'pytest', state: 'missing', problem: expect.stringContaining('pip install pytest') },
    { id: 'unittest', state: 'works' },
    { id: 'junit4', state: 'missing' },
    { id: 'junit5', state: 'missing' },
    { id: 'node-test', state: 'works' },
  ]);
});

test('a limit that is too short for the framework to start is a judge error', async () => {
  const suite = suiteOf(node, node.tests({ test_one: 1 }), { limits: { time: '1ms', wall: '2ms' } });
  const { verdicts, why } = await resultsOf(suite, { 'calc.js': node.right });
  expect([verdicts.test_one, why.test_one]).toEqual(['judge-error', expect.stringContaining('does not start')]);
});

test('a case that the reference skips is left out, with a warning', async () => {
  const { tests, warnings } = await loadSuite(suiteOf(unittest, `${OPEN}    def test_later(self): self.skipTest("")`));
  expect([tests.length, warnings]).toEqual([1, [expect.stringContaining('T.test_later')]]);
});

test('the template verifies', async () => {
  const folder = folderWith();
  await init(folder, { template: 'unit-tests' });
  expect((await verify([folder])).ok).toBe(true);
});
