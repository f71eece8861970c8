import { describe, expect, test } from 'vitest';
import { leniencyFlags } from '../../../src/core/languages/c.js';
import { mainClassOf, nameFilesByClass } from '../../../src/core/languages/java.js';
import { sourcesOf } from '../../../src/core/languages/sources.js';
import { LANGUAGES } from '../../../src/core/languages/table.js';
import { ReviewError } from '../../../src/core/messages/reasons.js';
import { sayRepair } from '../../../src/core/messages/repairs.js';
import type { UploadRules } from '../../../src/core/model/suite.js';
import { toText } from '../../../src/core/text/bytes.js';
import { chooseProgram } from '../../../src/core/upload/choose-program.js';
import { pathsOf } from '../../../src/core/upload/files.js';
import { isOtherExercise } from '../../../src/core/upload/names.js';
import { SUPPORT } from '../../../src/node/files/package.js';
import { readUpload } from '../../../src/node/uploads/read-upload.js';
import { zipOf } from '../../support/downloads.js';
import { folderWith } from '../../support/folder.js';
import { programOf } from '../../support/plain.js';

type Files = Record<string, string | Uint8Array>;
type Rules = Partial<UploadRules>;

const bytes = (text: string) => Buffer.from(text, 'latin1');
const named = (files: Files) => Object.entries(files).map(([path, text]) => ({ path, content: Buffer.from(text) }));
const ELF = bytes('\x7fELF\x02\x01\x01\0');
const PY = 'print(input())\n';
const MAIN = 'int twice(int);\nint main(void) { return twice(0); }\n';
const TWICE = 'int twice(int n) { return 2 * n; }\n';

async function choose(files: Files, rules: Rules = {}) {
  const suite = { languages: LANGUAGES, ...rules };
  const choice = await chooseProgram(SUPPORT, suite, await readUpload(folderWith(files), suite));
  return { ...choice, paths: pathsOf(choice.program.files), said: choice.repairs.map((each) => sayRepair(each)) };
}

describe('leftovers', () => {
  test.for<[string, Files]>([
    ['env/', { 'env/pyvenv.cfg': '', 'env/Scripts/activate_this.py': PY, 'env/Lib/site-packages/pip/x.py': PY }],
    ['bin/', { 'pyvenv.cfg': '', 'bin/activate_this.py': PY }],
    ['conda/', { 'conda/conda-meta/history': '', 'conda/lib/os.py': PY }],
    ['out/', { 'out/CMakeCache.txt': '', 'out/generated.c': MAIN }],
    ['cmake-build-debug/', { 'cmake-build-debug/CMakeFiles/3.27/CompilerIdC/id.c': MAIN }],
    ['htmlcov/', { 'htmlcov/coverage_html.js': 'go()' }],
    ['tempCodeRunnerFile.py', { 'tempCodeRunnerFile.py': PY }],
    ['flycheck_lab.py', { 'flycheck_lab.py': PY }],
    ['lab_old.py', { 'lab_old.py': 'print(1)' }],
    ['backup/lab.py', { 'backup/lab.py': 'print(1)' }],
    ['lab', { lab: ELF }],
    ['random.pyc', { 'random.pyc': bytes('\xa7\r\r\n\0\0') }],
    ['Helper.class', { 'Helper.class': bytes('\xca\xfe\xba\xbe') }],
    ['util.h.gch', { 'util.h.gch': 'gpchC014' }],
    ['libutil.a', { 'libutil.a': '!<arch>\n' }],
    ['lab.d', { 'lab.d': 'lab.o: lab.c /opt/sdk/stdio.h\n' }],
    ['Makefile', { Makefile: '# CMAKE generated file: DO NOT EDIT!\n' }],
  ])('%s is left out, and listed', async ([path, files]) => {
    const { paths, said, rivals } = await choose({ 'lab.py': PY, ...files });
    expect([paths, rivals]).toEqual([['lab.py'], []]);
    expect(said).toContainEqual(expect.stringContaining(`left out ${path},`));
  });

  test.for<[string, Files, Rules?]>([
    ['a package called env', { 'lab.py': 'import env.world', 'env/world.py': '' }],
    ['a module called old', { 'lab.py': 'import lab_old', 'lab_old.py': '' }],
    ['a package called backup', { 'lab.py': 'from backup import u', 'u.py': '', 'backup/u.py': '' }],
    ['a C module called old', { 'list.c': MAIN, 'list_old.c': TWICE }],
    ['data', { 'cube.obj': 'v 0 0 0', 'data.bin': bytes('\0\x01'), 'lab.py': PY }],
    ['a library', { 'lab.py': PY, 'lib/json.jar': zipOf({ a: '' }) }],
    ['an object file that was handed out', { 'given.o': ELF, 'lab.py': PY }, { starter: named({ 'given.o': ELF }) }],
  ])('%s is kept', async ([, files, rules]) => {
    expect((await choose(files, { entry: 'lab.py', ...rules })).paths.sort()).toEqual(Object.keys(files).sort());
  });

  test('an old copy may be in a folder above the work, but not in a folder beside it', async () => {
    expect((await choose({ 'lab_old.py': 'print(1)', 'src/lab.py': PY })).paths).toEqual(['lab.py']);
    await expect(choose({ 'a/lab_old.py': 'print(1)', 'b/lab.py': PY })).rejects.toThrow('cannot tell which file');
  });

  test('a virtualenv does not count against the limit on files', async () => {
    const many = Array.from({ length: 2100 }, (_, n) => [`e/lib/python3.12/site-packages/${n}.py`, '']);
    const zip = zipOf({ 'lab.py': PY, 'e/pyvenv.cfg': '', ...Object.fromEntries(many) });
    expect((await choose({ 'lab.zip': zip })).paths).toEqual(['lab.py']);
  });
});

