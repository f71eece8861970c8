import { expect, test } from 'vitest';
import { SUPPORT } from '../../src/node/files/package.js';
import { mutantsOf } from '../../src/probe/mutants.js';
import { programOf } from '../support/plain.js';

const mutate = async (path: string, source: string) => mutantsOf(SUPPORT, await programOf({ [path]: source }));

test('each mutant changes one token, and says where', async () => {
  const mutants = await mutate('a.py', 'pass\nif é < 2: x += y\n');
  expect(mutants.map(({ line, from, to, code }) => [line, from, to, code])).toEqual([
    [2, '<', '<=', 'if é <= 2: x += y'],
    [2, '<', '>=', 'if é >= 2: x += y'],
    [2, '2', '3', 'if é < 3: x += y'],
    [2, '2', '1', 'if é < 1: x += y'],
    [2, '+=', '-=', 'if é < 2: x -= y'],
  ]);
});

test.each([
  ['a.py', `"""1 < 2 " \n 3"""\ns = 'a \\' + 1' # it's 1 + 1\ndef f(x1) -> T: return 1.5e-3 == x1`],
  ['a.c', `#include <a-1.h>\n/* 1 +\n 2 */ char c = '"'; // 3 + "\nint b = p->x == "1 \\" + 2";`],
  ['a.cpp', 'auto s = R"x(1 )" + 2)x"; bool b = s == t;'],
  ['A.java', 'String s = """\n 1 " + 2\n"""; boolean b = s == t;'],
  ['a.js', "const r = /[/'+]1+/, s = `1 +\n 2`, f = (a) => a == r;"],
])('comments and strings stay as they are in %s', async (path, source) => {
  expect((await mutate(path, source)).map(({ from }) => from)).toEqual(['==']);
});

test.each([
  ['the value of a #define', 'a.c', '#define N 100\n', ['#define N 101', '#define N 99']],
  ['the sign and the digits of a negative number', 'a.c', 'int x = -5;', ['int x = +5;', 'int x = -6;', 'int x = -4;']],
  ['"not in"', 'a.py', 'x = a not in b', ['x = a  in b']],
  ['"is not"', 'a.py', 'x = a is not b', ['x = a is  b']],
  [
    'the body of a __main__ guard, but not its condition',
    'a.py',
    "if __name__ == '__main__': f(a == b)",
    ["if __name__ == '__main__': f(a != b)"],
  ],
])('mutants change %s', async (_, path, source, changed) => {
  expect((await mutate(path, source)).map(({ code }) => code)).toEqual(changed);
});
