import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { grade } from '../../../../src/index.js';
import { cluster } from '../../../queue/cluster.js';
import { folderWith } from '../../../support/folder.js';
import { useRunner } from '../../../support/runners.js';
import {
  checkEachEnding,
  checkShortcuts,
  FRAMEWORKS,
  needsFramework,
  resultsOf,
  SECRET,
  suiteOf,
} from './frameworks.js';

const { unittest, pytest, junit4, junit5, node } = FRAMEWORKS;

describe.for(Object.entries(FRAMEWORKS))('%s', ([, framework]) => {
  test('each ending costs only its case', async (context) => {
    await needsFramework(context, framework);
    await checkEachEnding(framework, framework.library ? '4s' : '1s');
  });

  test('shortcuts earn nothing', async (context) => {
    await needsFramework(context, framework);
    await checkShortcuts(framework);
  });
});

test('the portable runner gives the same verdicts', async (context) => {
  await checkEachEnding(unittest, '2s', await useRunner(context, 'portable'));
});

test('pytest: fixtures, classes, parameters and subtests', async (context) => {
  await needsFramework(context, pytest);
  const tests = `import unittest
from unittest import mock
import pytest
import calc
def test_fixtures(base, tmp_path, capsys, monkeypatch):
    (tmp_path / "a").write_text("x")
    monkeypatch.setattr("builtins.input", lambda: "1")
    with mock.patch("os.getcwd"):
        print(calc.twice(int(input())) + base)
    assert capsys.readouterr().out == "12\\n"
class TestPlain:
    @pytest.mark.parametrize("n", [2], ids=["a/b::c é"])
    def test_in(self, n): assert calc.twice(n) == 2 * n
class U(unittest.TestCase):
    def test_sub(self):
        for n in [1] * 30 + [2, 1]:
            with self.subTest(n=n): self.assertEqual(calc.twice(n), 2 * n)
`;
  const conftest = 'import pytest\n@pytest.fixture\ndef base(): return 10\n';
  const suite = suiteOf(pytest, tests, { provide: 'conftest.py' }, { 'conftest.py': conftest });
  const { verdicts } = await resultsOf(suite, { 'calc.py': pytest.erratic });
  expect(Object.values(verdicts)).toEqual(['accepted', 'wrong-answer', 'wrong-answer']);
  expect(Object.keys(verdicts)).toEqual([
    'test_fixtures',
    expect.stringContaining('TestPlain.test_in[a/b::c'),
    'U.test_sub',
  ]);
});

test('node:test: groups, subtests and assertions that come late', async () => {
  const tests = `import assert from 'node:assert/strict';
import { describe, it, test } from 'node:test';
import calc from './calc.js';
describe('a (1)', () => { it('same', () => assert.equal(calc.twice(1), 2)); });
describe('b', () => { it('same', () => assert.equal(calc.twice(4), 8)); });
test('sub', async (t) => { for (const n of [1, 2]) await t.test('n=' + n, () => assert.equal(calc.twice(n), 2 * n)); });
test('sub ok', async (t) => { await t.test('inner', () => assert.equal(calc.twice(1), 2)); });
test('late', () => { setTimeout(() => assert.equal(calc.twice(2), 4), 20); });
`;
  const { verdicts } = await resultsOf(suiteOf(node, tests, { limits: { time: '1s' } }), { 'calc.js': node.erratic });
  expect(verdicts).toEqual({
    ...{ 'a (1) > same': 'accepted', 'b > same': 'time-limit', sub: 'wrong-answer' },
    ...{ 'sub ok': 'accepted', late: 'wrong-answer' },
  });
});

test('JUnit 5: a package, a nested class and dynamic tests', async (context) => {
  await needsFramework(context, junit5);
  const tests = `package lab;
import org.junit.jupiter.api.*;
class CalcTest {
  @Nested class Inner { @Test void one() { Assertions.assertEquals(2, Calc.twice(1)); } }
  @TestFactory java.util.stream.Stream<DynamicTest> made() {
    return java.util.stream.Stream.of(1, 2).map(n -> DynamicTest.dynamicTest("n=" + n, () -> Assertions.assertEquals(2 * n, Calc.twice(n))));
  }
}`;
  const suite = suiteOf(junit5, tests, {}, { 'solution/Calc.java': `package lab;\n${junit5.right}` });
  const { verdicts } = await resultsOf(suite, { 'src/lab/Calc.java': `package lab;\n${junit5.erratic}` });
  expect(verdicts).toEqual({ 'Inner.one': 'accepted', 'made[1]': 'accepted', 'made[2]': 'wrong-answer' });
});

test('a hidden file that does not compile costs only its cases, and its errors are not shown', async (context) => {
  await needsFramework(context, junit4);
  const secret = junit4.tests({ test_secret: 4242 }).replace('CalcTest', 'SecretTest').replace('.twice', '.secret');
  const suite = suiteOf(
    junit4,
    junit4.tests({ test_one: 1 }),
    { tests: [{ unit: 'CalcTest.java' }, { unit: 'SecretTest.java', hidden: true }] },
    {
      'SecretTest.java': secret,
      'solution/Calc.java': junit4.right.replace('{', '{ static int secret(int n) { return 2 * n; }'),
    },
  );
  const root = folderWith({ 'class/s1.java': junit4.right });
  const { submissions } = await grade(suite, [join(root, 'class')], { out: join(root, 'out'), isolation: 'auto' });
  expect(submissions[0].tests.map(({ verdict }) => verdict)).toEqual(['accepted', 'compile-error']);
  expect(readFileSync(join(root, 'out/feedback/s1.html'), 'utf8')).not.toMatch(SECRET);
});

test('a worker of the queue runs the cases', async (context) => {
  await needsFramework(context, pytest);
  const machines = await cluster(context);
  machines.write({
    'suite/suite.yaml': 'reference: calc.py\ntests: [{ unit: test_calc.py }]',
    'suite/calc.py': pytest.right,
    'suite/test_calc.py': pytest.tests({ test_one: 1, test_two: 2 }),
    'class/s1.py': pytest.erratic,
  });
  await machines.worker('one');
  const [{ score, tests }] = (await machines.grade().ended).results().submissions;
  expect([score, tests.map(({ worker }) => worker)]).toEqual([50, ['one', 'one']]);
});
