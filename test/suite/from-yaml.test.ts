import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { LANGUAGES } from '../../src/core/languages/table.js';
import { completeLimits, MB } from '../../src/core/model/limits.js';
import { loadSuite } from '../../src/suite/load.js';
import { suiteSchema } from '../../src/suite/schema.js';
import { folderWith } from '../support/folder.js';
import { idsOf, load, ONE_TEST, pairsOf, problemsOf, refusal } from './loading.js';

it('fills in the defaults of the smallest suite', async () => {
  const suite = await load('reference: ref.py\ntests:\n  - input: 2 3\n');
  expect(suite).toMatchObject({
    name: basename(suite.folders[0] ?? ''),
    bundled: false,
    points: 100,
    languages: LANGUAGES,
    reference: { entry: 'ref.py' },
    defaults: { limits: completeLimits(), task: { compare: { mode: 'lines', ignoreCase: false }, view: 'text' } },
    tests: [{ id: '1', hidden: false, weight: 1 }],
    withheldTests: 0,
    warnings: [],
  });
  expect(pairsOf(suite)).toEqual([['2 3\n', undefined]]);
});

it('has a schema from which a JSON Schema can be made', () => {
  const { properties } = z.toJSONSchema(suiteSchema, { io: 'input' });
  expect(properties?.points).toMatchObject({ type: 'number' });
  for (const property of Object.values(properties ?? {})) expect(property).toHaveProperty('description');
});

it('reports errors of syntax, schema and meaning together, and repeats none', async () => {
  const yaml = [
    'limits: { time: 2 }',
    'statement: statment.md',
    'tests:',
    '  - input: 1',
    '    outptu: 1',
    '  - files: open/*.in',
    '  - input: 2',
    '  - input: 3',
    '    output: Total: 5',
  ].join('\n');
  expect(await problemsOf(yaml, { 'statement.md': '' })).toEqual([
    '1: 2 needs a unit',
    '2: no such file or folder: "statment.md"',
    '5: unknown key "outptu"',
    '6: "open/*.in" matches no input file',
    '7: this test has no expected output, and the suite has no reference',
    '9: YAML cannot read this value without quotes',
  ]);
});

it.each([
  ['format: 2\nnovelty: 1', /^[^\n]*format 2[^\n]*\n[^\n]*\n[^\n]*newer aval$/],
  ['limits: { time: 2 }', /did you mean 2s\?/],
  ['limits: { memory: 256 }', /did you mean 256MB\?/],
  ['limits: { time: 0s }', /more than 0/],
  ['limits:\n  time: 1,5s', /decimal point/],
  ['points: 0', /more than 0/],
  ['compare: token', /did you mean "tokens"/],
  ['compare: { mode: lines, tolerance: 1 }', /no effect in the mode lines/],
  ['compare: { mode: exact, ignoreCase: true }', /no effect in the mode exact/],
  ['compare: { tolerance: -1 }', /at least 0/],
  ['compare: { tolerance: {} }', /is empty/],
  ['compare: { checker: tool.c, mode: tokens }', /no effect with a checker/],
  ['compare: { protocol: testlib }', /is for a checker/],
  ['reference: Ref.py', /did you mean "ref.py"/],
  ['reference: suite.yaml', /no source file/],
  ['entry: ../x.py', /not a name inside the working folder/],
  ['languages: [pyhton]', /did you mean "python"/],
  ['languages: [C++]', /did you mean "cpp"/],
  ['languages: { lua: { run: lua } }', /needs "extensions" and "run"/],
  ['languages: { c: { run: "./{binry}" } }', /did you mean \{binary\}/],
  ['languages: { c: { build: make && strip } }', /no shell/],
  ['languages: { python: { libs: [m] } }', /no effect/],
  ['languages: { python: , pypy: { extensions: [.py], run: pypy } }', /share an extension/],
  ['interactor: { protocol: kattis }', /no program/],
  ['interactor: { program: tool.c }\ncompare: tokens', /can only name a checker/],
  ['starter: [ref.py, ./ref.py]', /two files would both be called/],
  ['extends: suite.yaml', /circle/],
])('refuses %j', async (yaml, message) => expect(await refusal(load(`${yaml}\n${ONE_TEST}`))).toMatch(message));

