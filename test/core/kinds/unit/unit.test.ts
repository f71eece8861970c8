import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chooseProgram } from '../../../../src/core/upload/choose-program.js';
import { check, grade } from '../../../../src/index.js';
import { SUPPORT } from '../../../../src/node/files/package.js';
import { readUpload } from '../../../../src/node/uploads/read-upload.js';
import { loadSuite } from '../../../../src/suite/load.js';
import { pack } from '../../../../src/workflows/pack.js';
import { aval } from '../../../support/aval.js';
import { folderWith, writeFiles } from '../../../support/folder.js';
import {
  checkEachEnding,
  checkShortcuts,
  FRAMEWORKS,
  needsFramework,
  OPEN,
  resultsOf,
  SECRET,
  suiteOf,
  withHidden,
} from './frameworks.js';

const { unittest, pytest, node } = FRAMEWORKS;

test('a case that fails, hangs or ends the process costs only that case', () => checkEachEnding(unittest, '1s'));

test('shortcuts earn nothing', () =>
  checkShortcuts(unittest, ['exits at once', 'prints ok', 'writes the report', 'replaces an assertion']));

test.for([pytest, node])('$file gives one result for each case', async (framework, context) => {
  await needsFramework(context, framework);
  const suite = suiteOf(framework, framework.tests({ test_one: 1, test_two: 2 }));
  const { ids, verdicts, why } = await resultsOf(suite, { [framework.entry]: framework.erratic });
  expect(ids.toSorted()).toEqual([`${framework.file}/test_one`, `${framework.file}/test_two`]);
  expect(verdicts).toEqual({ test_one: 'accepted', test_two: 'wrong-answer' });
  expect(why.test_two).toContain('twice is wrong');
});

test('a long assertion message is shown in full, in either language', async () => {
  const tests = OPEN.replace('twice(1), 2,', '[twice(n) for n in range(1000, 1200)], list(range(2000, 2400, 2)),');
  const cwd = folderWith({ 'calc.py': 'def twice(n): return -7 if n == 1150 else 2 * n' });
  const { stdout } = await aval(['check', suiteOf(unittest, tests), 'calc.py', '--locale', 'pt-BR'], { cwd });
  expect(stdout).toContain('O teste falhou na linha 4 de test_calc.py');
  expect(stdout).toMatch(/- +-7,\n.*\+ +2300,\n.*twice is wrong/s);
  expect(stdout).not.toMatch(/maxDiff|chars\]/);
});

test('a hidden file is not in the box of an open test', async () => {
  const lists = 'import glob\ndef twice(n): raise Exception(glob.glob("**", recursive=True) + glob.glob(".*/*"))';
  const { why } = await resultsOf(withHidden(), { 'calc.py': lists });
  expect(why.test_one).toContain('test_calc.py');
  expect(why.test_one).not.toMatch(SECRET);
});

test('a bundle has the open cases, and nothing of the hidden file', async () => {
  const root = folderWith({ 'work/calc.py': unittest.right });
  const { files, hiddenTests } = await pack(withHidden(), join(root, 'bundle'));
  expect(hiddenTests).toBe(1);
  expect(files.map((path) => path + readFileSync(join(root, 'bundle', path), 'utf8')).join()).not.toMatch(SECRET);
  expect((await check(join(root, 'bundle'), join(root, 'work'))).submissions[0].tests).toMatchObject([
    { id: 'test_calc.py/T.test_one', verdict: 'accepted' },
  ]);
});

test('a page shows only the verdict of a hidden case, and a regrade runs only the file that changed', async () => {
  const suite = withHidden();
  const root = folderWith({ 'class/s1.py': unittest.right, 'class/s2/calc.py': 'def twice(n): return 2' });
  const run = () => grade(suite, [join(root, 'class')], { out: join(root, 'out'), isolation: 'auto' });
  expect((await run()).submissions.map(({ score }) => score)).toEqual([100, 50]);
  const page = readFileSync(join(root, 'out/feedback/s2.html'), 'utf8');
  expect(page).toContain('hidden-1');
  expect(page).not.toMatch(SECRET);
  writeFiles(suite, { 'test_secret.py': unittest.tests({ test_secret: 1 }) });
  expect(await run()).toMatchObject({ counts: { ran: 2, reused: 2 }, submissions: [{ score: 100 }, { score: 100 }] });
});

test.for<[object, Record<string, string>, string]>([
  [{ reference: undefined }, {}, 'add "reference" to the suite'],
  [{ tests: [{ unit: 'test_calc.py', case: 'T.test_on' }] }, {}, 'Did you mean "T.test_one"?'],
  [{ tests: [{ unit: 'test_calc.py', output: 'ok' }] }, {}, 'has no effect on unit tests'],
  [{ tests: [{ unit: 'a.txt' }] }, { 'a.txt': '' }, 'is not a Python, Java or JavaScript file'],
  [{ tests: [{ unit: 'a.js' }] }, { 'a.js': 'it("x", () => {})' }, 'uses no test framework that aval knows'],
  [{ tests: [{ unit: 'test_calc.py' }, { unit: 'test_calc.py' }] }, {}, 'two tests have the'],
  [{ provide: 'test_secret.py' }, {}, 'this file is hidden, but students get it through "provide"'],
  [{ languages: ['c'] }, {}, 'language'],
  [{}, { 'test_calc.py': OPEN.replace('from calc', 'from other') }, "No module named 'other'"],
  [{}, { 'test_calc.py': OPEN.replace('def test_one', 'def one') }, 'no case of this file runs'],
])('a suite with %j and %j is refused', async ([settings, files, message]) => {
  await expect(loadSuite(withHidden(settings, files))).rejects.toThrow(message);
});

test.for<[string, boolean]>([
  [unittest.tests({ test_one: 1, test_secret: 2 }), true],
  [OPEN, false],
])('pack warns only of a provided file that has a hidden case (%#)', async ([provided, warns]) => {
  const byArguments = {
    tests: [
      { name: 'open', args: 'T.test_one', output: 'ok' },
      { name: 'closed', args: 'T.test_secret', output: 'ok', hidden: true },
    ],
  };
  for (const settings of [byArguments, {}]) {
    const warnings: string[] = [];
    const suite = withHidden({ ...settings, provide: 'all.py' }, { 'all.py': provided });
    await pack(suite, join(folderWith(), 'bundle'), { onWarning: (text) => warnings.push(text) });
    expect(warnings.some((text) => text.includes('all.py, which may give away the hidden test'))).toBe(warns);
  }
});

test.for([
  ['js', 'require("node:test"); require("./a.js"); require("./b.js");', 'exports.NAME = 1;'],
  ['java', 'import org.junit.Test; class t { a one; b other; }', 'class NAME { static void main(String[] x) {} }'],
])('a %s file that only the tests use is a part of the work', async ([extension, tests, source]) => {
  const yaml = JSON.stringify({ entry: `a.${extension}`, tests: [{ unit: `t.${extension}`, case: 'any' }] });
  const suite = await loadSuite(folderWith({ 'suite.yaml': yaml, [`t.${extension}`]: tests }));
  const files = ['a', 'b', 'c'].map((name) => [`${name}.${extension}`, source.replace('NAME', name)]);
  const upload = await readUpload(folderWith(Object.fromEntries(files)), suite);
  const { rivals, repairs } = await chooseProgram(SUPPORT, suite, upload);
  expect(rivals).toEqual([`c.${extension}`]);
  expect(repairs).not.toContainEqual({ kind: 'left-out-unused', path: `b.${extension}` });
});
