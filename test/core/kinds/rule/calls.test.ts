import { expect, test } from 'vitest';
import { answer, fileOf } from './answer.js';

const NAMES = ['sorted', 'sort', 'qsort', 'max', 'sum', 'list'];
const forbid = (names = NAMES, within?: string) => ({ kind: 'forbid-calls', names, in: within }) as const;

test.each([
  ['py', 'a = [2, 1]\nprint(sorted(a))\na.sort()', 'broken 2 3'],
  ['py', '# sorted(a)\nprint("sorted(a)", """\na.sort()""")', 'kept'],
  ['py', 'print(f"{sorted(a)}")', 'broken 1'],
  ['py', 'def sort(a):\n  return a\nsort([1])', 'kept'],
  ['py', 'def sort(a):\n  a.sort()\nsort([1])', 'broken 2'],
  ['py', 'def f():\n  sort([1])\ndef sort(a): pass\nf()', 'kept'],
  ['py', 's = sorted\nt = s\nt([1])', 'broken 1 2 3'],
  ['py', 's = sorted\ndef sorted(a):\n  return s(a)', 'broken 1 3'],
  ['py', 'sorted = sorted\nsorted([1])', 'broken 1 2'],
  ['py', 'if False:\n  sorted = 0\nsorted([1])', 'broken 3'],
  ['py', '\uff53orted(a)', 'broken 1'],
  ['py', 'class A:\n  def sort(self): pass\ndef f(pair):\n  pair.first.sort()', 'unsure 4'],
  ['py', 'def f(pair):\n  pair.first.sort()', 'broken 2'],
  ['py', 'x, s = 1, sorted', 'broken 1'],
  ['py', 'def f(a, s=sorted):\n  return s(a)', 'broken 1 2'],
  ['py', 'def f(a):\n  s = a.sort\n  s()', 'broken 3'],
  ['py', 'print(*map(sorted, rows), key=max)', 'broken 1'],
  ['py', 'from numpy import sort as s\ns(a)', 'broken 2'],
  ['py', 'import builtins as b\ndef sorted(a): return b.sorted(a)', 'broken 2'],
  ['py', 'getattr(a, "sort")()', 'broken 1'],
  ['py', '__builtins__.__dict__["sorted"](a)', 'broken 1'],
  ['py', 'getattr(a, "so" + "rt")()', 'unsure 1'],
  ['py', 'eval("sorted(a)")', 'unsure 1'],
  ['py', 'n = eval(input())\nre.compile("max")', 'kept'],
  ['py', 'sum = 0\nfor max in a:\n  sum += max\nprint(sum, max)', 'kept'],
  ['py', 'for x in a:\n  if x == a[0] or x > max:\n    max = x', 'kept'],
  ['py', 'def f(list, *sum, max=1):\n  return list[max], sum', 'kept'],
  ['py', 'def f():\n  global sum\n  sum = 1\nf()\nprint(sum)', 'kept'],
  ['py', 'def f():\n  sum = 0\ndef g(a):\n  return sum(a)', 'broken 4'],
  ['py', 'a = 0\nprint(a)\nmax = a\na = max\nprint(max)', 'kept'],
  ['py', 'import sys\nbest = sys.float_info.max', 'kept'],
  ['py', 'from datetime import date\nlatest = date.max', 'unsure 2'],
  ['py', 'def f():\n  sort(a)\nsort = make_sorter()\nf()', 'kept'],
  ['py', 'class A:\n  def sort(self): pass\na = ""\na = make()\na.sort()', 'unsure 5'],
  ['py', 'sum = sum(a)\nprint(sum)', 'broken 1'],
  ['py', 'def f(a):\n  return sum(a)\nsum = f([1])', 'broken 2'],
  ['py', 'print([max for max in a], f(max=1), d["max"])', 'kept'],
  ['py', 'def f(a: list[int]) -> list:\n  return isinstance(a, (list, str)) or type(a) == list', 'kept'],
  ['py', 'with f() as max:\n  print(max)\nmatch x:\n  case [sum, *list]: print(sum, list)', 'kept'],
  [
    'py',
    'class A:\n  def sort(self):\n    self.max = 1\n  def f(self, o):\n    self.sort()\n    return o.max\nA().sort()',
    'kept',
  ],
  ['py', 'class A:\n  def __init__(self):\n    self.a = []\n  def sort(self):\n    self.a.sort()', 'broken 5'],
  ['py', 'class A:\n  def sort(self): pass\ndef f(a):\n  a.sort()', 'unsure 4'],
  ['py', 'class A(UserList):\n  def f(self):\n    self.sort()', 'broken 3'],
  ['py', 'class A:\n  def sum(self, a):\n    return sum(a)', 'broken 3'],

  ['js', 'a.sort();\nMath.max(1, 2);', 'broken 1 2'],
  ['js', '// a.sort()\nconsole.log("a.sort()", /sort()/, `max(1)`);', 'kept'],
  ['js', 'sort(a);\nfunction sort(a) {}\nconst max = (a) => a;\nmax(1);', 'kept'],
  ['js', 'const { max: m } = Math;\nm(1, 2);', 'broken 2'],
  ['js', 'const { max } = Math;\nmax(1, 2);', 'broken 2'],
  ['js', 'const { sort } = Array.prototype;\nsort.call(a);', 'broken 2'],
  ['js', 'const m = Math.max.bind(null);\nm(1);', 'broken 2'],
  ['js', 'a["sort"]();\nMath.max.apply(null, a);\na?.sort();', 'broken 1 2 3'],
  ['js', 'const o = { big: Math.max };\no.big(1);', 'broken 1 2'],
  ['js', 'sum = 0; for (const max of a) sum += max; var [list] = a; f({ max: 1, sum }.max, list);', 'kept'],
  ['js', 'function f({ max }, o) { return max + o.max; }\nf({ max: 1 });', 'kept'],
  ['js', 'const o = { sort() {} };\no.sort();\nclass A { sort() { this.sort(); } }\nnew A().sort();', 'kept'],
  ['js', 'class A { a = [];\nsort() { this.a.sort(); } }', 'broken 2'],

  ['c', 'int main() {\n qsort(a, 1, 4, f);\n}', 'broken 2'],
  [
    'c',
    'int main() { /* qsort(a) */ puts("qsort(a)"); int max = 0, sum; struct p q = {.max = 1}; sum = q.max + max; }',
    'kept',
  ],
  ['c', 'void qsort(int *a);\nint main() { qsort(a); }\nvoid qsort(int *a) {}', 'kept'],
  ['c', 'int main() {\n void qsort();\n qsort(a);\n}', 'broken 3'],
  ['c', '#define S qsort\nint main() {\n S(a, 1, 4, f);\n}', 'broken 3'],
  ['c', '#define S(x) q##x\nint main() {\n S(sort)(a);\n}', 'broken 3'],
  ['c', '#define S qsort\n#define max(a, b) ((a) > (b) ? (a) : (b))\nint main() { return max(1, max(2, 3)); }', 'kept'],
  ['c', 'int main() {\n void (*s)() = qsort;\n s(a);\n}', 'broken 2 3'],
  ['c', 'enum { max = 3 };\nmain() { return max; }', 'kept'],
  ['c', 'int main() {\n#if 0\n qsort(a);\n#endif\n#ifdef _WIN32\n qsort(a);\n#endif\n}', 'kept'],
  ['c', 'int main() {\n#ifdef EOF\n qsort(a);\n#endif\n}', 'unsure 2'],
  [
    'c',
    '#define FAST 1\nint main() {\n#if FAST && !defined(DEBUG)\n qsort(a);\n#else\n qsort(b);\n#endif\n}',
    'broken 4',
  ],

  ['cpp', 'int main() {\n std::sort(a, a + 2);\n l.sort();\n std::ranges::sort(v);\n}', 'broken 2 3 4'],
  ['cpp', 'int main() { int max(a[0]); f(max, std::numeric_limits<int>::max()); }', 'kept'],
  ['cpp', 'struct A { void sort() {} };\nint main() { pair<int, A> p;\n p.second.sort(); }', 'unsure 3'],
  ['cpp', 'using std::sort;\nint main() {\n sort(a, b);\n}', 'broken 3'],
  ['cpp', 'int main() {\n auto s = std::sort<int *>;\n s(a, b);\n}', 'broken 2 3'],
  ['cpp', 'void sort(int a[], int n) { sort(a + 1, n - 1); }\nint main() { sort(a, n); list<int> l; }', 'kept'],
  ['cpp', 'void sort(int a[], int n) {\n sort(a, a + n);\n}\nint main() {}', 'broken 2'],
  ['cpp', 'void sort(vector<int> &v) {\n sort(v.begin(), v.end());\n}\nint main() {}', 'broken 2'],
  ['cpp', 'void sort(int *a, int n = 1);\nint main() { sort(a); }\nvoid sort(int *a, int n) {}', 'kept'],
  [
    'cpp',
    'struct A { void sort(); int max; };\nvoid A::sort() { max = 1; }\nint main() { A a, *p; a.sort(); p->sort(); }',
    'kept',
  ],
  ['cpp', 'struct A { std::list<int> l;\n void sort() { l.sort(); } };\nint main() {}', 'broken 2'],
  ['cpp', 'namespace my { void sort() {} }\nusing namespace my;\nint main() { my::sort(); sort(); }', 'kept'],
  ['cpp', 'int main() { int max(0); for (auto [sum, list] : m) max += sum; auto sort = [&]() {}; sort(); }', 'kept'],

  ['java', 'void f(int[] a) {\n Arrays.sort(a);\n Math.max(1, 2);\n}', 'broken 2 3'],
  ['java', 'static void sort(int[] a) {}\nvoid f(int max) { sort(null); Main.sort(null); int sum = max; }', 'kept'],
  ['java', 'static void sort(int[] a) {\n java.util.Arrays.sort(a);\n}', 'broken 2'],
  ['java', 'record R(int max) {} interface S { void sort(); }\nvoid f(R r, S s) { r.max(); s.sort(); }', 'kept'],
  ['java', 'record R(int max) {}\nvoid f(List<R> l) { l.get(0).max(); }', 'unsure 2'],
  ['java', 'List<String> l;\nvoid sort(Comparator c) {\n l.sort(c);\n}', 'broken 3'],
  ['java', 'import static java.util.Arrays.sort;\nclass Main { void f() {\n sort(a); } }', 'broken 3'],
  ['java', 'import static java.lang.Math.*;\nclass Main { void f() {\n int max = max(1, 2); } }', 'broken 3'],
  ['java', 'void f() {\n Consumer<int[]> s = Arrays::sort;\n}', 'broken 2'],
  [
    'java',
    'class B { int max; B sort() { return this; } }\nvoid f(B[] b) { b[0].sort().sort(); new B().sort(); int m = b[1].max; }',
    'kept',
  ],
  ['java', 'void f() {\n Arrays.class.getMethod("sort");\n}', 'unsure 2'],
])('forbidden calls in %s: %j is %s', async (extension, code, expected) => {
  expect(await answer(forbid(), fileOf(extension, code))).toBe(expected);
});

