import { expect, test } from 'vitest';
import { answer, fileOf } from './answer.js';

const RECURSION = { kind: 'require-recursion' } as const;
const F = 'def f(n):\n  return n and f(n - 1)\n';
const MAIN = 'public static void main(String[] a)';

test.each([
  ['py', `${F}f(3)`, 'kept'],
  ['py', `${F}# f(3)\nprint("f(3)")`, 'unreached 2'],
  ['py', `${F}def g():\n  f(3)`, 'unreached 2'],
  ['py', `${F}if False:\n  f(3)`, 'unreached 2'],
  ['py', 'def f(n):\n  return n\n  f(n)\nf(3)', 'unreached 3'],
  ['py', `${F}def main():\n  f = 1\n  print(f)\nmain()`, 'unreached 2'],
  ['py', `${F}if __name__ == "__main__":\n  print(*map(f, a))`, 'kept'],
  ['py', `${F}table = {"f": f}\ntable[input()](3)`, 'kept'],
  ['py', `${F}globals()[input()](3)`, 'unsure 3'],
  ['py', 'def f(n):\n  return n\nf(f(3))', 'broken'],
  ['py', 'def even(n): return odd(n)\ndef odd(n): return even(n)\nodd(3)', 'kept'],
  ['py', 'def even(n): return odd(n)\ndef odd(n): return even(n)', 'unreached 1'],
  ['py', 'def f(n):\n  def go(k): go(k)\n  go(n)\nf(1)', 'kept'],
  ['py', '@cache\ndef f(t): return sum(f(c) for c in t)\nf(1)', 'kept'],
  ['py', 'def f(t): return sum(map(f, t))\nf(1)', 'kept'],
  ['py', 'f = lambda n: f(n)\ng = f\ng(1)', 'kept'],
  ['py', 'def sort(a): a.sort()\nsort([])', 'broken'],
  ['py', 'class A:\n  def __init__(s): s.a = []\n  def append(s, x): s.a.append(x)\nA().append(1)', 'broken'],
  ['py', 'class A:\n  def insert(s, x):\n    s.left = A()\n    s.left.insert(x)\nA().insert(1)', 'kept'],
  ['py', 'class A:\n  def height(s, o): o.height(s)\nA().height(1)', 'kept'],
  ['py', 'class A:\n  def count(s, o): o.count(s)\nA().count(1)', 'unsure 2'],
  ['py', 'class A:\n  def __len__(s):\n    s.rest = A()\n    return 1 + len(s.rest)\nA()', 'kept'],
  ['py', 'class A:\n  def __init__(s, n): s.rest = A(n - 1)\nA(2)', 'kept'],
  ['py', 'class A:\n  def f(s): pass\nclass B(A):\n  def f(s):\n    super().f()\n    A.f(s)\nB().f()', 'broken'],
  ['py', 'def y(f, n): return f(f, n)\ny(y, 1)', 'unsure 1'],
  ['py', 'class A:\n  def __init__(s): s.rest = None\n  def __str__(s): return f"{s.rest}"\nprint(A())', 'unsure 3'],
  ['py', 'class A:\n  def __init__(s, n): s.n = n\n  def __str__(s): return f"{s.n}"\nprint(A(1))', 'broken'],
  ['py', 'class A(Node):\n  def walk(s, o): o.left.walk(s)\nA().walk(1)', 'kept'],

  ['js', 'f(1);\nfunction f(n) { f(n); }', 'kept'],
  ['js', 'const f = (n) => f(n);\nmodule.exports = { f };', 'unreached 1'],
  ['js', 'const f = function go(n) { go(n); };\nf(1);', 'kept'],
  ['js', 'const f = memoize((n) => f(n));\nf(1);', 'kept'],
  ['js', '(function go(n) { go(n); })(1);', 'kept'],
  ['js', 'function f(t) { t.forEach((c) => f(c)); }\nrl.on("line", (l) => f(l));', 'kept'],
  ['js', 'const o = { f() { this.f(); }, g() {} };\no.g();', 'unreached 1'],
  ['js', 'class A { #f() { this.#f(); } g() { this.#f(); } }\nnew A().g();', 'kept'],

  ['c', 'int f(int n) { return f(n); }\nint main() { f(1); }', 'kept'],
  ['c', 'int f(int);\nint main() { int f(int); if (0) f(1); }\nint f(int n) { return f(n); }', 'unreached 3'],
  ['c', '#define AGAIN f(n - 1)\nf(int n) { return AGAIN; }\nmain() { f(1); }', 'kept'],
  ['c', 'int f(int n) { switch (n) { case 0: return 1; default: return f(0); } }\nint main() { f(1); }', 'kept'],
  ['c', 'int f(int n) { return f(n); }\nint main() { int (*p)(int); p = &f; (*p)(1); }', 'kept'],

  ['cpp', 'int f(int a, int b) { return 1; }\nint f(int a) { return f(a, 1); }\nint main() { f(1); }', 'broken'],
  ['cpp', 'namespace n { struct A; void f(A *a) { f(a); } }\nint main() { n::A *a; f(a); }', 'kept'],
  ['cpp', 'void f(char c) {}\nvoid f(int a) { f(x); }\nint main() { f(1); }', 'unsure 2'],
  ['cpp', 'int main() { function<void(int)> f = [&](int n) { f(n); }; f(1); }', 'kept'],
  ['cpp', 'struct A { vector<int> v; int size() { return v.size(); } };\nint main() { A a; a.size(); }', 'broken'],
  [
    'cpp',
    'struct A { unique_ptr<A> r; int size(); };\nint A::size() { return r->size(); }\nint main() { A a(n); a.size(); }',
    'kept',
  ],
  ['cpp', 'struct A { A *r; ~A() { delete r; } };\nint main() { A a; }', 'kept'],
  ['cpp', 'template <class T> T f(T n) { return f<T>(n); }\nint main() { cout << f<int>(1); }', 'kept'],

  ['java', `static int f(int n) { return f(n); }\n${MAIN} { f(1); }`, 'kept'],
  ['java', `static int f(int n) { return f(n); }\n${MAIN} { int f = 1; g(f); }`, 'unreached 1'],
  ['java', `void f(int n) { f(n, 0); }\nvoid f(int n, int k) {}\n${MAIN} { new Main().f(1); }`, 'broken'],
  ['java', `List<Main> l;\nint size() { return l.size(); }\n${MAIN} { new Main().size(); }`, 'broken'],
  ['java', `Main r;\nint size() { return r.size(); }\n${MAIN} { var m = new Main(); m.size(); }`, 'kept'],
  ['java', `void walk(List l) { l.forEach(this::walk); }\n${MAIN} { new Main().walk(null); }`, 'kept'],
  ['java', `static IntUnaryOperator f = n -> Main.f.applyAsInt(n);\n${MAIN} { f.applyAsInt(1); }`, 'kept'],
  [
    'java',
    `static void f() { f(); }\n${MAIN} { new Thread(new Runnable() { public void run() { f(); } }).start(); }`,
    'kept',
  ],
  [
    'java',
    `interface S { int n(); }\nrecord G(S s) implements S { public int n() { return s.n(); } }\n${MAIN} { S s = make(); s.n(); }`,
    'kept',
  ],
])('recursion in %s: %j is %s', async (extension, code, expected) => {
  expect(await answer(RECURSION, fileOf(extension, code))).toBe(expected);
});

