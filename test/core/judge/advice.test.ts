/** Each diagnosis on made-up facts: a case that earns it, and similar cases that it would describe wrongly. */
import { describe, expect, test } from 'vitest';
import { mainFinding, sayFindings } from '../../../src/core/describe.js';
import { compileError, seriousWarnings, withWarnings } from '../../../src/core/judge/build-log.js';
import { findWaitingScanf } from '../../../src/core/judge/diagnose-source.js';
import { judgePlain } from '../../../src/core/kinds/plain/judge.js';
import { LANGUAGES, languageOf } from '../../../src/core/languages/table.js';
import { LOCALES } from '../../../src/core/messages/catalogue.js';
import { CommonFindingSchema } from '../../../src/core/model/finding.js';
import { completeLimits } from '../../../src/core/model/limits.js';
import { studentView } from '../../../src/core/student-view.js';
import { judgeOutput, LINES, testWith } from '../../support/plain.js';
import { shown } from '../../support/screen.js';

const bytes = (text = '') => Buffer.from(text);
const exit = (status: number) => ({ kind: 'exit', status });
const signal = (name: string) => ({ kind: 'signal', signal: name });
const limit = (name: string) => ({ kind: 'limit', limit: name });
const kinds = ({ findings }) => findings.map(({ kind }) => kind);
const said = (outcome, locale = 'en') => sayFindings(outcome, locale).join('\n');

/** The first file is the entry. */
function programWith(files: Record<string, string>) {
  const [entry] = Object.keys(files);
  const named = Object.entries(files).map(([path, text]) => ({ path, content: bytes(text) }));
  return { name: entry, entry, language: languageOf(entry, LANGUAGES), files: named };
}

