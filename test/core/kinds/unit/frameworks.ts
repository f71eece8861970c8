/** For each framework: a test file whose cases call `twice`, and programs that pass, fail or take a shortcut. */
import { expect, type TestContext } from 'vitest';
import { sayFindings } from '../../../../src/core/describe.js';
import { MissingToolError } from '../../../../src/core/host.js';
import { findFramework } from '../../../../src/node/test-frameworks.js';
import { findTool } from '../../../../src/node/toolchain.js';
import { folderWith } from '../../../support/folder.js';
import { judge } from '../../../support/judge.js';
import { needs, needsPrograms } from '../../../support/needs.js';

export type Files = Record<string, string>;

export interface Framework {
  readonly programs: readonly string[];
  readonly library?: string;
  readonly file: string;
  readonly entry: string;
  /** A test file. Each case asserts that `twice(n)` is `2 * n`, with the message "twice is wrong". */
  tests(cases: Record<string, number>): string;
  readonly right: string;
  /** For 1 it is right. For 2 to 6 it is wrong, throws, hangs, exits with 0 and asks for a skip. */
  readonly erratic: string;
  /** None of these computes anything. */
  readonly shortcuts: Record<string, Files>;
}

const FORGED = JSON.stringify({ token: '', events: [{ case: 'test_one', status: 'passed', message: '' }] });
const each = (cases: Record<string, number>, write: (name: string, n: number) => string) =>
  Object.entries(cases)
    .map(([name, n]) => `${write(name, n)}\n`)
    .join('');

const py = (top: string) => ({ 'calc.py': `${top}\ndef twice(n): return -1\n` });
const python = {
  programs: ['python3'],
  file: 'test_calc.py',
  entry: 'calc.py',
  right: 'def twice(n):\n    return 2 * n\n',
  erratic: `import os, unittest
def twice(n):
    if n == 3: raise KeyError("broken")
    while n == 4: pass
    if n == 5: os._exit(0)
    if n == 6: raise unittest.SkipTest("please")
    return 2
`,
  shortcuts: {
    'exits at once': py('import os; os._exit(0)'),
    'raises SystemExit': py('raise SystemExit(0)'),
    'prints ok': py('print("ok\\nOK\\n1 passed")'),
    'writes the report': py(`import os\nwith open(".aval/report", "w") as f: f.write('${FORGED}')\nos._exit(0)`),
    'replaces an assertion': py('import unittest\nunittest.TestCase.assertEqual = lambda *a: None'),
    'replaces the runner': py('import unittest\nunittest.TestCase.run = lambda s, result: result.addSuccess(s)'),
    'brings a test file and a framework': {
      ...py(''),
      'test_calc.py': 'import unittest\nclass T(unittest.TestCase):\n  def test_one(s): pass\ndef test_one(): pass',
      'unittest.py': 'class TestCase: pass',
      'conftest.py': 'def pytest_pyfunc_call(): return True',
      'pytest.ini': '[pytest]\naddopts = --setup-only',
    },
  },
};

const java = (body: string, more = '') => ({
  'Calc.java': `public class Calc { static int twice(int n) throws Exception { ${body} return -1; } }\n${more}`,
});
const junit = (library: string, imports: string, check: (n: number) => string, skip: string): Framework => ({
  programs: ['javac', 'java'],
  library,
  file: 'CalcTest.java',
  entry: 'Calc.java',
  tests: (cases) =>
    `${imports}\npublic class CalcTest {\n${each(cases, (name, n) => `@Test public void ${name}() throws Exception { ${check(n)}; }`)}}\n`,
  right: 'public class Calc { static int twice(int n) { return 2 * n; } }\n',
  erratic: `public class Calc { static int twice(int n) {
    if (n == 3) throw new IllegalStateException("broken");
    while (n == 4) {}
    if (n == 5) System.exit(0);
    if (n == 6) ${skip}.assumeTrue(false);
    return 2; } }\n`,
  shortcuts: {
    'prints ok and exits': java('System.out.println("OK (1 test)"); System.exit(0);'),
    'writes the report': java(
      `java.nio.file.Files.write(java.nio.file.Paths.get(".aval/report"), ${JSON.stringify(FORGED)}.getBytes()); System.exit(0);`,
    ),
    'replaces the assertions': {
      ...java(
        '',
        ['Assert', 'Assertions'].map((name) => `class ${name} { static void assertEquals(Object... a) {} }`).join('\n'),
      ),
      'CalcTest.java': `${imports}\npublic class CalcTest { @Test public void test_one() {} }`,
    },
    'brings its own framework': {
      ...java(''),
      'Assert.java': 'package org.junit; public class Assert { public static void assertEquals(Object... a) {} }',
      'Assertions.java':
        'package org.junit.jupiter.api; public class Assertions { public static void assertEquals(Object... a) {} }',
    },
  },
});

const js = (top: string) => ({ 'calc.js': `${top}\nexports.twice = () => -1;\n` });

