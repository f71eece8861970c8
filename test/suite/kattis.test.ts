import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { withoutRun } from '../../src/core/model/outcome.js';
import { addParts } from '../../src/core/score/score.js';
import { scoreTests } from '../../src/core/score/test-results.js';
import { loadSuite } from '../../src/suite/load.js';
import { folderWith } from '../support/folder.js';
import { type Files, idsOf, pairsOf, refusal } from './loading.js';

const MODERN = 'problem_format_version: 2025-09\n';
const SCORING = 'type: scoring\n';

const data = (...ids: string[]): Files =>
  Object.fromEntries(ids.flatMap((id) => ['in', 'ans'].map((extension) => [`data/${id}.${extension}`, '1\n'])));

const packageWith = (problem: string, files: Files) => loadSuite(folderWith({ 'problem.yaml': problem, ...files }));

describe('a package', () => {
  test.for(['Secret/1', 'extra/1', '1'])(
    'with a test at data/%s, which the format would ignore, is refused',
    async (id) => {
      await expect(packageWith('', data('sample/1', id))).rejects.toThrow('tests belong in data/sample or data/secret');
    },
  );

  test('hides the tests in secret/, sorts tests alphabetically, and keeps their bytes', async () => {
    const folder = folderWith({
      'problem.yaml': 'name: Sum\nlicense:\nlimits: { memory: 64 }\n',
      ...data('secret/2', 'secret/10', 'secret/-off', 'invalid_input/1'),
      'data/sample/1.in': '\ufeffa\r\n',
      'data/sample/1.ans': 'b\r\n',
      'data/secret/2.hint': 'Try two.\n',
      'problem_statement/problem.tex': '',
      'problem_statement/solution.tex': '',
    });
    for (const extension of ['in', 'ans']) symlinkSync(`2.${extension}`, join(folder, `data/secret/3.${extension}`));
    const suite = await loadSuite(join(folder, 'problem.yaml'));
    expect(idsOf(suite)).toEqual(['sample/1', 'secret/10', 'secret/2', 'secret/3']);
    expect(suite.tests.map(({ hidden }) => hidden)).toEqual([false, true, true, true]);
    expect(pairsOf(suite)[0]).toEqual(['\ufeffa\r\n', 'b\r\n']);
    expect(suite.tests[2]?.hint.text).toBe('Try two.');
    expect(suite).toMatchObject({
      title: 'Sum',
      folders: [folder],
      statement: [{ path: 'statement/problem.tex' }],
      defaults: {
        limits: { memoryKb: 64 * 1024 },
        task: { compare: { mode: 'kattis', ignoreCase: true, exactSpaces: false } },
      },
    });
  });

  test('loads from a .kpp, and a folder of packages is not read as a folder of tests', async () => {
    const files = { 'problem.yaml': MODERN, ...data('secret/1') };
    const inner = Object.fromEntries(Object.entries(files).map(([path, text]) => [`sum/${path}`, Buffer.from(text)]));
    const folder = folderWith({ ...inner, README: '' });
    writeFileSync(join(folder, 'sum.kpp'), zipSync(inner));
    expect(await loadSuite(join(folder, 'sum.kpp'))).toMatchObject({ name: 'sum', tests: [{ id: 'secret/1' }] });
    expect(await refusal(loadSuite(folder))).toContain('holds suites of its own');
  });

  test('gives each test the nearest flags, arguments and files', async () => {
    const suite = await packageWith(`${MODERN}constants: { eps: "0.5" }\nlimits: { time_limit: 1.5 }`, {
      ...data('secret/1', 'secret/2'),
      'data/secret/test_group.yaml': 'output_validator_args: [float_tolerance, "{{eps}}"]\nargs: [a]',
      'data/secret/2.yaml': 'output_validator_args: [case_sensitive]\ninput_validator_args: { v: [big] }',
      'data/secret/2.files/extra.in': 'x',
      'input_validators/v.py': '',
    });
    expect(suite.timing).toBeUndefined();
    expect(suite.tests).toMatchObject([
      { args: ['a'], limits: { cpuMs: 1500 }, task: { compare: { tolerance: { absolute: 0.5, relative: 0.5 } } } },
      { args: ['a'], data: [{ path: 'extra.in' }], task: { compare: { ignoreCase: false } } },
    ]);
    expect([...(suite.validatorsByTest?.values() ?? [])]).toMatchObject([
      [{ args: [], legalStatus: 42 }],
      [{ args: ['big'] }],
    ]);
  });

  test('gives submissions their expected verdicts, and warns of those that it cannot run', async () => {
    const suite = await packageWith(MODERN, {
      ...data('secret/1'),
      'input_validators/v.ctd': '',
      'submissions/accepted/a.py': '',
      'submissions/accepted/old.py': '#!/usr/bin/env python2\n',
      'submissions/accepted/b.kt': '',
      'submissions/other/c.py': '',
      'submissions/slow/d.py': '',
      'submissions/time_limit_exceeded/e.py': '',
      'submissions/submissions.yaml': 'slow/*: { required: [TLE], permitted: [TLE, WA], score: 3 }',
    });
    expect(suite.solutions.map(({ program, required, permitted }) => [program.name, required, permitted])).toEqual([
      ['accepted/a.py', ['accepted', 'partial'], ['accepted', 'partial']],
      ['slow/d.py', ['time-limit'], ['time-limit', 'wrong-answer']],
      ['time_limit_exceeded/e.py', ['time-limit'], ['accepted', 'partial', 'time-limit']],
    ]);
    expect(suite.timing).toMatchObject({ factor: 2, stepMs: 1000, programs: [{ name: 'accepted/a.py' }] });
    for (const named of ['v.ctd', 'old.py: in Python 2', 'b.kt', 'other/c.py', 'under score'])
      expect(suite.warnings.join('\n')).toContain(named);
  });

  const GROUP = 'data/secret/testdata.yaml';
  test.for<[string, string, Files]>([
    ['multi-pass problems', `${MODERN}type: [pass-fail, multi-pass]`, {}],
    ['submit-answer problems', `${MODERN}type: submit-answer`, {}],
    ['minimising objectives', `${SCORING}grading: { objective: min }`, {}],
    ['custom graders', SCORING, { [GROUP]: 'grading: custom' }],
    ['the grader flag max', SCORING, { [GROUP]: 'grader_flags: max' }],
    ['reject_score', SCORING, { [GROUP]: 'reject_score: 1' }],
    ['always_accept in a pass-fail problem', '', { [GROUP]: 'grader_flags: always_accept' }],
    [
      'a minimum over groups that sum',
      SCORING,
      { 'data/testdata.yaml': 'grader_flags: min', [GROUP]: 'grader_flags: sum', ...data('sample/1') },
    ],
    ['unbounded scores', `${SCORING}validation: custom score`, { 'output_validators/v.py': '' }],
    ['unbounded scores', MODERN + SCORING, { 'data/secret/test_group.yaml': 'max_score: unbounded' }],
    ['no earlier group', MODERN + SCORING, { 'data/secret/test_group.yaml': 'require_pass: secret/x' }],
    ['an output validator in Python 2', 'validation: custom', { 'output_validators/v.py': '#!/usr/bin/python2' }],
    ['several output validators', 'validation: custom', { 'output_validators/a.py': '', 'output_validators/b.py': '' }],
    ['the package has none', `${MODERN}type: interactive`, {}],
    ['has a main file, but not for a language', '', { 'include/kotlin/a.txt': '', 'include/x/main.py': '' }],
    ['several output validators', 'validation: custom', { 'output_validators/a.py': '', 'output_validators/b.kt': '' }],
    ['"exact" is no flag', 'validator_flags: exact', {}],
    ['must be followed by a number', 'validator_flags: float_tolerance', {}],
    ['unknown key "limit"', 'limit: 1', {}],
    ['has no .ans file', '', { 'data/secret/3.in': '' }],
  ])('is refused, naming %s', async ([named, problem, files]) => {
    expect(await refusal(packageWith(problem, { ...data('secret/1', 'secret/2'), ...files }))).toContain(named);
  });
});

