import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, type TestContext, test } from 'vitest';
import { sum } from '../../src/core/score/points.js';
import { toText } from '../../src/core/text/bytes.js';
import { writeTree } from '../../src/node/files/write-tree.js';
import { readZip } from '../../src/node/files/zip.js';
import { aval } from '../support/aval.js';
import { folderWith, writeFiles } from '../support/folder.js';
import { fixture, hasIsolation } from '../support/judge.js';
import { needs } from '../support/needs.js';

const RIGHT = 'print(input().split()[1].upper())\n';
const WRONG = 'word = input().split()[1]\nprint("<b>" if word == "plain" else word.upper())\n';

/** Each input holds the path `root`, for the program that tries to read files there. */
function suiteWith(root: string, settings = '', files: Record<string, string> = {}) {
  const tests = `tests:
  - { name: example, input: '${root} plain' }
  - { name: secret, input: '${root} xyzzy', hidden: true, weight: 2 }
`;
  const yaml = `points: 10\nlanguages: [python]\nreference: answer.py\n${settings}\n${tests}`;
  return folderWith({ 'suite.yaml': yaml, 'answer.py': RIGHT, ...files });
}

/** Unpacks the zip as Gradescope does, readable by all users, and returns a function that submits to it. */
async function autograder(context: TestContext, settings?: string, files?: Record<string, string>) {
  needs(context, await hasIsolation('user'), 'root, for --isolation user');
  const root = folderWith({ 'submission_metadata.json': '{}', 'public.txt': '', 'results/results.json': '{}' });
  chmodSync(root, 0o755);
  chmodSync(join(root, 'results'), 0o777);
  const zip = join(folderWith(), 'autograder.zip');
  expect(await aval(['export', 'gradescope', suiteWith(root, settings, files), '--out', zip])).toMatchObject({
    exitCode: 0,
  });
  const zipped = await readZip(zip, { bytes: 2 ** 26, files: 1000 });
  writeTree(join(root, 'source'), zipped);
  const submit = async (path: string, content: string) => {
    writeFiles(join(root, 'submission'), { [path]: content });
    const env = { AUTOGRADER_ROOT: root };
    const run = await execa(join(root, 'source/run_autograder'), { reject: false, env });
    const text = readFileSync(join(root, 'results/results.json'), 'utf8');
    return { ...run, text, results: JSON.parse(text) };
  };
  return { zipped, submit };
}

test('the Gradescope zip grades a missing, a right and a wrong submission, and one that tries to read its files', async (context) => {
  const { zipped, submit } = await autograder(context);
  expect(zipped.filter((file) => file.executable).map((file) => file.path)).toEqual(['run_autograder', 'setup.sh']);
  expect(zipped.some((file) => toText(file.content).includes(RIGHT))).toBe(false);

  expect((await submit('lab/notes.txt', '')).results).toMatchObject({
    score: 0,
    output: expect.stringContaining('.py'),
  });

  const right = await submit('lab/lab.py', RIGHT);
  expect(right.exitCode).toBe(0);
  expect(right.results).toMatchObject({
    score: 10,
    output_format: 'text',
    test_output_format: 'text',
    stdout_visibility: 'hidden',
    tests: [
      { name: 'example', status: 'passed', score: 3.33, max_score: 3.33, visibility: 'visible' },
      { name: 'hidden-1', status: 'passed', score: 6.67, max_score: 6.67, visibility: 'after_published' },
    ],
  });

  const wrong = await submit('lab/lab.py', WRONG);
  expect(wrong.exitCode).toBe(0);
  expect(wrong.results).toMatchObject({
    score: 6.67,
    tests: [{ status: 'failed', score: 0, output: expect.stringContaining('<b>') }, { status: 'passed' }],
  });

  const prying = await submit('lab/lab.py', readFileSync(fixture('gradescope/pries.py'), 'utf8'));
  expect(prying.results.score).toBe(0);
  expect(prying.results.tests[0].output.match(/denied/g)).toHaveLength(4);
  expect(prying.results.tests[0].output.match(/reached .*/g)).toEqual(['reached public.txt']);
  expect(prying.text).not.toMatch(/xyzzy|"secret"/i);
});

test('on Gradescope a judge error gives no score, and tells only the staff why', async (context) => {
  const { submit } = await autograder(context, 'compare: { checker: check.py }', { 'check.py': 'exit("broken")' });
  const { exitCode, stderr, results, text } = await submit('lab.py', RIGHT);
  expect([exitCode, results.score, results.tests]).toEqual([3, undefined, undefined]);
  expect(results.output).toContain('not graded');
  expect(stderr).toContain('broken');
  expect(text).not.toContain('broken');
});

test("an open test's points do not tell how the hidden tests of its group went", async () => {
  const folder = folderWith({
    'suite.yaml': `groups: { g: { scoring: all-or-nothing } }
tests: [{ input: 1, output: 1, group: g }, { input: 2, output: 2, group: g, hidden: true }]`,
    'one.py': 'print(1)',
  });
  const flags = ['--out', 'results.json', '--hidden-visibility', 'hidden', '--locale', 'pt-BR'];
  await aval(['export', 'gradescope-results', '.', 'one.py', ...flags], { cwd: folder });
  const { score, tests } = JSON.parse(readFileSync(join(folder, 'results.json'), 'utf8'));
  expect([score, tests[1].visibility]).toEqual([0, 'hidden']);
  expect(tests[0]).toEqual({ name: '1', status: 'passed', output: 'correto', visibility: 'visible' });
});

test("Classroom's result is one line of base64 whose scores add up to the grade", async () => {
  const suite = suiteWith('root', '', { 'wrong.py': WRONG });
  const { exitCode, stdout, stderr } = await aval(['export', 'classroom-results', suite, join(suite, 'wrong.py')]);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(/^[\w+/=]+$/)]);
  expect(JSON.parse(Buffer.from(stdout, 'base64').toString())).toMatchObject({
    version: 1,
    status: 'fail',
    max_score: 10,
    tests: [
      { name: 'example', status: 'fail', score: 0, line_no: 0 },
      { name: 'hidden-1', status: 'pass', score: 6.67 },
    ],
  });
  expect(stderr).toContain('PLAIN');
});

test('grade, check and both platforms give full marks to work that is beside the untouched starter', async () => {
  const starter = 'n = int(input())\n# your code here\n';
  const cwd = folderWith({
    'lab/suite.yaml': 'entry: lab.py\nstarter: [lab.py]\ntests:\n  - { input: "2", output: "4" }\n',
    'lab/lab.py': starter,
    'class/s1/lab.py': starter,
    'class/s1/lab (1).py': 'print(2 * int(input()))\n',
  });
  const run = async (...args: string[]) => {
    const { stdout, stderr, exitCode } = await aval([...args, '--isolation', 'auto'], { cwd });
    expect(exitCode, String(stderr)).toBe(0);
    return String(stdout);
  };
  const graded = JSON.parse(await run('grade', 'lab', 'class', '--json'));
  const checked = JSON.parse(await run('check', 'lab', 'class/s1', '--json'));
  await run('export', 'gradescope-results', 'lab', 'class/s1', '--out', 'gradescope.json');
  const classroom = JSON.parse(atob(await run('export', 'classroom-results', 'lab', 'class/s1')));
  expect({
    grade: graded.submissions[0].score,
    check: checked.submissions[0].score,
    gradescope: JSON.parse(readFileSync(join(cwd, 'gradescope.json'), 'utf8')).score,
    classroom: sum(classroom.tests.map(({ score }) => score)),
  }).toEqual({ grade: 100, check: 100, gradescope: 100, classroom: 100 });
});