test.each([
  ['math.sqrt', 'py', 'import math as m\nm.sqrt(2)\nnumpy.sqrt(2)', 'broken 2'],
  ['math.sqrt', 'py', 'from math import *\nsqrt(2)', 'broken 2'],
  ['math.sqrt', 'py', '__import__("math").sqrt(2)', 'broken 1'],
  ['fs.rmSync', 'js', 'const { rmSync: r } = require("node:fs");\nr(a);', 'broken 2'],
  ['std::sort', 'cpp', 'namespace s = std;\nint main() {\n sort(a, b);\n s::sort(a, b);\n l.sort(); }', 'broken 3 4'],
  ['Arrays.sort', 'java', 'void f() {\n Arrays.sort(a);\n Collections.sort(l); }', 'broken 2'],
])('the full name %s in %s: %j is %s', async (name, extension, code, expected) => {
  expect(await answer(forbid([name]), fileOf(extension, code))).toBe(expected);
});

test('"in" covers a function and what it calls, and cannot be escaped by renaming it', async () => {
  const code = 'def best(a):\n  return max(a)\ndef search(a):\n  return best(a)\ndef show(a):\n  print(sum(a))';
  expect(await answer(forbid(NAMES, 'search'), { 'a.py': code })).toBe('broken 2');
  expect(await answer(forbid(['sum'], 'search'), { 'a.py': code })).toBe('kept');
  expect(await answer(forbid(NAMES, 'find'), { 'a.py': code })).toBe('no-function');
});