describe('the score', () => {
  const TESTS = data('sample/1', 'secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/2');

  /** The score, and the tests that are skipped, when the tests have these credits and all others pass. */
  async function scorer(problem: string, files: Files) {
    const suite = await packageWith(problem, { ...TESTS, ...files });
    return (credits: Record<string, number>) => {
      const runs = suite.tests.map((test) => {
        const credit = credits[test.id] ?? 1;
        const verdict = credit === 1 ? 'accepted' : credit === 0 ? 'wrong-answer' : 'partial';
        const outcome = { ...withoutRun('skipped', { kind: 'skipped' }), verdict, credit } as const;
        return { test, outcome };
      });
      const tests = scoreTests(suite.groups, runs);
      const { rawScore } = addParts(suite.points, tests, []);
      return [rawScore, ...tests.filter(({ verdict }) => verdict === 'skipped').map(({ id }) => id)];
    };
  }

  test('of a pass-fail problem is all or nothing', async () => {
    const score = await scorer('', {});
    expect([score({}), score({ 'sample/1': 0 }), score({ 'secret/b/2': 0 })]).toEqual([[100], [0], [0]]);
  });

  test('of a legacy problem by default counts the tests before the first failure', async () => {
    const score = await scorer(SCORING, {});
    expect(score({})).toEqual([5]);
    expect(score({ 'secret/a/2': 0 })).toEqual([2, 'secret/b/1', 'secret/b/2']);
    expect(score({ 'secret/b/1': 0 })).toEqual([3, 'secret/b/2']);
  });

  test('of legacy subtasks combines the scores in each folder as its flags say', async () => {
    const score = await scorer(`${SCORING}validation: custom score`, {
      'output_validators/v.py': '',
      'data/testdata.yaml': 'on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample',
      'data/secret/a/testdata.yaml': 'on_reject: break\nrange: 0 30\ngrader_flags: min',
      'data/secret/b/testdata.yaml': 'range: 0 70\ngrader_flags: avg',
    });
    expect([score({ 'sample/1': 0 }), score({ 'secret/a/2': 0.5 }), score({ 'secret/b/1': 0 })]).toEqual([
      [100],
      [85],
      [65],
    ]);
  });

  test.for(['min', 'pass-fail'])('of a %s over groups applies their requirements', async (how) => {
    const score = await scorer(MODERN + SCORING, {
      'data/secret/test_group.yaml': `score_aggregation: ${how}`,
      'data/secret/a/test_group.yaml': 'max_score: 100',
      'data/secret/b/test_group.yaml': 'max_score: 100\nrequire_pass: sample',
    });
    expect([score({})[0], score({ 'secret/a/1': 0 })[0], score({ 'sample/1': 0 })[0]]).toEqual([100, 0, 0]);
  });

  test('in 2025-09 follows the aggregation, and both direct and indirect require_pass', async () => {
    const score = await scorer(MODERN + SCORING, {
      ...data('secret/c/1', 'secret/c/deep/2'),
      'data/secret/a/test_group.yaml': 'max_score: 20\nrequire_pass: sample',
      'data/secret/b/test_group.yaml': 'max_score: 30\nscore_aggregation: min\nrequire_pass: [secret/a]',
      'data/secret/c/test_group.yaml': 'max_score: 50\nscore_aggregation: sum',
    });
    expect(score({ 'secret/b/1': 0.5, 'secret/b/2': 0.8, 'secret/c/deep/2': 0 })).toEqual([60]);
    expect(score({ 'secret/a/1': 0 })).toEqual([50, 'secret/b/1', 'secret/b/2']);
    expect(score({ 'sample/1': 0 })).toEqual([50, 'secret/a/1', 'secret/a/2', 'secret/b/1', 'secret/b/2']);
  });
});
