import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { doubtsAboutClass } from '../../src/insights/class-doubts.js';
import { suspectZeros } from '../../src/insights/zeros.js';
import { aval } from '../support/aval.js';
import { folderWith } from '../support/folder.js';
import { needsPrograms } from '../support/needs.js';
import { suiteWith } from '../support/plain.js';

const TESTS = [1, 2].map((n) => ({ name: `t${n}`, input: n, output: 2 * n }));

test('grade names each zero that may not be about the algorithm, and no other', async (context) => {
  needsPrograms(context, 'gcc');
  const folder = folderWith({
    'class/s1/ex1.py': 'print(2 * int(input()))\ninput()\n',
    'class/s2/ex1.py': 'import absent_library\n',
    'class/s3/ex1.c': '#include <conio.h>\nint main(void) {}\n',
    'class/s4/ex1.py': 'print(0)\n',
    'class/s4/ex2.py': 'print(2 * int(input()))\n',
    'class/s5/ex1.py': 'print(2 * int(input("Number: ")))\n',
    'class/s6/ex1.py': 'print(-1)\n',
    'class/s7/ex1.py': 'print(2 * int(input()))\n',
  });
  const grade = ['grade', suiteWith({ entry: 'ex1.py', tests: TESTS }), 'class', '--out=out', '--isolation=auto'];
  const { stdout, stderr, exitCode } = await aval(grade, { cwd: folder, env: { COLUMNS: '200' } });
  const section = stdout
    .split('Zeros to check\n')[1]
    .split('\n\n')[0]
    .replace(/\n {4}/g, ' ');
  expect([exitCode, section.split('\n')]).toEqual([
    0,
    [
      '  s1: the output is right, but the program ends with an error or a bad exit status',
      '  s2: absent_library is missing',
      '  s3: it uses conio.h, which needs Windows',
      '  s4: ex2.py could be the program, and was not run',
      '  s5: the answers are right, and only their formatting differs',
    ],
  ]);
  expect(stderr).toContain('1 program (s2) failed because "absent_library" was not found');
  expect(stderr).not.toContain('WHOLE CLASS');
  expect(readFileSync(join(folder, 'out/index.html'), 'utf8')).toContain('it uses conio.h, which needs Windows');
  expect((await aval([...grade, '--json'], { cwd: folder })).stderr).toContain('s3: it uses conio.h');
});

test("grade warns when a bug in the suite's driver fails the whole class", async () => {
  const suite = suiteWith(
    { entry: 'main.py', provide: 'main.py', tests: TESTS },
    { 'main.py': 'import lab\nprint(lab.twice(int(imput())))\n' },
  );
  const folder = folderWith(
    Object.fromEntries([1, 2, 3].map((n) => [`class/s${n}/lab.py`, `twice = lambda n: 2 * n # ${n}`])),
  );
  const { stderr } = await aval(['grade', suite, 'class', '--isolation=auto'], { cwd: folder });
  expect(stderr.replace(/\s+/g, ' ')).toContain(
    'IN THE SAME WAY: 3 of 3 programs fail 2 tests with the error NameError',
  );
});

test("grade says when a missing module is only in the user's own folder", async () => {
  const folder = folderWith({ 'class/s1.py': 'import course_tools\n', 'own/course_tools.py': '' });
  const env = { PYTHONPATH: join(folder, 'own') };
  const { stderr } = await aval(['grade', suiteWith(), 'class', '--isolation=auto'], { cwd: folder, env });
  expect(stderr.replace(/\s+/g, ' ')).toContain(`It is only in ${env.PYTHONPATH}, which programs cannot see`);
});

const OUTCOMES = {
  '.': { verdict: 'accepted', findings: [] },
  w: { verdict: 'wrong-answer', findings: [] },
  f: { verdict: 'wrong-answer', findings: [{ kind: 'only-form', aspects: ['spaces'] }] },
  t: { verdict: 'time-limit', findings: [{ kind: 'limit' }] },
  b: { verdict: 'time-limit', findings: [{ kind: 'limit' }, { kind: 'busy-machine' }] },
  c: { verdict: 'compile-error', findings: [{ kind: 'build-failed' }] },
  i: { verdict: 'runtime-error', findings: [{ kind: 'exception', name: 'IndexError' }] },
  k: { verdict: 'runtime-error', findings: [{ kind: 'exception', name: 'KeyError' }] },
  r: { verdict: 'runtime-error', findings: [{ kind: 'exit-status' }, { kind: 'right-output' }] },
  j: { verdict: 'judge-error', findings: [] },
};

/** Each word is a student, and each letter is a test. A capital letter is a test that the policy credits. */
function classOf(words: string, fields = {}) {
  const results = words.split(' ').map((word, at) => ({
    ...{ id: `s${at}`, status: 'graded', adjustments: [], parts: [], word, ...fields },
    tests: [...word].map((letter, n) => ({
      ...{ id: `t${n}`, verdict: OUTCOMES[letter.toLowerCase()].verdict, weight: 1 },
      ...(/[A-Z]/.test(letter) ? { policy: 'credited', credit: 1 } : { credit: Number(letter === '.') }),
    })),
  }));
  const gradeOf = (result) => ({
    result,
    tests: result.tests.map((each, n) => ({ result: each, outcome: OUTCOMES[result.word[n].toLowerCase()] })),
  });
  return [results, gradeOf];
}

describe('doubts about a class', () => {
  test.each([
    ['cc cc cc cc ..', ['class-fails-alike']],
    ['cc cc cc .. ..', []],
    ['cc cc', []],
    ['.t .t .t', ['class-fails-alike']],
    ['...f ...f ...f', ['class-fails-alike']],
    ['...w ...w ...w', []],
    ['.www wwww .www', ['class-fails-alike']],
    ['ii kk ii kk', []],
    ['.I .I .I', []],
    ['jj jj jj', []],
    ['.b .. ..', ['busy-machine']],
  ])('%s', (words, kinds) => {
    expect(doubtsAboutClass(...classOf(words)).map(({ kind }) => kind)).toEqual(kinds);
  });

  test.each([
    ['. . .', -2, [{ kind: 'class-fails-check', check: 'rule-1', programs: 3, ran: 3 }]],
    ['. .', -2, []],
    ['. . .', 0, []],
  ])('%s, each with %i points for a rule', (words, points, doubts) => {
    expect(doubtsAboutClass(...classOf(words, { parts: [{ id: 'rule-1', points }] }))).toEqual(doubts);
  });
});

test.each([
  ['rr', {}, 1],
  ['rw', {}, 1],
  ['r.', {}, 0],
  ['rW', {}, 1],
  ['wR', {}, 0],
  ['fw', {}, 0],
  ['bb', {}, 1],
  ['rr', { adjustments: [{ kind: 'set' }] }, 0],
  ['rr', { status: 'excused' }, 0],
])('the zero of %s %j is suspect: %i', (word, fields, found) => {
  expect(suspectZeros(...classOf(word, fields))).toHaveLength(found);
});
