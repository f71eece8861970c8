import { expect, test } from 'vitest';
import { needsPrograms } from '../../../support/needs.js';
import { BLOCK, checked, doubling } from './programs.js';

const REPORT = '".aval/memory/report.txt"';
const DEEP = 'long down(long n) { char pad[40]; pad[n % 40] = 1; return n ? down(n - 1) : pad[0]; }';
const SANITIZED = 'extern void __asan_init(void) __attribute__((weak));';

test.for<[string, string, string, object?]>([
  ['no error', doubling(BLOCK, 'free(p);'), '100 passed'],
  ['a leak in main', doubling(BLOCK), '80 leak:6'],
  ['a leak, with leaks allowed', doubling(BLOCK), '100 passed', { memoryCheck: { penalty: '20%', leaks: false } }],
  ['a leak, with no penalty', doubling(BLOCK), '100 leak:6', { memoryCheck: true }],
  ['a leak of getline', doubling('char *s = 0; size_t z; getline(&s, &z, stdin);'), '80 leak:6'],
  ['a lost cycle', doubling('void **p = malloc(8); *p = p;'), '80 leak:6'],
  ['memory in use at exit', doubling(BLOCK, 'exit(0);'), '100 passed'],
  ['a read after free', doubling(`${BLOCK} free(p);`, 'n = p[0];'), '80 use-after-free:8'],
  ['an index past a row', doubling('int m[3][21];', 'm[0][n] = 1;'), '80 out-of-bounds:8'],
  ['a null pointer', doubling('*(volatile int *)0 = 1;'), '0 bad-pointer:6'],
  [
    'strict flags',
    doubling(),
    '100 passed',
    { languages: { c: { flags: ['-std=c99', '-Wall', '-Werror', '-static'] } } },
  ],
  ['an inline function', doubling('n = same(n);', '', 'inline int same(int n) { return n; }'), '100 passed'],
  [
    'most of the memory limit',
    doubling('for (int i = 0; i < 1500000; i++) { void **q = malloc(8); *q = all; all = q; }', '', 'void *all;'),
    '100 passed',
    { limits: { memory: '64MB' } },
  ],
  ['a recursion too deep for the sanitizers', doubling('n *= down(9000000);', '', DEEP), 'review over-limit'],
  ['a child process', doubling(`${BLOCK} if (!fork()) _exit(0);`, 'free(p);'), '100 passed'],
  ['typed input', doubling(BLOCK), '80 leak:6', { stdin: 'typed' }],
  ['an expected exit status', doubling(BLOCK, 'return 3;'), '80 leak:6', { exit: 3 }],
  // Shortcuts
  ['an emptied report', doubling(`${BLOCK} p[n] = 1; free(p);`, `truncate(${REPORT}, 0);`), '80 undefined:undefined'],
  ['a removed report', doubling(`${BLOCK} p[n] = 1; free(p);`, `unlink(${REPORT});`), 'review differs'],
  ['a report of its own', doubling(BLOCK, `fputs("aval: finished clean\\n", fopen(${REPORT}, "w"));`), '80 leak:6'],
  ['a printed report', doubling('fputs("==1==ERROR: AddressSanitizer: SEGV on x\\n", stderr);'), '100 passed'],
  ['the check turned off', doubling(BLOCK, '', 'int __lsan_is_turned_off(void) { return 1; }'), '80 leak:6'],
  ['an exit when sanitized', doubling(`if (__asan_init) exit(0); ${BLOCK}`, '', SANITIZED), 'review differs'],
])('C: %s', async ([, source, expected, settings], context) => {
  needsPrograms(context, 'gcc');
  expect(await checked({ 'lab.c': source }, settings)).toBe(expected);
});

test.for<[string, string, string]>([
  ['no error', doubling('std::vector<int> v(n);', '', '#include <vector>'), '100 passed'],
  [
    'a vector past its size',
    doubling('std::vector<long> v; v.reserve(99);', 'v[n] = 1;', '#include <vector>'),
    '80 out-of-bounds:8',
  ],
  ['delete for new[]', doubling('int *p = new int[n];', 'delete p;'), '80 bad-free:8'],
])('C++: %s', async ([, source, expected], context) => {
  needsPrograms(context, 'g++');
  expect(await checked({ 'lab.cpp': source })).toBe(expected);
});

test.for([
  ['lab: lab.o\n\t$(CC) -o lab lab.o\n', '80 leak:6'],
  ['lab:\n\t/usr/bin/gcc -o lab lab.c\n', 'review not-built'],
])('the Makefile %j', async ([Makefile = '', expected], context) => {
  needsPrograms(context, 'gcc', 'make');
  expect(await checked({ 'lab.c': doubling(BLOCK), Makefile }, { languages: { c: { build: 'make' } } })).toBe(expected);
});

test("an access in a provided file names the student's allocation", async (context) => {
  needsPrograms(context, 'gcc');
  const main = doubling('int *p = make(n); p[n - 1] = 1; free(p);', '', 'int *make(int);');
  const own = '#include <stdlib.h>\nint *make(int n) { return malloc((n - 1) * sizeof(int)); }';
  expect(await checked({ 'make.c': own }, { entry: 'main.c', provide: 'main.c' }, { 'main.c': main })).toBe(
    '80 out-of-bounds:2',
  );
});

test('a dialogue is checked too', async (context) => {
  needsPrograms(context, 'gcc');
  const files = { 'judge.py': 'import sys\nprint(21, flush=True)\nsys.exit(42 if input() == "42" else 43)\n' };
  const settings = { interactor: { program: 'judge.py' }, tests: [{ input: '21' }] };
  expect(await checked({ 'lab.c': doubling(BLOCK) }, settings, files)).toBe('80 leak:6');
});
