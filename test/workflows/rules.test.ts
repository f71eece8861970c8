import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPolicy } from '../../src/policy/read.js';
import { arithmeticOf } from '../../src/report/arithmetic.js';
import { ciSuites } from '../../src/report/ci-suites.js';
import { classroomResult } from '../../src/report/platforms/classroom.js';
import { gradescopeResults } from '../../src/report/platforms/gradescope.js';
import { renderCheck } from '../../src/report/terminal/check.js';
import { plainScreen } from '../../src/report/terminal/screen.js';
import { loadSuite } from '../../src/suite/load.js';
import { check } from '../../src/workflows/check.js';
import { gradeForPlatform } from '../../src/workflows/export-results.js';
import { grade } from '../../src/workflows/grade.js';
import { replay } from '../../src/workflows/show.js';
import { verify } from '../../src/workflows/verify.js';
import { aval, ROOT } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { suiteWith } from '../support/plain.js';

const RECURSIVE = 'def double(n):\n  return n and 2 + double(n - 1)\nprint(double(int(input())))\n';
const LOOPING = 'n = 0\nfor _ in range(int(input())): n += 2  # <b>\nprint(n)\n';
const UNCLEAR = `exec("for _ in []: pass")\n${RECURSIVE}`;
const RULES = [
  { require: 'recursion', penalty: '50%' },
  { name: 'no-loops', forbid: 'loops', penalty: '7 points' },
];
const TESTS = [
  { name: 'one', input: '21', output: '42' },
  { name: 'secret', input: '4', output: '8', hidden: true },
];

const ruledSuite = (settings = {}, files = {}) =>
  suiteWith({ points: 10, rules: RULES, tests: TESTS, ...settings }, files);
const fileWith = (code: string) => join(folderWith({ 'a.py': code }), 'a.py');

test('a class is graded with penalties and reviews, and a waiver reuses the results', async () => {
  const suite = ruledSuite();
  const programs = { kept: RECURSIVE, loops: LOOPING, unclear: UNCLEAR, typo: 'for x in' };
  const folder = folderWith(Object.fromEntries(Object.entries(programs).map(([id, code]) => [`class/${id}.py`, code])));
  const [source, out, policy] = [join(folder, 'class'), join(folder, 'out'), join(folder, 'policy.yaml')];
  const first = await grade(suite, [source], { out, locale: 'pt-BR' });
  expect(first.submissions).toMatchObject([
    { id: 'kept', score: 10 },
    {
      id: 'loops',
      score: 0,
      parts: [{ points: 10 }, { id: 'rule-1', kind: 'rule', points: -5, maxPoints: 0 }, { points: -7 }],
    },
    { id: 'typo', status: 'graded', score: 0, tests: [{ verdict: 'compile-error' }, {}] },
    { id: 'unclear', status: 'needs-review', score: null, reason: expect.stringContaining('unclear.py, line 1') },
  ]);
  const page = readFileSync(join(out, 'feedback/loops.html'), 'utf8');
  expect(page).toContain('Não use laços (regra descumprida): custa 7 pontos');
  expect(page).toContain('loops.py, linha 2:  for _ in range(int(input())): n += 2  # &lt;b>');

  writeFileSync(policy, 'students:\n  loops: { waive: rule-1 }\n  unclear: { waive: [no-loops] }\n');
  const second = await grade(suite, [source], { out, policy });
  expect(second.submissions.map(({ score }) => score)).toEqual([10, 3, 0, 10]);
  // Only the submission that needed review has no stored results.
  expect(second.counts).toEqual({ ran: 2, reused: 6 });
  expect(second.changes?.[0]?.causes[0]?.text).toBe('Use recursion (rule broken) → Use recursion (rule waived)');
  expect((await replay(out, 'unclear', 'one', { isolation: 'auto' })).replayed.result.verdict).toBe('accepted');
});

