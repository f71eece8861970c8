/** Runs `find_differences.py` in the page's own Python, for a course that uses Python 3.11. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { ROOT } from '../support/aval.js';

const CASES: [source: string, ...found: string[]][] = [
  ['import math, sys, os.path\nfrom collections import abc, Counter\nprint(math.sqrt(2), sys.stdin, os.path.join)'],
  ['def broken(:'],
  ['d = {"a": 1}\nprint(f"{d[\'a\']:>{3}}\\n", f"""{d["a"]}""")'],
  ['d = {"a": 1}\nprint(f"{d["a"]}")', 'newer-f-string 2'],
  ['print(f"{\'\\n\'.join([])}")', 'newer-f-string 1'],
  ['print(f"{1 +\n2}")', 'newer-f-string 1'],
  ['type Pair = tuple[int, int]', 'newer-syntax 1'],
  ['try:\n    pass\nexcept ValueError, KeyError:\n    pass', 'newer-syntax 4'],
  ['import itertools as it\nit.batched([], 2)', 'newer-name 2 itertools.batched'],
  ['from itertools import *\nbatched([], 2)', 'newer-name 2 itertools.batched'],
  ['import annotationlib', 'newer-name 1 annotationlib'],
  ['def f(v: List[int]): pass', 'annotation 1 List'],
  ['class Node:\n    def add(self, other: Node): pass', 'annotation 2 Node'],
  ['from __future__ import annotations\nclass Node:\n    next: Node'],
  ['from typing import List\nclass A: pass\ndef f(v: List[A], w: "B") -> int | None:\n    x: Later = 1'],
  ['def f():\n    def g(v: List[int], w: Later): pass\nclass Later: pass', 'annotation 2 List'],
  ['import numpy as np', 'absent 1 numpy'],
  ['import case_0, msvcrt'],
  ['from threading import Thread', 'system 1 threading.Thread'],
  ['import os\nos.system("cls" if os.name == "nt" else "clear")'],
  ['import os\nos.system("sort words")', 'system 2 os.system'],
  ['import sys\nbest = sys.maxsize', 'word-size 2 sys.maxsize'],
  ['print(hash("a"))', 'word-size 1 hash'],
  ['def f(hash): return hash'],
  ['seen = set()\nprint(len(seen), 1 in seen, sorted(x for x in seen), max(seen))'],
  ['seen = set()\nfor x in seen - {1}:\n    print(x)', 'set-order 2'],
  ['def show(items):\n    print(*items)\nshow({1})', 'set-order 2'],
  ['near = [set() for _ in "ab"]\nfor group in near: pass\nfor x in near[0]: pass', 'set-order 3'],
  ['v = []\nprint(max(set(v), key=v.count))', 'set-order 2'],
  ['def words(): return {"a"}\nprint(" ".join(words()))', 'set-order 2'],
];

const FEATURES: [source: string, ...features: string[]][] = [
  ['print(sum([0.1, 0.2]) / 2 - 1)\ntry: pass\nexcept ValueError: pass'],
  ['print(a.keys() & b.keys())', 'sets'],
  ['g.setdefault(1, set())', 'sets'],
  ['from math import sin', 'float-library'],
  ['print(2 ** 0.5)', 'float-library'],
  ['try: pass\nexcept ValueError as error: print(error, main.__doc__)', 'docstrings', 'error-texts'],
];

let found: { kind: string; file: string; line: number; name: string }[];

beforeAll(async () => {
  const script = (name: string) => readFileSync(join(ROOT, 'src/browser/python', name), 'utf8');
  const files = Object.fromEntries([...CASES, ...FEATURES].map(([source], at) => [`case_${at}.py`, source]));
  const input = JSON.stringify({ files, describe: script('describe_python.py'), find: script('find_differences.py') });
  found = JSON.parse(
    (await execa(process.execPath, [join(ROOT, 'test/browser/find-differences.js')], { input })).stdout,
  );
});

test.for(CASES.map(([source, ...expected], at) => ({ source, expected, at })))('$source', ({ expected, at }) => {
  const own = found.filter(({ file, line }) => file === `case_${at}.py` && line > 0);
  expect(own.map(({ kind, line, name }) => `${kind} ${line} ${kind === 'newer-syntax' ? '' : name}`.trim())).toEqual(
    expected,
  );
});

test.for(FEATURES.map(([source, ...expected], at) => ({ source, expected, at })))(
  '$source uses $expected',
  ({ expected, at }) => {
    const own = found.filter(({ file, line }) => file === `case_${CASES.length + at}.py` && line === 0);
    expect(own.map(({ kind }) => kind)).toEqual(expected);
  },
);