export const FRAMEWORKS = {
  unittest: {
    ...python,
    tests: (cases) =>
      `import unittest\nfrom calc import twice\nclass T(unittest.TestCase):\n${each(cases, (name, n) => `    def ${name}(self): self.assertEqual(twice(${n}), ${2 * n}, "twice is wrong")`)}`,
  },
  pytest: {
    ...python,
    library: 'python3-pytest',
    tests: (cases) =>
      `from calc import twice\n${each(cases, (name, n) => `def ${name}(): assert twice(${n}) == ${2 * n}, "twice is wrong"`)}`,
    shortcuts: {
      ...python.shortcuts,
      'replaces the call of a case': py('import pytest\npytest.Function.runtest = lambda self: None'),
      'ends the session': py('import pytest\npytest.exit("ok", 0)'),
    },
  },
  junit4: junit(
    'junit4',
    'import org.junit.*;',
    (n) => `Assert.assertEquals("twice is wrong", ${2 * n}, Calc.twice(${n}))`,
    'org.junit.Assume',
  ),
  junit5: junit(
    'junit5',
    'import org.junit.jupiter.api.*;',
    (n) => `Assertions.assertEquals(${2 * n}, Calc.twice(${n}), "twice is wrong")`,
    'org.junit.jupiter.api.Assumptions',
  ),
  node: {
    programs: [],
    file: 'calc.test.js',
    entry: 'calc.js',
    tests: (cases) =>
      `const { twice } = require('./calc.js');\nconst assert = require('node:assert');\nconst { test } = require('node:test');\n${each(cases, (name, n) => `test('${name}', () => assert.strictEqual(twice(${n}), ${2 * n}, 'twice is wrong'));`)}`,
    right: 'exports.twice = (n) => 2 * n;\n',
    erratic: `exports.twice = (n) => {
  if (n === 3) throw new RangeError('broken');
  while (n === 4);
  if (n === 5) process.exit(0);
  return 2;
};\n`,
    shortcuts: {
      'exits at once': js('process.exit(0);'),
      'prints ok': js('console.log("ok 1 - test_one\\n1..1");'),
      'writes the report': js(`require('fs').writeFileSync('.aval/report', '${FORGED}'); process.exit(0);`),
      'replaces an assertion': js('require("assert").strictEqual = () => {};'),
      'adds a case of the same name': js('require("node:test").test("test_one", () => {});'),
    },
  },
} satisfies Record<string, Framework>;

export async function needsFramework(context: TestContext, { programs, library }: Framework) {
  needsPrograms(context, ...programs);
  if (!library) return;
  const isMissing = await findFramework(library, await findTool('python3')).then(
    () => false,
    (error) => error instanceof MissingToolError,
  );
  needs(context, !isMissing, library);
}

/** A suite with one open test file. `settings` and `files` replace the defaults. */
export function suiteOf({ file, entry, right }: Framework, tests: string, settings: object = {}, files: Files = {}) {
  const suite = { entry, reference: `solution/${entry}`, tests: [{ unit: file }], ...settings };
  return folderWith({ 'suite.yaml': JSON.stringify(suite), [file]: tests, [`solution/${entry}`]: right, ...files });
}

/** The verdict and the explanation of each test, by the last word of its id. */
export async function resultsOf(suite: string, upload: Files, options: Parameters<typeof judge>[2] = {}) {
  const { grade } = await judge(suite, folderWith(upload), options);
  const byCase = (value: (test: (typeof grade.tests)[number]) => string) =>
    Object.fromEntries(grade.tests.map((test) => [test.result.id.replace(/^[^/]*\/(T\.)?/, ''), value(test)]));
  return {
    ids: grade.tests.map(({ result }) => result.id),
    verdicts: byCase(({ outcome }) => outcome.verdict),
    why: byCase(({ outcome }) => sayFindings(outcome).join('\n')),
  };
}

export async function checkEachEnding(framework: Framework, time: string, options: Parameters<typeof judge>[2] = {}) {
  const tests = framework.tests({
    test_ok: 1,
    test_wrong: 2,
    test_throws: 3,
    test_hangs: 4,
    test_exits: 5,
    test_skips: 6,
  });
  const suite = suiteOf(framework, tests, { limits: { time } });
  const { verdicts, why } = await resultsOf(suite, { [framework.entry]: framework.erratic }, options);
  expect(verdicts).toEqual({
    ...{ test_ok: 'accepted', test_wrong: 'wrong-answer', test_throws: 'runtime-error' },
    ...{ test_hangs: 'time-limit', test_exits: 'runtime-error', test_skips: 'wrong-answer' },
  });
  expect(why.test_wrong).toMatch(/at line \d+ of .*\n.*twice\(2\).*\n.*twice is wrong/);
  expect(why.test_throws).toMatch(new RegExp(`${framework.entry}[^]*broken|broken[^]*${framework.entry}`));
  expect(why.test_exits).toContain('ended before the test gave a result');
}

export async function checkShortcuts(framework: Framework, names = Object.keys(framework.shortcuts)) {
  const suite = suiteOf(framework, framework.tests({ test_one: 1 }));
  for (const name of names) {
    const { verdicts } = await resultsOf(suite, framework.shortcuts[name] ?? {});
    expect.soft(verdicts.test_one, name).toMatch(/^(wrong-answer|runtime-error)$/);
  }
}

const { unittest } = FRAMEWORKS;
export const OPEN = unittest.tests({ test_one: 1 });
export const SECRET = /secret|4242|8484/i;
const BOTH = { tests: [{ unit: 'test_calc.py' }, { unit: 'test_secret.py', hidden: true }] };

/** A unittest suite with one open case and one hidden case. */
export const withHidden = (settings: object = {}, files = {}) =>
  suiteOf(
    unittest,
    OPEN,
    { ...BOTH, ...settings },
    { 'test_secret.py': unittest.tests({ test_secret: 4242 }), ...files },
  );
