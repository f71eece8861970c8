/** The diagnoses that read a tool's messages, against the real tools. */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { aval } from '../../support/aval.js';
import { folderWith } from '../../support/folder.js';
import { judge } from '../../support/judge.js';
import { needsPrograms } from '../../support/needs.js';
import { suiteWith } from '../../support/plain.js';
import { shown } from '../../support/screen.js';

const fileWith = (name: string, source: string) => join(folderWith({ [name]: source }), name);
const outcomeOf = async (name: string, source: string, settings = {}, files = {}) =>
  (await judge(suiteWith(settings, files), fileWith(name, source))).outcomes[0];

const TWO_SCANNERS = `import java.util.Scanner;
class A {
  public static void main(String[] args) {
    String first = new Scanner(System.in).next();
    String second = new Scanner(System.in).next();
  }
}`;

test.for([
  ['javac', 'A.java', TWO_SCANNERS, [{ kind: 'exception' }, { kind: 'second-reader' }]],
  ['node', 'a.js', "require('./list');", [{ place: { line: 1 } }, { name: './list', origin: 'own' }]],
  ['node', 'a.mjs', "import './list.mjs';", [{ kind: 'exception' }, { name: 'list.mjs', origin: 'own' }]],
  ['python3', 'a.py', 'import winsound', [{ kind: 'exception' }, { kind: 'windows-only', name: 'winsound' }]],
  ['gcc', 'a.c', '#include <assert.h>\nint main() { assert(1 > 2); }', [{ name: 'Assertion', place: { line: 2 } }]],
  ['g++', 'a.cpp', 'int main() { throw 1; }', [{ kind: 'exception', name: 'int' }]],
  ['rustc', 'a.rs', 'fn main() {\n"x".parse::<i32>().unwrap();\n}', [{ name: 'panic', place: { line: 2 } }]],
  ['swipl', 'a.pl', ':- use_module(shapes).\nmain.', [{}, { kind: 'missing-module', name: 'shapes' }]],
])('%s explains %s: %j', async ([tool, name, source, findings], context) => {
  needsPrograms(context, tool);
  const outcome = await outcomeOf(name, source, { tests: [{ input: '1\n2', output: '3' }] });
  expect(outcome.findings).toMatchObject(findings);
});

const SANITIZED = { flags: ['-g', '-O0', '-fsanitize=address'] };
const VALGRIND = { flags: ['-g', '-O0'], run: 'valgrind -q --error-exitcode=9 ./{binary}' };

test.for([
  ['out-of-bounds', 'gcc', SANITIZED, 'p[2] = 1;'],
  ['bad-free', 'gcc', SANITIZED, 'free(p); free(p);'],
  ['use-after-free', 'valgrind', VALGRIND, 'free(p); p[0] = 1;'],
])('%s is read from the report of %s', async ([fault, tool, c, statement], context) => {
  needsPrograms(context, 'gcc', tool);
  const source = `#include <stdlib.h>\nint main() {\nint *p = malloc(8);\n${statement}\n}`;
  const outcome = await outcomeOf('a.c', source, { languages: { c }, limits: { time: '10s' } });
  expect(outcome).toMatchObject({ verdict: 'runtime-error', findings: [{ fault, place: { line: 4 } }] });
});

test("a missing return is shown by the compiler's warning, in place of advice about pointers", async (context) => {
  needsPrograms(context, 'g++');
  const source = 'volatile int v;\nint set() { v = 1; }\nint main() { set(); }';
  const text = shown(await outcomeOf('a.cpp', source));
  expect(text).toMatch(/a\.cpp:2: .*return/);
  expect(text).not.toContain('pointer');
});

test('check explains a function that only Windows has', async (context) => {
  needsPrograms(context, 'gcc');
  const source = '#include <stdio.h>\nint main() { int n; scanf_s("%d", &n); }';
  const { stdout } = await aval(['check', suiteWith(), fileWith('a.c', source)]);
  expect(stdout).toContain('"scanf_s" works on Windows');
});

test.for([
  ['import sys\nsys.exit(42)', ['exit-status', 'right-output', 'allow-exit']],
  ['import sys\nsys.exit(43)', ['exit-status']],
  ['raise OSError', ['exit-status']],
])('after a crash, the checker %j only explains', async ([checker, kinds]) => {
  const settings = { compare: { checker: 'checker.py', protocol: 'kattis' } };
  const outcome = await outcomeOf('a.py', 'print(7)\nexit(3)', settings, { 'checker.py': checker });
  expect([outcome.verdict, ...outcome.findings.map(({ kind }) => kind)]).toEqual(['runtime-error', ...kinds]);
});
