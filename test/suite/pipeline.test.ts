/** Suites of every kind through the real pipeline, and again after they have been written out as a bundle. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepareSuite } from '../../src/core/run/prepare.js';
import { writeTree } from '../../src/node/files/write-tree.js';
import { withHost } from '../../src/node/host.js';
import { bundleFiles } from '../../src/suite/bundle.js';
import { loadSuite } from '../../src/suite/load.js';
import { selectTests } from '../../src/suite/select.js';
import { pack } from '../../src/workflows/pack.js';
import { verify } from '../../src/workflows/verify.js';
import { ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { fixture, judge } from '../support/judge.js';
import { problemsOf } from './loading.js';

const ECHOES = fixture('kattis/programs/echoes.py');
const [OK, WRONG] = ['accepted', 'wrong-answer'];

/** Writes the suite as a bundle that includes its hidden tests, as for an autograder. */
async function rewritten(suite: string) {
  const draft = await loadSuite(suite);
  const out = join(folderWith(), 'bundle.zip');
  writeTree(out, bundleFiles(await withHost({}, [], (host) => prepareSuite(host, draft))));
  return out;
}

test.for<[string, string, string, string[]]>([
  ['susy', 'largest.py', 'starts-from-zero.py', [OK, OK, OK]],
  ['driver', 'reference/divisors.py', 'mishandles-zero', [OK, WRONG]],
  ['calls', 'clamp.py', 'prints-the-value.py', [WRONG, WRONG, OK]],
  ['data-files', 'count.py', 'counts-parts-of-words.py', [WRONG]],
  ['prompts', 'total.py', 'adds-negatives.py', [OK, WRONG, OK]],
  ['comparisons', 'divisors.py', 'ends-with-zero.py', [OK, OK, OK, WRONG]],
  ['output-files', 'sort.py', 'writes-no-file.py', [WRONG]],
  ['shared-folder', 'balance.py', 'never-saves.py', [OK, WRONG, OK]],
  ['extends', 'mean.c', '../compile-error/unused-variable.c', ['compile-error']],
  ['kattis', 'submissions/accepted/root.py', '../../submissions/wrong_answer/rounds.py', [OK]],
])(
  "the example %s verifies, and its students' bundle gives the same verdicts",
  async ([name, right, wrong, verdicts]) => {
    const suite = join(ROOT, 'examples', name);
    expect(await verify([suite])).toMatchObject({ ok: true });
    const { path } = await pack(suite, join(folderWith(), 'bundle.zip'));
    expect((await judge(path, join(suite, right))).verdicts).toEqual(verdicts.map(() => OK));
    expect((await judge(path, join(suite, 'solutions/wrong-answer', wrong))).verdicts).toEqual(verdicts);
  },
);

test('a group is skipped when one that it requires fails', async () => {
  const suite = join(ROOT, 'examples/kattis');
  const { verdicts, grade } = await judge(
    await rewritten(suite),
    join(suite, 'submissions/run_time_error/divides_by_zero.py'),
  );
  expect(verdicts).toEqual([OK, OK, 'runtime-error', 'skipped', 'skipped']);
  expect(grade.result.score).toBe(0);
});

test.for<[string, string[], number]>([
  ['scripted', [OK, OK, 'partial'], 70],
  ['interactive', [OK, OK], 100],
])("a package's %s validator judges, also from a bundle", async ([name, verdicts, score]) => {
  for (const suite of [fixture(`kattis/${name}`), await rewritten(fixture(`kattis/${name}`))]) {
    const checked = await judge(suite, ECHOES);
    expect([checked.verdicts, checked.grade.result.score]).toEqual([verdicts, score]);
  }
});

test("a package's bytes reach the program and the comparison unchanged, also from a bundle", async () => {
  const suite = folderWith({
    'problem.yaml': 'validator_flags: space_change_sensitive',
    'data/secret/1.in': Buffer.from('\xe9\r\n', 'latin1'),
    'data/secret/1.ans': Buffer.from('\xe9\r\n', 'latin1'),
    'data/secret/2.in': 'a\r\n',
    'data/secret/2.ans': 'a\n',
  });
  for (const each of [suite, await rewritten(suite)]) expect((await judge(each, ECHOES)).verdicts).toEqual([OK, WRONG]);
});

test('a derived time limit is measured once, on all tests', async () => {
  const draft = await loadSuite(
    folderWith({
      'problem.yaml':
        'problem_format_version: 2025-09\nlimits: { time_resolution: 0.001, time_multipliers: { ac_to_time_limit: 10 } }',
      'data/sample/1.in': '0\n',
      'data/sample/1.ans': '',
      'data/secret/1.in': '1\n',
      'data/secret/1.ans': '',
      'submissions/accepted/varies.py': readFileSync(fixture('kattis/programs/varies.py')),
    }),
  );
  const limitOn = async (tests: string[]) =>
    (await withHost({}, [], (host) => prepareSuite(host, selectTests(draft, { tests })))).tests[0]?.limits.cpuMs;
  const limit = await limitOn(['sample/1']);
  expect(limit).toBeGreaterThanOrEqual(450);
  expect(await limitOn([])).toBe(limit);
});

test('an open test cannot follow a hidden one in a shared folder, and a required group must exist', async () => {
  const yaml = `reference: ref.py
groups: { g: { folder: shared, requires: h } }
tests:
  - { input: 1, group: g, hidden: true }
  - { input: 2, group: g }
`;
  expect(await problemsOf(yaml)).toEqual([
    '2: unknown group "h"',
    '5: this open test follows a hidden one in the shared folder of "g"',
  ]);
});

test('an open test may not depend on a hidden one, whose result it would reveal', async () => {
  const yaml = `reference: ref.py
groups: { h: {}, m: { requires: h }, o: { requires: m } }
tests:
  - { input: 1, group: h, hidden: true }
  - { input: 2, group: o }
`;
  expect(await problemsOf(yaml)).toEqual(["5: this open test's group requires one that has hidden tests"]);
});
