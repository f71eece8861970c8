import { expect, test } from 'vitest';
import { answer, fileOf } from './answer.js';

const LOOPS = { kind: 'forbid-loops' } as const;

test.each([
  ['py', 'for x in a: pass\nwhile a: pass', 'broken 1 2'],
  ['py', '[x for x in a]\n{x: 1 for x in a}\nsum(x for x in a)', 'broken 1 2 3'],
  ['py', '# for x in a\nprint("while a:", *map(int, a))', 'kept'],
  ['py', 'def unused():\n  while a: pass', 'broken 2'],
  ['py', 'exec("for x in a: pass")', 'unsure 1'],
  ['js', 'for (;;);\nfor (x of a);\nwhile (a);\ndo {} while (a);', 'broken 1 2 3 4'],
  ['js', 'a.forEach(f); // for (;;)', 'kept'],
  ['java', 'void f() {\nfor (;;);\nfor (int x : a);\nwhile (a);\ndo {} while (a); }', 'broken 2 3 4 5'],
  ['cpp', 'int main() {\nfor (auto x : a);\nauto s = R"(\nfor (;;))";\nwhile (1\'000); }', 'broken 2 5'],
  ['c', '#define REP(i, n) \\\n for (int i = 0; i < n; i++)\nint main() {\n REP(i,\n 3) { f(); }\n}', 'broken 4'],
  ['c', "#define EVER for (;;)\nint main() { return '\"'; }", 'kept'],
  ['c', '#define SAY(...) do { printf(__VA_ARGS__); } while (0)\nint main() { SAY("%d", 1); }', 'kept'],
  ['c', 'int main() {\nagain: f();\n if (a) goto again;\n goto end;\nend: ; }', 'broken 3'],
  ['c', '#define A B\n#define B A\nint main() { A; }', 'kept'],
])('loops in %s: %j is %s', async (extension, code, expected) => {
  expect(await answer(LOOPS, fileOf(extension, code))).toBe(expected);
});

test.each([
  ['c', 'const n = 3;\nmain() { static k = 1; char *const p = 0; }'],
  ['c', 'int main() { char *s = va_arg(list, char *); double complex z = f(va_arg(list, int (*)())); }'],
  ['c', '#define TWO 1 + \\\r\n 1\r\nint main() { puts("a\\\r\nb"); return TWO; }'],
  ['cpp', 'int main() { int **a = new int *[n]; auto b = new std::vector<int> **[n * m]; }'],
  ['cpp', 'struct A { int operator()(int a) { return a; } int &operator[](int a) { return b[a]; } };\nint main() {}'],
])('%s that the grammar alone cannot read: %j', async (extension, code) => {
  expect(await answer(LOOPS, fileOf(extension, code))).toBe('kept');
});

test('"in" leaves out the functions that it does not call', async () => {
  const code = 'int search() { return 0; }\nint main() { for (;;) search(); }';
  expect(await answer({ ...LOOPS, in: 'search' }, { 'a.c': code })).toBe('kept');
  expect(await answer({ ...LOOPS, in: 'main' }, { 'a.c': code })).toBe('broken 2');
});

test("a loop in a provided macro is not the student's", async () => {
  const provide = { 'given.h': '#define EACH(i) for (int i = 0; i < 3; i++)\nstatic void f() { while (1); }' };
  expect(await answer(LOOPS, { 'a.c': '#include "given.h"\nint main() { EACH(i) f(); }' }, { provide })).toBe('kept');
});

const DOUBLING = Array.from({ length: 40 }, (_, n) => `#define M${n + 1} M${n} M${n}\n`).join('');

test.each([
  ['a syntax error', { 'a.py': 'x = 1\ndef f(:\n  pass' }, 'syntax 2'],
  ['macros that grow without end', { 'a.c': `${DOUBLING}int main() { M40; }` }, 'syntax 1'],
  ['very deep nesting', { 'a.js': `x = ${'['.repeat(5000)}${']'.repeat(5000)};` }, 'syntax 1'],
  ['a language with no grammar', { 'a.hs': 'main = return ()' }, 'language'],
  ['Rust', { 'a.rs': 'fn main() { loop {} }' }, 'language'],
])('%s is never a pass', async (_, files, expected) => {
  expect(await answer(LOOPS, files)).toBe(expected);
});
