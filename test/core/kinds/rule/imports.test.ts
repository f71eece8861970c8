import { expect, test } from 'vitest';
import { answer, fileOf } from './answer.js';

test.each([
  ['numpy', 'py', 'import os, numpy as n\nfrom numpy.linalg import x as y\nfrom numpy import *', 'broken 1 2 3'],
  ['numpy', 'py', '# import numpy\nimport numpyx\nfrom os import numpy\nprint("import numpy")', 'kept'],
  ['numpy', 'py', 'def f():\n  return __import__("numpy")', 'broken 2'],
  ['numpy', 'py', 'from importlib import import_module as m\nm("numpy.linalg")', 'broken 2'],
  ['numpy', 'py', '__import__("num" + "py")', 'unsure 1'],
  ['numpy', 'py', 'exec("import numpy")', 'unsure 1'],
  ['os.path', 'py', 'import os\nos.getcwd()\nos.path.join(a)', 'broken 3'],
  ['fs', 'js', 'require("node:fs");\nimport("fs/promises");\nconst r = require;\nr("fs");', 'broken 1 2 4'],
  ['fs', 'mjs', 'import { a as b } from "fs";\nexport * from "fs";', 'broken 1 2'],
  ['string.h', 'c', '#include<string.h>\n#define H <string.h>\n# include H\n#include "string.h"', 'broken 1 3 4'],
  ['string.h', 'c', '// #include <string.h>\n#if 0\n#include <string.h>\n#endif', 'kept'],
  ['math', 'cpp', '#include <cmath>\n#include <math.h>', 'broken 1 2'],
  ['string', 'cpp', '#include <cstring>\n#include <string>', 'broken 2'],
  ['algorithm', 'cpp', '#include <bits/stdc++.h>', 'broken 1'],
  ['numpy', 'cpp', '#include <bits/stdc++.h>', 'kept'],
  ['java.util.Arrays', 'java', 'import static java.util.Arrays.sort;\nclass Main {}', 'broken 1'],
  ['java.util.Arrays', 'java', 'class Main { void f() {\n java.util.Arrays.sort(a); } }', 'broken 2'],
  ['java.util.ArrayList', 'java', 'Scanner s;', 'kept'],
  ['java.util.ArrayList', 'java', 'Scanner s;\nArrayList<String> l;', 'broken 2'],
  ['ArrayList', 'java', 'import java.util.ArrayList;\nclass Main {}', 'broken 1'],
  ['ArrayList', 'java', 'class ArrayList {}\nArrayList l;', 'kept'],
])('%s is forbidden in %s: %j is %s', async (name, extension, code, expected) => {
  expect(await answer({ kind: 'forbid-imports', names: [name] }, fileOf(extension, code))).toBe(expected);
});

test.each([
  [{ 'a.py': 'from __future__ import annotations\nfrom math import pi\nimport lib', 'lib.py': 'import math' }, 'kept'],
  [{ 'a.py': 'import lib', 'lib.py': 'import os' }, 'broken lib.py:1'],
  [{ 'a.py': 'import numpy', 'numpy/notes.txt': '' }, 'broken 1'],
  [{ 'a.py': 'import numpy', 'numpy/empty.py': '' }, 'broken 1'],
  [{ 'a.py': 'from numpy import sort', 'numpy/empty.py': '' }, 'broken 1'],
  [{ 'a.py': 'from pkg import lib\nimport pkg.lib', 'pkg/lib.py': '' }, 'kept'],
  [{ 'a.c': '#include <math.h>\n#include "a.h"\n#include <stdlib.h>', 'a.h': '#include <stdio.h>' }, 'broken 3 a.h:1'],
  [{ 'a.js': 'require("./b");\nrequire("./data.json");', 'b.js': '' }, 'kept'],
  [{ 'A.java': 'import java.util.Scanner;\nimport java.lang.Math;\nimport java.util.*;\nclass A {}' }, 'broken 3'],
])('only some imports are allowed: %j is %s', async (files, expected) => {
  expect(await answer({ kind: 'allow-imports', names: ['math', 'java.util.Scanner'] }, files)).toBe(expected);
});

test('a provided module is allowed, unless a rule forbids it by name', async () => {
  const [files, provide] = [{ 'a.py': 'import given' }, { 'given.py': 'import os' }];
  expect(await answer({ kind: 'allow-imports', names: [] }, files, { provide })).toBe('kept');
  expect(await answer({ kind: 'forbid-imports', names: ['given', 'os'] }, files, { provide })).toBe('broken 1');
});