it.each(['', '# nothing\n', 'reference: ref.py', 'tests: []'])('refuses %j, which has no tests', async (yaml) => {
  expect(await problemsOf(yaml)).toEqual(['1: the suite has no tests']);
});

it('reads limits, and derives a wall time that was not given', async () => {
  const tests = 'tests: [{ output: 1 }, { output: 1, limits: { time: 500ms } }]';
  const derived = await load(`limits: { time: 1.5s, memory: 1GB, output: 2 MB }\n${tests}`);
  expect(derived.tests.map((test) => test.limits)).toEqual([
    { cpuMs: 1500, wallMs: 4000, memoryKb: MB, outputBytes: 2 * MB },
    { cpuMs: 500, wallMs: 2000, memoryKb: MB, outputBytes: 2 * MB },
  ]);
  expect((await load(`limits: { wall: 1min }\n${tests}`)).tests[1]?.limits.wallMs).toBe(60_000);
});

it.each([
  ['exact', { mode: 'exact' }],
  ['{ ignoreCase: true }', { mode: 'lines', ignoreCase: true }],
  ['{ mode: tokens, tolerance: 1e-6 }', { mode: 'tokens', tolerance: { absolute: 1e-6, relative: 1e-6 } }],
  ['{ tolerance: { absolute: 0.5 } }', { mode: 'tokens', tolerance: { absolute: 0.5, relative: 0 } }],
  ['{ mode: tokens, relative: 0.1 }', { mode: 'tokens', tolerance: { absolute: 0, relative: 0.1 } }],
  ['{ checker: tool.c }', { mode: 'checker', checker: { protocol: 'kattis', args: [], fullScore: 1 } }],
  [
    '{ checker: tool.c, protocol: testlib, args: a 01, fullScore: 9 }',
    { checker: { protocol: 'testlib', args: ['a', '01'], fullScore: 9 } },
  ],
])('reads compare: %s', async (text, compare) => {
  expect((await load(`compare: ${text}\n${ONE_TEST}`)).tests[0]?.task).toMatchObject({ compare });
});

it('gives an interactive test its answer and its checker', async () => {
  const suite = await load(
    'interactor: { program: tool.c, protocol: testlib }\ncompare: { checker: ref.py }\ntests: [{ input: 7 }]',
  );
  expect(suite.tests[0]?.task).toMatchObject({
    kind: 'interactive',
    interactor: { program: { entry: 'tool.c' }, protocol: 'testlib' },
    checker: { program: { entry: 'ref.py' } },
  });
  expect(pairsOf(suite)).toEqual([['7\n', '']]);
});

describe("the author's programs", () => {
  it("take the suite's flags, entry and provided files, unless they are tools", async () => {
    const yaml =
      'languages: { c: { flags: -ansi -Wall } }\nprovide: lib/driver.c\nentry: driver.c\nreference: tool.c\nvalidator: tool.c\ngenerator: gen.py\n';
    const suite = await load(yaml + ONE_TEST, { 'lib/driver.c': '' });
    expect(suite.languages).toMatchObject([{ id: 'c', flags: ['-ansi', '-Wall'], libs: ['m'] }]);
    expect(suite.reference).toMatchObject({ entry: 'driver.c', language: { flags: ['-ansi', '-Wall'] } });
    expect(suite.validators).toMatchObject([
      { legalStatus: 0, program: { files: [{ path: 'tool.c' }], language: { flags: ['-O2', '-Wreturn-type'] } } },
    ]);
    expect(suite.generator?.language.id).toBe('python');
  });

  it('may be in a language that the suite defines', async () => {
    const suite = await load(
      `languages:\n  lua: { extensions: [LUA], run: "lua  {entry}" }\nreference: a.lua\n${ONE_TEST}`,
      { 'a.lua': '' },
    );
    expect(suite.reference?.language).toEqual({
      id: 'lua',
      title: 'lua',
      extensions: ['.lua'],
      flags: [],
      libs: [],
      run: ['lua', '{entry}'],
    });
  });

  it('get their expected verdict from the name of their folder', async () => {
    const files = {
      's/wrong-answer/b.py': '',
      's/accepted/a/main.c': '',
      's/accepted/README.md': '',
      's/notes/c.py': '',
    };
    const { solutions, warnings } = await load(`solutions: s\n${ONE_TEST}`, files);
    expect(solutions).toMatchObject([
      { program: { name: 'accepted/a' }, folderName: 'accepted', required: ['accepted'], permitted: ['accepted'] },
      { program: { name: 'wrong-answer/b.py' }, required: ['wrong-answer'], permitted: ['wrong-answer', 'accepted'] },
    ]);
    expect(warnings).toEqual([]);
  });

  it.each([
    ['wrong_answer', 'wrong-answer'],
    ['time_limit_exceeded', 'time-limit'],
    ['Acepted', 'accepted'],
  ])('are refused in the misspelled folder %s', async (folder, verdict) => {
    expect(await refusal(load(`solutions: s\n${ONE_TEST}`, { [`s/${folder}/a.py`]: '' }))).toContain(
      `rename it "${verdict}"`,
    );
  });
});