test('grade warns when a rule costs the reference points, even after a grading in which it did not', async () => {
  const source = folderWith({ 'kept.py': RECURSIVE });
  const warningsWith = async (name: string) => {
    const rules = [{ require: 'recursion', in: name, penalty: '50%' }];
    const suite = ruledSuite({ rules, reference: 'reference.py' }, { 'reference.py': RECURSIVE });
    const warnings: string[] = [];
    await grade(suite, [source], { out: join(folderWith({}), 'out'), onWarning: (text) => warnings.push(text) });
    return warnings.filter((text) => text.includes('SUITE'));
  };
  expect(await warningsWith('double')).toEqual([]);
  expect(await warningsWith('duoble')).toEqual([
    expect.stringContaining('its own reference loses points to rule-1: Use recursion in duoble (rule broken)'),
  ]);
});

test("a penalty takes only its own exercise's points, and is waived as EXERCISE/RULE", async () => {
  const exercise = readFileSync(ruledSuite({ entry: 'a.py' }), 'utf8');
  const folder = folderWith({
    'suite/suite.yaml': 'exercises: [{ suite: ex1, points: 5 }, { suite: ex2, points: 5 }]',
    'suite/ex1/suite.yaml': exercise,
    'suite/ex2/suite.yaml': exercise.replace('a.py', 'b.py'),
    'class/s1/a.py': LOOPING,
    'class/s1/b.py': RECURSIVE,
    'class/s2/a.py': LOOPING,
    'class/s2/b.py': LOOPING,
    'policy.yaml': 'students: { s2: { waive: [ex1/no-loops] } }',
    'wrong.yaml': 'students: { s2: { waive: [no-loops] } }',
  });
  const at = (path: string) => join(folder, path);
  const { submissions } = await grade(at('suite'), [at('class')], { out: at('out'), policy: at('policy.yaml') });
  expect(submissions.map(({ score }) => score)).toEqual([5, 2.5]);
  const suite = await loadSuite(at('suite'));
  expect(() => readPolicy([at('wrong.yaml')], suite)).toThrow(/no rule "no-loops".*ex1\/rule-1, ex1\/no-loops/s);
});

test('a bundle keeps the rules, and check fails only for one that costs points', async () => {
  const bundle = join(folderWith(), 'bundle.zip');
  const suite = ruledSuite({ rules: [...RULES, { forbid: { calls: 'print' } }] });
  expect((await aval(['pack', suite, '--out', bundle])).exitCode).toBe(0);
  const broken = await aval(['check', bundle, fileWith(LOOPING)]);
  expect(broken.stdout).toMatch(/✗ no-loops +Use no loops \(rule broken\): costs 7 points\n +a.py, line 2: +for _/);
  expect(broken.exitCode).toBe(1);
  const reported = await aval(['check', bundle, fileWith(RECURSIVE)]);
  expect(reported.stdout).toMatch(/✓ no-loops.*\n✗ rule-3 +Do not use print \(rule broken\)\n/);
  expect(reported.exitCode).toBe(0);
});

test('every report of one upload shows a broken rule, and its terms add up', async () => {
  const report = await gradeForPlatform(ruledSuite(), fileWith(LOOPING), {});
  if (report.kind !== 'graded') throw new Error(report.kind);
  const screen = plainScreen('en');
  const gradescope = JSON.parse(gradescopeResults(screen, report, 'after_due_date'));
  expect(gradescope.score).toBe(0);
  expect(gradescope.tests.at(-1)).toMatchObject({
    name: 'no-loops: Use no loops',
    status: 'failed',
    score: -7,
    visibility: 'visible',
    output: expect.stringContaining('a.py, line 2'),
  });
  const classroom = JSON.parse(Buffer.from(classroomResult('en', report), 'base64').toString());
  expect(classroom.status).toBe('fail');
  expect(classroom.tests).toMatchObject([
    { score: 5 },
    { score: 5 },
    { name: 'rule-1: Use recursion (rule broken)', score: -5 },
    { score: -7 },
    { name: 'A grade does not go below 0', score: 2 },
  ]);
  const checked = { ...report.view, results: undefined };
  expect([...ciSuites({ checked }, 'en')][0]?.cases.at(-1)).toMatchObject({ status: 'failed', place: { line: 2 } });
  expect(renderCheck(screen, checked, () => '')).toContain('Score: 0 of 10.');
  expect(arithmeticOf(checked.grade.result, 'en')?.terms.map(({ points }) => points)).toEqual([10, -5, -7, 2]);
});