test.each([
  [{ 'a.py': 'import lib\nlib.sort(a)', 'lib.py': 'def sort(a): pass', 'old.py': 'sorted(a)' }, 'kept'],
  [
    { 'a.py': 'from pkg.lib import *\nsort(a)', 'pkg/lib.py': 'from .b import sort', 'pkg/b.py': 'def sort(a): pass' },
    'kept',
  ],
  [{ 'a.py': 'import pkg.lib\npkg.lib.sort(a)', 'pkg/lib.py': 'def sort(a): pass' }, 'kept'],
  [{ 'a.py': 'from lib import s\ns(a)', 'lib.py': 's = sorted' }, 'broken 2 lib.py:1'],
  [{ 'a.js': 'const l = require("./l");\nl.sort(a);', 'l.js': 'exports.sort = function () {};' }, 'kept'],
  [{ 'a.mjs': 'import { s } from "./l.mjs";\ns(1);', 'l.mjs': 'export const { max: s } = Math;' }, 'broken 2'],
  [
    { 'a.c': '#include "s.h"\nint main() {\n S(a); }', 's.h': '#ifndef S_H\n#define S_H\n#define S qsort\n#endif' },
    'broken 3',
  ],
  [
    {
      'A.java': 'package p; import q.B; class A { void f() { B.sort(); } }',
      'B.java': 'package q; class B { static void sort() {} }',
    },
    'kept',
  ],
])('several files: %j is %s', async (files, expected) => {
  expect(await answer(forbid(), files)).toBe(expected);
});

test("a provided file breaks no rule, and its functions are not the student's own", async () => {
  const provide = { 'driver.py': 'import a\nsorted([])', 'given.py': 'def sort(a): a.sort()' };
  expect(await answer(forbid(), { 'a.py': 'import given' }, { provide, entry: 'driver.py' })).toBe('kept');
  expect(await answer(forbid(), { 'a.py': 'import given\ngiven.sort([])' }, { provide, entry: 'driver.py' })).toBe(
    'broken 2',
  );
});