it("names a file by its base name, and keeps a folder's files under that folder", async () => {
  const suite = await load(`statement: [a/x.md, a/img]\nstarter: a\\x.md\n${ONE_TEST}`, {
    'a/x.md': '',
    'a/img/sub/y.png': '',
  });
  expect(suite.statement.map((file) => file.path)).toEqual(['x.md', 'img/sub/y.png']);
  expect(suite.starter.map((file) => file.path)).toEqual(['x.md']);
});

describe('extends', () => {
  const course = [
    'name: course\ntitle: Course\npoints: 10\nreference: programs/ref.py',
    'limits: { time: 1s, memory: 64MB }',
    'languages: { python: , c: { flags: [-ansi] } }',
    'groups: { big: { scoring: all-or-nothing } }',
    'tests: [{ files: data/*.in }]',
  ].join('\n');
  const inCourse = (yaml: string) => {
    const files = { 'base/course.yaml': course, 'base/programs/ref.py': '', 'base/data/a.in': '1' };
    return join(folderWith({ ...files, 'lab/hard.yaml': `extends: ../base/course.yaml\n${yaml}` }), 'lab/hard.yaml');
  };

  it('overrides and merges, with paths from the file that states them', async () => {
    const suite = await loadSuite(
      inCourse(
        'points: 5\nlimits: { time: 3s }\nlanguages: { c: { libs: [] }, java: }\ngroups: { big: { folder: shared } }',
      ),
    );
    expect(suite).toMatchObject({
      name: 'lab-hard',
      title: undefined,
      points: 5,
      defaults: { limits: { cpuMs: 3000, wallMs: 7000, memoryKb: 65_536 } },
      languages: [{ id: 'python' }, { id: 'c', flags: ['-ansi'], libs: [] }, { id: 'java' }],
      groups: [{ name: 'big', scoring: 'all-or-nothing', folder: 'shared' }],
      tests: [{ id: 'data/a' }],
    });
    expect(suite.folders.map((folder) => basename(folder))).toEqual(['base', 'lab']);
  });

  it('replaces the tests, and limits the languages to a list', async () => {
    const suite = await loadSuite(inCourse('languages: [c]\ntests: [{ input: 1 }]'));
    expect(idsOf(suite)).toEqual(['1']);
    expect(suite.languages).toMatchObject([{ id: 'c', flags: ['-ansi'] }]);
  });

  it('reports a problem in the file that has it, and finds a cycle of two files', async () => {
    const error = await refusal(load(`extends: b.yaml\n${ONE_TEST}`, { 'b.yaml': 'pionts: 1\nextends: suite.yaml' }));
    expect(error).toMatch(/b\.yaml:1:1 {2}unknown key.*b\.yaml:2:10 .*circle/s);
  });

  it('does not report keys that a missing base file might have set', async () => {
    expect(await problemsOf('extends: gone.yaml\ntests: [{ generate: {}, group: g }]')).toEqual([
      '1: no such file: "gone.yaml"',
    ]);
  });
});