test('a rule that cannot be checked gives no grade on Gradescope, unless it cannot change the grade', async () => {
  const report = await gradeForPlatform(ruledSuite(), fileWith(UNCLEAR), {});
  const results = JSON.parse(gradescopeResults(plainScreen('en'), report, 'hidden'));
  expect(results.score).toBeUndefined();
  expect(results.output).toContain('cannot check the rule "no-loops"');
  const { submissions } = await check(ruledSuite({ rules: [{ forbid: 'loops' }] }), fileWith(UNCLEAR));
  expect(submissions[0]).toMatchObject({ score: 10, parts: [{}, { rule: { state: 'unchecked' } }] });
});

test('verify holds the reference to the rules, and a penalty does not hide weak tests', async () => {
  const files = { 'ref.py': LOOPING, 'solutions/accepted/other.py': LOOPING };
  const suite = ruledSuite({ reference: 'ref.py', solutions: 'solutions', tests: TESTS.slice(0, 1) }, files);
  const { ok, suites } = await verify([suite]);
  expect(ok).toBe(false);
  expect(suites[0]?.checks.filter(({ status }) => status !== 'passed')).toMatchObject([
    { subject: 'rule-1 in ref.py', status: 'failed' },
    { subject: 'no-loops in ref.py', status: 'failed', detail: expect.stringContaining('ref.py, line 2') },
    { subject: 'rule-1 in accepted/other.py', status: 'warning' },
    { subject: 'no-loops in accepted/other.py', status: 'warning' },
    { kind: 'constant', detail: expect.stringContaining('earns 10 of 10') },
  ]);
});

test('a call reaches recursion that the program itself never calls', async () => {
  const suite = ruledSuite({ tests: [{ call: 'double(2)', returns: 4 }] });
  const scoreOf = async (code: string) => (await check(suite, fileWith(code))).submissions[0]?.score;
  expect(await scoreOf('def double(n): return n and 2 + double(n - 1)')).toBe(10);
  expect(await scoreOf('def double(n): return 2 * n\ndef unused(n): return unused(n)')).toBe(5);
});

test('the template passes verify', async () => {
  const { suites } = await verify([join(ROOT, 'templates/rules')]);
  expect(suites[0]?.checks.filter(({ status }) => status !== 'passed')).toEqual([]);
});

test.each([
  ['{ require: loops }', 'a rule cannot require "loops"'],
  ['{ forbid: recursion }', 'a rule cannot forbid "recursion"'],
  ['{ forbid: { call: [sorted] } }', 'did you mean "calls"'],
  ['{ forbid: { calls: "sorted, sort" } }', 'is not the name of a function'],
  ['{ forbid: { calls: [] } }', 'suite.yaml:2'],
  ['{ penalty: 5% }', 'asks for nothing'],
  ['{ require: recursion, forbid: loops }', 'asks for several things'],
  ['{ forbid: loops, penalty: 5 }', 'needs a unit'],
  ['{ forbid: loops, penalty: 150% }', 'cannot read the penalty'],
  ['{ forbid: { imports: [os] }, in: f }', '"in" goes only with'],
  ['{ forbid: loops, name: tests }', 'another part of the grade'],
  ['{ forbid: loops, name: rule-2 }, { require: recursion }', 'another part of the grade'],
  ['{ forbid: loops, name: a/b }', 'cannot be the name of a rule'],
])('the rule %s is refused', async (rule, message) => {
  const folder = folderWith({ 'suite.yaml': `tests: [{ input: 1, output: 2 }]\nrules: [${rule}]` });
  await expect(loadSuite(folder)).rejects.toThrow(message);
});
