import { expect, test } from 'vitest';
import { sourcesOf } from '../../../src/core/languages/sources.js';
import { isImportedBy, outlineOf } from '../../../src/core/source/outline.js';
import { toBytes } from '../../../src/core/text/bytes.js';
import { pathsOf } from '../../../src/core/upload/files.js';
import { SUPPORT } from '../../../src/node/files/package.js';
import { programOf } from '../../support/plain.js';

const outline = (path: string, source: string) => outlineOf(SUPPORT, { path, content: toBytes(source) });

test.each([
  ['a.py', 'import os, used\n# import unused'],
  ['a.py', 'def f():\n    from used import (\n        x,\n    )\ns = "import unused"'],
  ['a.py', 'from used import (unused,)\nimport os as unused'],
  ['a.py', 'from . import used\nfrom .x import unused'],
  ['A.java', 'class A { void unused() { int unused = used.f(); unused(); } }'],
  ['a.js', "import { unused } from './used.js';"],
  ['a.js', "import { x,\n y } from './used.js';\n// require('unused')"],
  ['a.js', "const x = require(\n'./used'); console.log('unused');"],
  ['a.mjs', "export * from './used.mjs'; export const unused = 1;"],
  ['a.mjs', "await import('./used.mjs'); unused();"],
  ['A.java', 'class A { used x; String s = "unused"; /* unused */ }'],
  ['a.rs', 'mod used;\nfn main() { let unused = 1; }'],
  ['a.rs', 'use crate::used::x;\nmod tests { fn unused() {} }'],
  ['a.hs', 'import used\nmain = unused'],
])('%s imports only what it really uses: %j', async (path, source) => {
  const { imports } = await outline(path, source);
  expect([imports.has('used'), imports.has('unused')]).toEqual([true, false]);
});

test('includes are found everywhere but in comments', async () => {
  const source =
    '#include <stdio.h>\n # include "sub/lib.h"\n/*\n#include "old.c"\n*/\n#if A\n#include "b.c"\n#endif\n' +
    'int t[] = {\n#include "data.c"\n};\nenum e {\n#include "names.c"\n};\n';
  expect((await outline('a.c', source)).includes).toEqual(['stdio.h', 'lib.h', 'b.c', 'data.c', 'names.c']);
  expect((await outline('a.c', `#include "x.h"\n${'int a;\n'.repeat(200_000)}`)).includes).toEqual(['x.h']);
});

test.each([
  '#define N 10 // used by main() too',
  '#define MSG "error in main()"',
  '#define MSG \\\n  "error in main()"',
  '#if 0\nthis is not C {\nint main() { f(; }\n#endif',
  '#ifdef TEST\n#if A\n}\n#endif\nint main() {\n#endif',
])('a module with %j is not taken for a second program', async (text) => {
  const program = await programOf({
    'a.c': 'int f(); int main() { return f(); }',
    'b.c': `${text}\nint f() { return 0; }`,
  });
  expect(pathsOf(await sourcesOf(SUPPORT, program))).toEqual(['a.c', 'b.c']);
});

test.each([
  ['a.py', 'from pkg import add', 'pkg/add.py', true],
  ['a.py', 'from pkg import add', 'pkg/__init__.py', true],
  ['a.py', 'from pkg import add', 'add.py', false],
  ['a.c', '#include <add.h>', 'add.h', true],
  ['Lab1.java', 'class Lab1 { public static void main(String[] a) {} }', 'main.java', false],
])('%s with %j imports %s: %s', async (path, source, other, expected) => {
  expect(await isImportedBy(SUPPORT, [{ path, content: toBytes(source) }], other)).toBe(expected);
});

test('Java classes have their nesting, their visibility and their main', async () => {
  const source = `package br.lab /* lab 1 */ ;
    // public class Comment { void main() {} }
    class Helper { int main() { return 0; } }
    @Deprecated public final class Ação { Object c = Helper.class; static class Inner { public static void main(String[] a) {} } }
    record Pair(int a) {}`;
  expect(await outline('x.java', source)).toMatchObject({
    javaPackage: 'br.lab',
    classes: [
      { path: ['Helper'], isPublic: false, hasMain: false },
      { path: ['Ação'], isPublic: true, hasMain: false },
      { path: ['Ação', 'Inner'], isPublic: false, hasMain: true },
      { path: ['Pair'] },
    ],
  });
});

test('a Java file with a syntax error still goes to the compiler', async () => {
  const program = await programOf({
    'Main.java': 'class Main { public static void main(String[] a) { new Helper(); } }',
    'Helper.java': 'clas Helper {{',
    'Spare.java': 'class Spare {}',
  });
  expect(pathsOf(await sourcesOf(SUPPORT, program))).toEqual(['Main.java', 'Helper.java']);
});

test.each([
  ['too large', `${'int a;\n'.repeat(200_000)}int main() {}`],
  ['deeply nested', `int main() { return ${'('.repeat(100_000)}`],
  ['garbled', `int main() {} ${'{ ) < template [ :: '.repeat(20_000)}`],
])('a file that is %s is still read, and so is the next one', async (_, source) => {
  expect((await outline('a.cpp', source)).code).toContain('main(');
  expect((await outline('b.cpp', '#include "x.h"\n')).includes).toEqual(['x.h']);
});
