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
  ['py', 'print(a)', 'a = a\na += 0\na = a * 1\nassert True\nprint(a)'],
  ['py', 'print(a)', 'b, c = 1, 2\nd = set()\nd.add(b)\nprint(a)'],
  ['py', 'print(a)', 'debug = False\nif debug and a:\n    print(2)\nfor i in range(0):\n    print(i)\nprint(a)'],
  ['py', 'print(a)', 'if not 1 > 2:\n    print(a)\nelif a:\n    print(2)\nelse:\n    print(3)'],
  ['py', 'print(a)', 'if False:\n    print(2)\nelse:\n    print(a)'],
  ['c', main('f(a);'), main('int b[3]; b[0] = a; a = a; for (; 0; ) g(); if (a && 0) g(); f(a);')],
  ['c', main('f(a);'), `#define DEBUG 0\n${main('int n = 2; if (DEBUG || n > 5) g(); else { f(a); }')}`],
  ['cpp', main('f(a);'), main('std::vector<int> b(a); vector<int> c; c.push_back(a); if (true) { f(a); }')],
  [
    'java',
    'class A { void main() { if (a) f(); else g(); } }',
    'class A { void main() { var b = new ArrayList<>(); b.add(1); if (false) h(); else if (a) f(); else g(); } }',
  ],
  ['js', 'f(a);', 'const [b, c] = [1, 2]; const d = new Map(); d.set(b, c); if (false && a) g(); f(a);'],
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
  ['py', 'a, b = kept()\nprint(b)'],
  ['py', 'a = [1]\na[0], b.c = kept()'],
  ['py', 'found = False\nif f():\n    found = True\nif found:\n    kept()'],
  ['py', 'def f(n):\n    if n: kept()\nn = 0\nf(1)'],
  ['py', 'if 0 or a:\n    kept()'],
  ['py', 'if 2 > 1 > a:\n    f()\nelse:\n    kept()'],
  ['py', 'if False:\n    f()\nelif a:\n    kept()'],
  ['py', 'while True:\n    kept()'],
  ['c', main('int n = 0; if (scanf("%d", &n) && n) kept();')],
  ['c', main('int n = 0; while (n++ < 3) if (n > 1) kept();')],
  ['c', main('int n = 0; if (n == -1) f(); else kept(); for (;;) g();')],
  ['cpp', main('int n = 0; while (cin >> n && n) kept();')],
  ['cpp', main('int n = 0; if (cin >> n) { if (n) kept(); }')],
  ['java', 'class A { void main() { var out = new PrintWriter(f); out.print(kept); } }'],
])('in .%s, %j keeps "kept"', async (extension, source) => {
  expect(await wordsOf(extension, source)).toContain('kept');
});