describe('the build', () => {
  const HEADER = { 'vec.h': 'struct V { int x; int get(); }; V operator+(V, V);' };
  const driver = (files: Files): Rules => ({ entry: Object.keys(files)[0], provide: named(files) });

  test.for<[string, Files, Files, Rules?]>([
    ['a fragment', { 'main.c': MAIN, 'a.c': TWICE }, { 'notes.c': 'printf("%d", n);' }],
    ['an unfinished module', { 'main.c': MAIN, 'a.c': TWICE }, { 'draft.c': 'int thrice(int n) { return m; }' }],
    ['a second version', { 'main.c': MAIN, 'a.c': TWICE }, { 'a2.c': `${TWICE}// new`, 'v1/a.c': TWICE }],
    [
      'nothing that a module or a macro needs',
      {
        'main.c': '#include "m.h"\nint main(void) { return GO; }',
        'm.h': '#define GO go()',
        'go.c': 'extern int table[]; int go(void) { return table[0]; }',
        'data.c': 'int table[] = {0};',
      },
      {},
    ],
    [
      'no method, operator or overload',
      {
        ...HEADER,
        'main.cpp': '#include "vec.h"\nvoid p(int); void p(char); int main() { V v; p(1); p(\'a\'); v + v; }',
        'get.cpp': '#include "vec.h"\nint V::get() { return x; }',
        'plus.cpp': '#include "vec.h"\nV operator+(V a, V) { return a; }',
        'p1.cpp': 'void p(int) {}',
        'p2.cpp': 'void p(char) {}',
      },
      { 'get2.cpp': '#include "vec.h"\nint V::get() { return 0; }' },
    ],
    [
      'a test, and not the main that the entry lacks',
      { 'lab.c': TWICE, 'use.c': MAIN },
      { 'a_test.c': `${MAIN}//` },
      { entry: 'lab.c' },
    ],
    ['a test beside a driver', { 'lab.c': TWICE }, { 'try.c': MAIN }, driver({ 'driver.c': MAIN })],
    [
      'a Java class in a second folder',
      { 'Main.java': 'class Main { static void main(String[] a) { new U(); } }', 'U.java': 'class U {}' },
      { 'A/U.java': 'class U { int x; }' },
    ],
    [
      "JUnit and Eclipse's module beside a driver",
      { 'Lab.java': 'class Lab {}', 'Found.java': 'class Found {}' },
      { 'LabTest.java': 'import org.junit.Test; class LabTest {}', 'module-info.java': 'module lab {}' },
      driver({ 'Driver.java': 'class Driver { static void main(String[] a) { new Lab(); } }' }),
    ],
  ])('leaves out %s', async ([, needed, spare, rules]) => {
    const { program, said } = await choose({ ...needed, ...spare }, rules);
    const built = (await sourcesOf(SUPPORT, program)).filter(({ provided }) => !provided);
    expect(pathsOf(built).sort()).toEqual(
      Object.keys(needed)
        .filter((path) => !path.endsWith('.h'))
        .sort(),
    );
    expect(said.map((each) => each.split(' ')[1]).sort()).toEqual(Object.keys(spare).sort());
  });

  test.for([
    ['"Util.h"', 'util.h', '"util.h"'],
    ['"inc\\util.h"', 'inc/util.h', '"inc/util.h"'],
    ['"..\\\\Inc\\\\UTIL.H"', '../inc/util.h', '"../inc/util.h"'],
    ['"C:\\Users\\s001\\lab\\util.h"', 'util.h', '"util.h"'],
    ['"util.h"', '../include/util.h', '"../include/util.h"'],
    ['<Stdio.h>', 'util.h', '<stdio.h>'],
    ['<sys\\types.h>', 'util.h', '<sys/types.h>'],
    ['"string.h"', 'String.h', '"string.h"'],
    ['<GL/gl.h>', 'util.h', '<GL/gl.h>'],
  ])('reads #include %s, beside %s, as %s', async ([written, header, repaired]) => {
    const { program, said } = await choose({
      'src/main.c': `#include ${written} // é\n${MAIN}`,
      [`src/${header}`]: '',
    });
    const main = program.files.find(({ path }) => path === program.entry);
    expect(toText(main?.content ?? Buffer.of())).toBe(`#include ${repaired} // é\n${MAIN}`);
    expect(said).toHaveLength(Number(written !== repaired));
  });

  test.for([
    ['Sum-1.java', '', 'Sum_1'],
    ['1 sum.java', '', '_1_sum'],
    ['double.java', '', '_double'],
    ['Sum.java', 'public record Pair(int a) {}', 'Sum'],
    ['Pair.java', 'record Pair(int a) {}', '_Pair'],
  ])('gives the compact Java file %s a legal class name', async ([path, more, name]) => {
    const program = await nameFilesByClass(SUPPORT, await programOf({ [path]: `${more}\nvoid main() {}` }));
    expect([program.entry, await mainClassOf(SUPPORT, program)]).toEqual([`${name}.java`, name]);
  });

  test.for<[string, string[], string | undefined]>([
    ['gcc (Ubuntu 13.3.0-6ubuntu2~24.04) 13.3.0', [], undefined],
    ['gcc (GCC) 14.2.1 20250110 (Red Hat 14.2.1-7)', [], '-fpermissive'],
    ['gcc.exe (MinGW-W64 x86_64-ucrt-posix-seh, r2) 15.1.0', ['-Wall'], '-fpermissive'],
    ['gcc (GCC) 15.1.0', ['-pedantic-errors'], undefined],
    ['Apple clang version 16.0.0 (clang-1600.0.26.6)', [], '-Wno-error=implicit-function-declaration'],
    ['Apple clang version 16.0.0 (clang-1600.0.26.6)', ['-Werror'], undefined],
  ])('lets %s with %j accept old C', ([version, flags, first]) => {
    expect(leniencyFlags(version, flags)[0]).toBe(first);
  });
});