test.each([
  ['def search(): search()\nsearch()', 'kept'],
  ['def search(): other()\ndef other(): search()\nother()', 'kept'],
  [`${F}def search(): f(1)\nsearch()`, 'kept'],
  [`${F}def search(): pass\nsearch()\nf(1)`, 'broken 3'],
  ['def search(): pass\ndef main():\n  search()\n  main()\nmain()', 'broken 1'],
  ['def search(): search()', 'unreached 1'],
  [`${F}f(1)`, 'no-function'],
])('recursion in one function: %j is %s', async (code, expected) => {
  expect(await answer({ ...RECURSION, in: 'search' }, { 'a.py': code })).toBe(expected);
});

test.each([
  ['py', F, 'import main\nmain.f(1)', 'import main'],
  [
    'js',
    'function f() { f(); }\nmodule.exports = { f };',
    'const { f } = require("./main");\nf();',
    'require("./main");',
  ],
  ['js', 'module.exports = function f() { f(); };', 'require("./main")();', 'require("./main");'],
  ['c', 'int f(int n) { return f(n); }', 'int f(int);\nint main() { f(1); }', 'int f(int);\nint main() {}'],
  [
    'java',
    'static void f() { f(); }',
    `class driver { ${MAIN} { Main.f(); } }`,
    `class driver { ${MAIN} { new Main(); } }`,
  ],
])("the suite's driver reaches recursion in %s: %j", async (extension, code, calling, idle) => {
  const entry = `driver.${extension}`;
  const under = (driver: string) => answer(RECURSION, fileOf(extension, code), { entry, provide: { [entry]: driver } });
  expect(await under(calling)).toBe('kept');
  expect(await under(idle)).toMatch(/^unreached/);
});

test('calls and unit tests reach the functions that they name, in the files that they import', async () => {
  const files = { 'a.py': `${F}def g(): pass` };
  expect(await answer(RECURSION, files, { task: { call: 'f(3)' } })).toBe('kept');
  expect(await answer(RECURSION, { 'a.py': `${F}h = f` }, { task: { call: 'h(3)' } })).toBe('kept');
  expect(await answer(RECURSION, files, { task: { call: 'g()' } })).toBe('unreached 2');
  const file = { path: 'test_it.py', content: Buffer.from('from b import f\ndef test_f(): assert f(0) == 0') };
  expect(await answer(RECURSION, { 'a.py': '', 'b.py': F }, { task: { file } })).toBe('kept');
});

test.each(['import a\ndef check(module): module.f(1)\ncheck(a)', 'import sys\nvars(__import__(sys.argv[1]))["f"](1)'])(
  'a driver reaches recursion in a way that cannot be followed: %j',
  async (driver) => {
    expect(await answer(RECURSION, { 'a.py': F }, { entry: 'driver.py', provide: { 'driver.py': driver } })).toBe(
      'kept',
    );
  },
);

test("recursion in a provided file is not the student's", async () => {
  expect(await answer(RECURSION, { 'a.py': 'from lib import f\nf(1)' }, { provide: { 'lib.py': F } })).toBe('broken');
});

test.each([
  ['py', 'def search(): pass', 'kept'],
  ['py', 'search = lambda: 1', 'kept'],
  ['py', 'class A:\n  def search(self): pass', 'kept'],
  ['py', '# def search():\nsearch = 1\nfrom re import search\ndef Search(): pass', 'no-function'],
  ['js', 'exports.search = () => 1;', 'kept'],
  ['js', 'const search = a.find((x) => x);', 'no-function'],
  ['c', 'int *search(void) { return 0; }', 'kept'],
  ['c', 'int search(void);\n#define search() 1\nint main() { search(); }', 'no-function'],
  ['cpp', 'struct A { int search(); };\nint A::search() { return 0; }', 'kept'],
  ['java', 'int search() { return 0; }', 'kept'],
  ['java', 'int search; interface I { int search(); }', 'no-function'],
])('a required function in %s: %j is %s', async (extension, code, expected) => {
  expect(await answer({ kind: 'require-function', name: 'search' }, fileOf(extension, code))).toBe(expected);
});
