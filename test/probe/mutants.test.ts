import { expect, test } from 'vitest';
import { LANGUAGES } from '../../src/core/languages/table.js';
import { assembleProgram } from '../../src/core/upload/assemble.js';
import { mutantsOf } from '../../src/probe/mutants.js';

const mutate = (path: string, source: string) =>
  mutantsOf(assembleProgram(path, [{ path, content: Buffer.from(source) }], { languages: LANGUAGES }));

test('each mutant changes one token, and says where', () => {
  expect(mutate('a.py', 'pass\nif é < 2: x += y\n').map(({ line, from, to, code }) => [line, from, to, code])).toEqual([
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
])('comments and strings stay as they are in %s', (path, source) => {
  expect(mutate(path, source).map(({ from }) => from)).toEqual(['==']);
});