describe('a review', () => {
  const DRIVEN = { entry: 'run.py', provide: named({ 'run.py': 'import ex1' }), starter: named({ 'ex1.py': '' }) };

  test.for<[string, Files, Rules?]>([
    ['lab.py is a Word or other office document', { 'lab.py': zipOf({ 'word/document.xml': '' }) }],
    ['lab.py is a Jupyter notebook', { 'lab.py': '{\n "cells": [\n' }],
    ['mine.py is a Jupyter notebook', { 'mine.py': '{"nbformat":4,"cells":[]}' }, DRIVEN],
    ['lab.c is a rich text', { 'lab.c': '{\\rtf1\\ansi int main}' }],
    ['lab.c is a compiled program', { 'lab.c': ELF }],
    ['Main.java is a PDF', { 'Main.java': '%PDF-1.7' }],
    ['lab.py is a web page', { 'lab.py': '\n<!DOCTYPE html>' }],
    ['util.py is a binary file', { 'lab.py': 'import util', 'util.py': Buffer.alloc(101) }],
    ['ex1.py is the untouched starter', { 'ex1.py': '', 'ex1_old.py': PY }, DRIVEN],
    ['temporary files', { 'tempCodeRunnerFile.py': PY }],
    ['no source file found', { 'a.out': ELF }],
    ['ex2.py is named like another exercise', { 'ex2.py': PY }, { entry: 'ex1.py' }],
    ['ex2.c is named like another exercise', { 'ex2.c': MAIN, 'a.c': TWICE }, { entry: 'ex1.py' }],
    ['ex2.py is named like another exercise', { 'ex2.py': PY }, DRIVEN],
  ])('says: %s', async ([reason, files, rules]) => {
    const error = await choose(files, rules).catch((error) => error);
    expect(error).toBeInstanceOf(ReviewError);
    expect(error.message).toContain(reason);
  });

  test.for<[string, string, boolean]>([
    ['Exercise 2 (1).py', 'ex1.py', true],
    ['lab1_q2.py', 'lab1_q1.py', true],
    ['ex1b.py', 'ex1a.py', true],
    ['PartB.java', 'PartA.java', true],
    ['lab10.py', 'lab1.py', true],
    ['lab01.py', 'lab1.py', false],
    ['lab1_v2.py', 'lab1.py', false],
    ['lab_v2.py', 'lab1.py', false],
    ['lab_123456.py', 'lab1.py', false],
    ['lab_2026_1.py', 'lab1.py', false],
    ['lab2_123456.py', 'lab1.py', true],
    ['p1002.py', 'p1001.py', true],
    ['lab (2).py', 'lab1.py', false],
    ['lab2.py', 'lab.py', false],
    ['s002.py', 'sum1.py', false],
  ])('takes %s for another exercise than %s: %s', ([path, expected, is]) => {
    expect(isOtherExercise(path, expected)).toBe(is);
  });
});