function judged(files, { stdout = '', stderr = '', expected = '42\n', settings = {}, checked, ...facts } = {}) {
  const outcome = judgePlain({
    program: programWith(files),
    test: testWith({ expected: bytes(expected), limits: { ...completeLimits(), wallMs: 4000 }, ...settings }),
    facts: {
      ending: exit(0),
      usage: { cpuMs: 1, wallMs: 1, memoryKb: 1 },
      stdout: bytes(stdout),
      stderr: bytes(stderr),
      files: [],
      ...facts,
    },
    checked,
  });
  for (const finding of outcome.findings) expect(CommonFindingSchema.parse(finding)).toEqual(finding);
  for (const locale of LOCALES) expect(said(outcome, locale)).not.toMatch(/undefined|\[object/);
  return outcome;
}

const pythonError = (last: string) => ({
  ending: exit(1),
  stderr: `Traceback (most recent call last):\n  File "/box/a.py", line 1, in <module>\n    x\n${last}\n`,
});

describe('a time limit', () => {
  test.each([
    ['asleep', 10, 4000, 0, ['limit', 'idle']],
    ['asleep on a busy machine', 10, 9000, 5000, ['limit', 'idle']],
    ['busy, and kept from the CPU', 1200, 20_000, 18_700, ['limit']],
    ['hardly started', 20, 20_000, 19_800, ['limit']],
  ])('%s', (_, cpuMs, wallMs, queuedMs, expected) => {
    const facts = { ending: limit('wall'), usage: { cpuMs, wallMs, memoryKb: 1 }, queuedMs };
    expect(kinds(judged({ 'a.py': '' }, facts))).toEqual(expected);
  });

  test('a sleep is named only if the code has one', () => {
    const facts = { ending: limit('wall'), usage: { cpuMs: 5, wallMs: 4000, memoryKb: 1 } };
    expect(said(judged({ 'a.py': 'import time\ntime.sleep(9)' }, facts))).toContain('pause at line 2');
    expect(said(judged({ 'a.py': '# sleep(9)\nlock.acquire()' }, facts))).not.toMatch(/pause|sleep/);
  });

  test.each([
    [{ input: bytes('7') }, true],
    [{ input: bytes('0.1234567') }, true],
    [{ input: bytes('1000000000000') }, false],
    [{ args: ['999999937'] }, false],
    [{ data: [{ path: 'words.txt', content: bytes('a\n'.repeat(5000)) }] }, false],
  ])('an endless loop is suspected only when there is little to do: %#', (settings, suspected) => {
    expect(kinds(judged({ 'a.py': '' }, { ending: limit('cpu'), settings })).includes('endless-loop')).toBe(suspected);
  });
});

describe('advice fits the language', () => {
  const OTHERS = ['a.py', 'A.java', 'a.js', 'a.hs', 'a.pl', 'a.rs'];
  test.each(OTHERS)('%s gets no advice about C', (file) => {
    for (const ending of [exit(3), ...['SIGSEGV', 'SIGBUS', 'SIGABRT', 'SIGILL'].map(signal)]) {
      const outcome = judged({ [file]: 'void main() {}' }, { ending });
      for (const locale of LOCALES)
        expect(said(outcome, locale)).not.toMatch(/main|scanf|pointer|ponteiro|return|freed/);
    }
  });

  test('"int main" is advised only for "void main"', () => {
    expect(said(judged({ 'a.c': 'void main() {}' }, { ending: exit(3) }))).toContain('int main');
    expect(said(judged({ 'a.c': '/* void main() */ int main() { return 3; }' }, { ending: exit(3) }))).not.toContain(
      'main',
    );
  });

  test.each([
    ["ValueError: invalid literal for int() with base 10: '3 4'", true],
    ["ValueError: invalid literal for int() with base 10: '3.5'", false],
    ["ValueError: invalid literal for int() with base 10: ''", false],
    ["ValueError: could not convert string to float: 'abc'", false],
  ])('%s: several numbers is %s', (error, several) => {
    expect(said(judged({ 'a.py': 'x' }, pythonError(error))).includes('several')).toBe(several);
  });

  test('a traceback that the program printed and survived is not what stopped it', () => {
    const { stderr } = pythonError("ModuleNotFoundError: No module named 'numpy'");
    expect(kinds(judged({ 'a.py': 'x' }, { stderr, ending: exit(2) }))).toEqual(['exit-status']);
  });

  test('an end of input that was handled is not the cause', () => {
    const stderr = `${pythonError('EOFError: EOF when reading a line').stderr}\nDuring handling:\n\n${pythonError('KeyError: 1').stderr}`;
    expect(kinds(judged({ 'a.py': 'x' }, { stderr, ending: exit(1) }))).toEqual(['exception']);
  });

  test('only a C format that ends in white space is blamed for a stalled dialogue', () => {
    expect(findWaitingScanf(programWith({ 'a.c': 'scanf("%d\\n", &a);' }))).toMatchObject([{ place: { line: 1 } }]);
    expect(findWaitingScanf(programWith({ 'a.c': 'scanf(" %d", &a); printf("%d\\n", a);' }))).toEqual([]);
  });
});

describe("Java's end of input", () => {
  const stderr =
    'Exception in thread "main" java.util.NoSuchElementException\n\tat java.base/java.util.Scanner.next(Scanner.java:1)\n\tat A.main(A.java:1)\n';
  const NEW = 'new Scanner(System.in)';
  const inClass = (members: string, main: string) =>
    `class A { ${members} public static void main(String[] a) { ${main} } }`;
  test.each([
    ['one in main', inClass('', `Scanner s = ${NEW}; while (true) s.next();`), ['input-exhausted']],
    ['one static field', inClass(`static Scanner s = ${NEW};`, 'new A(); new A();'), ['input-exhausted']],
    ['one, and one in a comment', inClass(`/* ${NEW} */`, `${NEW}.next();`), ['input-exhausted']],
    ['one, and one in an unused method', inClass(`void f() { ${NEW}; }`, `${NEW}.next();`), ['input-exhausted']],
    ['a method called once', inClass(`static void f() { ${NEW}; }`, 'f();'), ['input-exhausted']],
    ['two in main', inClass('', `${NEW}.next(); ${NEW}.next();`), ['second-reader']],
    ['one in a loop', inClass('', `for (int i = 0; i < 2; i++) { ${NEW}.next(); }`), ['second-reader']],
    ['a method called twice', inClass(`static int f() { return ${NEW}.nextInt(); }`, 'f(); f();'), ['second-reader']],
    ['a method called in a loop', inClass(`static void f() { ${NEW}; }`, 'while (true) f();'), ['second-reader']],
    ['a field of two objects', inClass(`Scanner s = ${NEW};`, 'new A(); new A();'), ['second-reader']],
    ['a reader and a Scanner', inClass('', `new InputStreamReader(System.in); ${NEW};`), ['second-reader']],
    ['a second one below the failure', inClass('', `${NEW}.next();\n${NEW}.next();`), ['input-exhausted']],
    ['a Scanner on a string', inClass('', `new Scanner(${NEW}.nextLine()); new Scanner(line).next();`), []],
  ])('%s', (_, source, expected) => {
    expect(kinds(judged({ 'A.java': source }, { stderr, ending: exit(1) }))).toEqual(['exception', ...expected]);
  });

  test('the tabs of a trace are layout', () => {
    expect(shown(judged({ 'A.java': '' }, { stderr, stdout: '1' }))).toMatch(/ {4}at A\.main/);
  });
});

describe('no output', () => {
  const OUT = 'freopen("out.txt", "w", stdout);';
  test.each([
    ['a.py', 'def main():\n  print(42)\n# main()', ['never-called']],
    ['a.js', 'function main() { console.log(42); }', ['never-called']],
    ['a.py', 'def main():\n  pass\nmain()', []],
    ['a.py', 'def main():\n  return ""\nprint(f"{main()}", end="")', []],
    ['a.c', 'int main() {}', []],
    ['a.c', OUT, ['redirected']],
    ['a.cpp', `#ifndef ONLINE_JUDGE\n${OUT}\n#endif`, ['redirected']],
    ['a.cpp', `#ifdef ONLINE_JUDGE\n#else\n${OUT}\n#endif`, ['redirected']],
    ['a.py', 'sys.stdout = open("out.txt", "w")', ['redirected']],
    ['a.cpp', `#ifdef LOCAL\n${OUT}\n#endif`, []],
    ['a.cpp', `#define QUIET\n#ifndef QUIET\n${OUT}\n#endif`, []],
    ['a.cpp', `if (fopen("in.txt", "r")) {\n${OUT}\n}`, []],
    ['a.c', `// ${OUT}`, []],
  ])('%s: %j', (file, source, expected) => {
    expect(kinds(judged({ [file]: source }))).toEqual(['no-output', ...expected]);
  });

  test('a file that the test gives may be read with freopen', () => {
    const files = { 'a.c': 'freopen("in.txt", "r", stdin);' };
    expect(kinds(judged(files, { stdout: '7' }))).toEqual(['redirected']);
    expect(kinds(judged(files, { stdout: '7', settings: { data: [{ path: 'in.txt', content: bytes() }] } }))).toEqual(
      [],
    );
  });

  test('a blank output file is not called "printed nothing"', () => {
    const settings = { outputFiles: [{ path: 'log', content: bytes('a') }] };
    const outcome = judged({ 'a.py': '' }, { stdout: '42', settings, files: [{ path: 'log', content: bytes() }] });
    expect(said(outcome)).toBe('The file "log" is blank.');
  });

  test.each([
    ['a.c', 'printf("a");', signal('SIGSEGV'), true],
    ['a.py', 'print(1)', limit('memory'), true],
    ['a.hs', 'main = print 1', limit('cpu'), true],
    ['a.c', 'int x;', signal('SIGSEGV'), false],
    ['a.cpp', 'cout << 1 << endl;', signal('SIGSEGV'), false],
    ['a.py', 'print(1)', exit(1), false],
    ['A.java', 'System.out.printf("a");', limit('cpu'), false],
  ])('text is said to be lost only if a buffer held it: %s %j %j', (file, source, ending, lost) => {
    expect(kinds(judged({ [file]: source }, { ending })).includes('lost-output')).toBe(lost);
  });
});

describe('right output', () => {
  const checker = { task: { kind: 'plain', compare: { mode: 'checker' } } };
  test.each([
    [{ ending: exit(2), stdout: '42 \r\n' }, true],
    [{ ending: signal('SIGABRT'), stdout: '42' }, true],
    [{ ...pythonError('EOFError: EOF when reading a line'), stdout: '42' }, true],
    [
      { ending: exit(2), stdout: '7', settings: checker, checked: { verdict: 'accepted', credit: 1, findings: [] } },
      true,
    ],
    [{ ending: exit(2), stdout: '42', settings: checker }, false],
    [{ ending: exit(2), stdout: '4' }, false],
    [{ ending: exit(2), expected: '' }, false],
    [{ ending: exit(2), stdout: '42', settings: { outputFiles: [{ path: 'log', content: bytes('a') }] } }, false],
  ])('%#', (facts, right) => {
    const outcome = judged({ 'a.py': 'x' }, facts);
    expect(outcome).toMatchObject({ verdict: 'runtime-error', credit: 0 });
    expect(kinds(outcome).includes('right-output')).toBe(right);
  });
});

describe('what is missing', () => {
  const missing = (name: string, origin?: string) => ({ kind: 'missing-module', name, origin });
  const windows = (name: string) => ({ kind: 'windows-only', name });
  const noHeader = (name: string) => `a.c:1:10: fatal error: ${name}: No such file or directory`;
  const noPackage = (name: string, line: string) => `A.java:1: error: package ${name} does not exist\n${line}`;
  test.each([
    [{ 'a.c': '#include "list.h"' }, noHeader('list.h'), [missing('list.h', 'own')]],
    [{ 'a.c': '#include "list.h"', 'lib/List.h': '' }, noHeader('list.h'), [missing('list.h')]],
    [{ 'a.c': '#include <studio.h>' }, noHeader('studio.h'), [missing('studio.h')]],
    [{ 'a.c': '#include "studio.h"' }, noHeader('studio.h'), [missing('studio.h')]],
    [{ 'a.c': '#include "cs50.h"' }, noHeader('cs50.h'), [missing('cs50.h', 'library')]],
    [{ 'a.c': '' }, noHeader('iostream'), []],
    [{ 'a.c': '' }, noHeader('Windows.h'), [windows('Windows.h')]],
    [{ 'a.cpp': '' }, "a.cpp:1:10: fatal error: 'conio.h' file not found", [windows('conio.h')]],
    [{ 'a.cpp': '' }, 'a.cpp:2:3: error: ‘strrev’ was not declared in this scope', [windows('strrev')]],
    [{ 'a.c': '' }, 'a.c:2:3: error: implicit declaration of function ‘itoa’', [windows('itoa')]],
    [{ 'a.c': '' }, 'a.c:2:3: warning: implicit declaration of function ‘itoa’\na.c:3:1: error: expected ‘;’', []],
    [{ 'a.c': '#include <ncurses.h>' }, "undefined reference to `getch'", []],
    [{ 'A.java': '' }, noPackage('org.junit', 'import org.junit.Test;'), [missing('org.junit', 'library')]],
    [
      { 'A.java': 'package bank.app;' },
      noPackage('bank.model', 'import bank.model.*;'),
      [missing('bank.model', 'own')],
    ],
    [{ 'A.java': '' }, noPackage('java.utils', 'import java.utils.*;'), [missing('java.utils')]],
    [{ 'A.java': '' }, noPackage('system', 'system.out.println();'), []],
    [{ 'a.hs': '' }, 'Could not find module ‘System.Random’', [missing('System.Random', 'library')]],
    [{ 'a.rs': 'mod list;' }, 'error[E0583]: file not found for module `list`', [missing('list', 'own')]],
  ])('%j: %s', (files, log, expected) => {
    expect(compileError(log, programWith(files)).findings).toEqual([{ kind: 'build-failed', log }, ...expected]);
  });

  test.each([
    ["ModuleNotFoundError: No module named 'numpy'", [missing('numpy', 'library')]],
    ["ModuleNotFoundError: No module named 'shapes'", [missing('shapes')]],
    ["ModuleNotFoundError: No module named 'lib.shapes'", [missing('lib.shapes', 'own')]],
    ["ModuleNotFoundError: No module named 'os.x'; 'os' is not a package", []],
    ["ModuleNotFoundError: No module named 'msvcrt'", [windows('msvcrt')]],
    ["AttributeError: module 'os' has no attribute 'startfile'", [windows('startfile')]],
  ])('%s', (error, expected) => {
    expect(judged({ 'a.py': 'x', 'lib/b.py': '' }, pythonError(error)).findings.slice(1)).toEqual(expected);
  });

  test('"pause" is explained, and is not taken for the cause', () => {
    const stderr = 'sh: 1: pause: not found\n';
    const outcome = judged({ 'a.c': '' }, { stdout: '7', stderr });
    expect(outcome.findings).toEqual([{ ...windows('pause'), harmless: true }]);
    expect(mainFinding(outcome)).toBeUndefined();
    expect(judged({ 'a.c': '' }, { stdout: '42', stderr }).findings).toEqual([]);
  });

  test('fflush(stdin) is named only where it makes a difference', () => {
    const reads = (format: string) => judged({ 'a.c': `fflush(stdin); scanf("${format}", &x);` }, { stdout: '7' });
    expect(reads('%c').findings).toEqual([windows('fflush(stdin)')]);
    expect(reads('%d').findings).toEqual([]);
    const waitsForKey = { 'a.c': 'scanf("%d", &x); fflush(stdin); getchar();' };
    expect(judged(waitsForKey, { stdout: '7' }).findings).toEqual([]);
  });
});

describe('prompts', () => {
  const source = 'input("Width? "); input("Height? ")';
  test.each([
    ['w: h: Area: 6\n', 'Width? Height? Area: 6\n', { kind: 'other-prompt', expected: 'w: ', actual: 'Width? ' }],
    ['Width? h: 6\n', 'Width? Height? 6\n', { kind: 'other-prompt', expected: 'h: ', actual: 'Height? ' }],
    ['w: h: Area: 6\n', 'Width? Height? Area: 7\n', { kind: 'prompt', alone: false }],
    ['Case 1: 6\n', 'Width? 6\n', { kind: 'prompt', alone: false }],
    ['Width? 6\n', 'Width? Height? 6\n', { kind: 'prompt', text: 'Height? ', alone: true }],
  ])('expected %j, got %j', (expected, stdout, finding) => {
    const outcome = judged({ 'a.py': source }, { expected, stdout });
    expect(outcome.findings).toMatchObject([finding]);
    expect(said(outcome)).not.toMatch(/without asking|answer differs/);
  });
});

describe('the form of an output', () => {
  test.each([
    ['5\n', '\x1b[1;32m5\x1b[0m\n', ['terminal-codes']],
    ['Yes\n', '\x1b[2J\x1b[HYES\n', ['terminal-codes', 'case']],
    ['\x1b[31m5\x1b[0m\n', '5\n', ['terminal-codes']],
    ['5\n', '\x1b[32m6\x1b[0m\n', undefined],
    ['(1, 2)\n', '[1, 2]\n', ['separators']],
    ['[[1], [2, 3]]\n', '[[1, 2], [3]]\n', undefined],
    ['(())\n', '()()\n', undefined],
  ])('expected %j, got %j', (expected, actual, aspects) => {
    expect(judgeOutput(expected, actual).findings).toEqual(aspects ? [{ kind: 'only-form', aspects }] : []);
  });

  test('a grid with a wrong cell and wrong spacing shows both', () => {
    const text = shown(judgeOutput('1 2\n3 4\n', '1  2\n3  5\n', LINES, 'grid'));
    expect(text).toContain('[5]');
    expect(text).toContain('The spaces differ too, on 2 lines');
  });

  test.each([
    ['a wider cell in aligned columns', ' 1  2\n 3  4\n', ' 1  2\n 3 44\n', LINES],
    ['spaces that the comparison ignores', '1 2\n3 4\n', '1  2\n3  5\n', { mode: 'tokens' }],
  ])('%s is no mistake of spacing', (_, expected, actual, compare) => {
    expect(judgeOutput(expected, actual, compare, 'grid')).toMatchObject({ verdict: 'wrong-answer', findings: [] });
  });

  test.each([
    ['0 0 0 0', '0 1 0 0', LINES, ['expected 2', 'actual 2']],
    ['0 1 0 0 0', '0 0 0 1 0', LINES, ['expected 2', 'actual 2', 'expected 4', 'actual 4']],
    ['1 0 0 0', '0 0 0 0', LINES, ['expected 1', 'actual 1']],
    ['a b c d e f', 'b c d e f g', LINES, ['expected 1', 'actual 6']],
    ['a b c', 'x B C', { ...LINES, ignoreCase: true }, ['expected 1', 'actual 1']],
  ])('the diff of the lines %s and %s', (expected, actual, compare, marked) => {
    const { diff } = judgeOutput(expected.replaceAll(' ', '\n'), actual.replaceAll(' ', '\n'), compare).evidence
      .difference;
    expect(diff.filter(({ side }) => side !== 'both').map(({ side, line }) => `${side} ${line}`)).toEqual(marked);
  });
});

describe("the compiler's warnings", () => {
  const program = programWith({ 'a.c': 'int f() {}\nint unused;' });
  const driver = { path: 'driver.c', content: bytes('secret'), provided: true };
  const log = [
    'driver.c:1:1: warning: no return statement [-Wreturn-type]',
    'a.c:2:5: warning: ignoring return value of ‘scanf’ [-Wunused-result]',
    'a.c:1:9: warning: no return statement [-Wreturn-type]',
  ].join('\n');
  const warnings = seriousWarnings(log, { ...program, files: [...program.files, driver] });

  test("only serious ones about the student's files are kept", () => {
    expect(warnings).toBe('a.c:1: no return statement [-Wreturn-type]\n  int f() {}\n');
  });

  test('a test that passes does not get them', () => {
    expect(withWarnings(judged({ 'a.c': '' }, { stdout: '42' }), warnings).evidence.warnings).toBeUndefined();
  });

  test('a hidden test shows neither them nor its findings', () => {
    const outcome = withWarnings(judged({ 'a.c': '' }, { stdout: '42', ending: exit(1) }), warnings);
    expect(kinds(outcome)).toContain('right-output');
    const grade = { result: {}, tests: [{ result: { id: 't', hidden: true }, preview: {}, outcome }] };
    const { findings, evidence } = studentView(grade, new Map()).tests[0].outcome;
    expect([findings, evidence]).toEqual([[], {}]);
  });
});

test('findings without the newer fields still parse, and have words', () => {
  const stored = [
    ...['no-output', 'idle', 'endless-loop'].map((kind) => ({ kind })),
    { kind: 'exit-status', status: 1 },
    { kind: 'signal', signal: 'SIGSEGV' },
  ];
  const findings = stored.map((finding) => CommonFindingSchema.parse(finding));
  for (const locale of LOCALES)
    for (const text of sayFindings({ findings }, locale)) expect(text).toMatch(/^[A-Z].*\.$/);
});
