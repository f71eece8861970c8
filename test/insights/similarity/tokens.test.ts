import { expect, test } from 'vitest';
import { parserFor } from '../../../src/core/source/parse.js';
import { findDeadCode } from '../../../src/insights/similarity/dead-code.js';
import { copySyntax, definedNames } from '../../../src/insights/similarity/syntax.js';
import { tokensOf } from '../../../src/insights/similarity/tokens.js';
import { SUPPORT } from '../../../src/node/files/package.js';

async function wordsOf(extension: string, source: string) {
  const parse = await parserFor(SUPPORT, `a.${extension}`);
  const syntax = parse(source, (root) => copySyntax(root, source));
  const defined = definedNames([syntax]);
  const { nodes } = findDeadCode([syntax], defined, []);
  return tokensOf(syntax, nodes).flatMap((run) => run.map(({ text }) => text));
}

const main = (body: string) => `int main() { ${body} }`;

test.each([
  ['py', 'x = 1\nprint(x)', 'import os\n"""Notes."""\nx = (1)  # one\npass\nprint(x)'],
  ['py', 'print("a")', "print('a')"],
  ['py', 'print(1)', 'a = 1\nb = a + 1\nfor i in range(3):\n    b += i\nprint(1)'],
  ['py', 'print(1)', 'def f(): return g()\ndef g(): return f()\nclass K:\n    def __init__(self): f()\nprint(1)'],
  ['py', 'def f():\n    return 1\nf()', 'def f():\n    return 1\n    print(2)\nf()'],
  ['py', 'print(1)', 'while 0:\n    print(2)\nif 1 == 2:\n    print(3)\nprint(1)'],
  ['c', main('int a = 0, b = 1; f(a, b);'), main('long a, junk; a = 0; const unsigned b = 1; f(a, b);')],
  ['c', main('if (a) f(a++);'), main('if (a) { f(a += 1); }')],
  ['c', main('f();'), `#include <stdio.h>\nint g(void);\n#if 0\nint k = 1;\n#endif\n${main('f();')}\nint g() { f(); }`],
  ['py', 'print(1)', 'a = []\na.append(2)\na[0] = 3\na + 1\nfor _ in range(0):\n    pass\nprint(1)'],
  ['c', main('f();'), main('int a[2] = {0}, b = 1; a[1] = b; (void)b; for (int i = 0; i < 0; i++) {} f();')],
  ['cpp', main('cout << 1;'), main('std::cout << 1;')],
  [
    'java',
    'class A { void main() { f(1); } }',
    'public final class A { int n; public void main() throws E { f(1L); } }',
  ],
  ['js', 'let a = 1; f(a == 2);', 'const a = 1; const g = () => f(3); f(a === 2)'],
])('in .%s, %j is the same as %j', async (extension, one, other) => {
  expect(await wordsOf(extension, other)).toEqual(await wordsOf(extension, one));
});

test.each([
  ['py', 'kept = 1\nprint(f"{kept}")'],
  ['py', 'def kept(): print(1)\nunused = kept()'],
  ['py', '@route\ndef kept(): print(1)'],
  ['py', 'class A:\n    def __str__(self): return kept\nprint(A())'],
  ['py', 'if 1 < 2:\n    kept()'],
  ['py', 'if False:\n    f()\nelse:\n    kept()'],
  ['c', `int kept() { return 1; }\n#define ONE kept()\n${main('f(ONE);')}`],
  ['c', main('goto end; return 1; end: kept();')],
  ['py', 'kept = []\nkept.append(1)\nprint(kept)'],
  ['py', 'out = open("a")\nout.write(kept)'],
  ['js', 'const all = [1]; all.forEach((each) => kept(each));'],
  ['cpp', main('int kept = 3; vector<int> v(kept); f(v);')],
  ['java', 'class A { class B { @Override int f() { return kept; } } void main() { g(new B()); } }'],
  ['js', 'export function kept() { return 1; }'],
  ['js', 'function f() { return g(); function g() { kept(); } } f();'],
])('in .%s, %j keeps "kept"', async (extension, source) => {
  expect(await wordsOf(extension, source)).toContain('kept');
});