test.for<[string, Files, string[], string[]]>([
  ['a script', { 'sum.py': PY }, ['sum.py'], ['sum.py']],
  ['a program called test', { 'teste.py': PY }, ['teste.py'], ['teste.py']],
  ['a program in another language', { 'sum.c': MAIN }, ['sum.c'], ['sum.c']],
  ['another exercise', { 'ex2.py': PY }, ['ex2.py'], []],
  ['an archive that cannot be opened', { 'final.rar': 'Rar!\x1a\x07' }, [], ['final.rar']],
  ['a second version of a module', { 'util (1).py': 'x = 2' }, [], ['util (1).py']],
  ['a module that is not used', { 'extra.py': 'import os\nN = 1\ndef f():\n  print(1)' }, [], []],
  ['a program with the name of a test', { 'test_ex1.py': PY }, ['test_ex1.py'], ['test_ex1.py']],
  ['a program that calls the entry', { 'try.py': 'import ex1\nex1.f()' }, ['try.py'], ['try.py']],
  ['tests', { 'test_ex1.py': 'import ex1\nex1.f()', 'checks.py': 'import unittest\nf()' }, [], []],
])('the unused programs and the rivals, beside %s', async ([, files, unusedPrograms, rivals]) => {
  const work = { 'ex1.py': 'import util\nprint(1)', 'util.py': 'print(2)' };
  expect(await choose({ ...work, ...files }, { entry: 'ex1.py' })).toMatchObject({ unusedPrograms, rivals });
});
