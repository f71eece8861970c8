import { expect, test } from 'vitest';
import { sourcesOf } from '../../../src/core/languages/sources.js';
import { outlineOf } from '../../../src/core/source/outline.js';
import { toBytes } from '../../../src/core/text/bytes.js';
import { pathsOf } from '../../../src/core/upload/files.js';
import { SUPPORT } from '../../../src/node/files/package.js';
import { programOf } from '../../support/plain.js';

const outline = (path: string, source: string) => outlineOf(SUPPORT, { path, content: toBytes(source) });

test.each([
  ['a.py', 'import os, used\n# import unused'],
  ['a.py', 'def f():\n    from used import (\n        x,\n    )\ns = "import unused"'],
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

test('includes are the quoted ones, outside comments', async () => {
  const source =
    '#include <stdio.h>\n # include "sub/lib.h"\n/*\n#include "old.c"\n*/\n#if A\n#include "b.c"\n#endif\n';
  expect((await outline('a.c', source)).includes).toEqual(['lib.h', 'b.c']);
});

test('Java classes have their nesting, their visibility and their main', async () => {
  const source = `package br.lab;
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
